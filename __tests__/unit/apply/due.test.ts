import { expect, test } from "@jest/globals";
import { hasUnappliedChange, isTaken, progressOf } from "../../../src/apply/due.ts";
import { newEntry } from "../../../src/apply/ledger/entry.ts";
import { withNotices } from "../../../src/apply/ledger/notices.ts";
import { Timeline } from "../../../src/apply/timeline.ts";

/**
 * Oldest first: `a` affects the stack, `g` changes a gate, `.` neither. The run's commit is the
 * last before any `|`.
 */
function timelineOf(history: string) {
  const [own, later = ""] = history.split("|");
  const commits = [...own, ...later].map((kind, index) => ({
    sha: `c${index}`,
    affected: new Map(kind === "a" ? [["app", []]] : []),
    changesGatesOf: new Set(kind === "g" ? ["app"] : []),
  }));
  const timeline = Object.assign(new Timeline(), { pushed: 1 });
  timeline.addOlder(commits.slice(0, own.length).reverse());
  timeline.setLater(commits.slice(own.length).reverse());
  return timeline;
}

const entryOf = (result: string, commit: string, more = {}) => ({
  ...newEntry("app", "main"),
  outcome: { result, commit, at: "2026-01-01T00:00:05.500Z" },
  ...more,
});

function progressIn(history: string, entry) {
  const timeline = timelineOf(history);
  const progress = progressOf(timeline, entry, {
    end: timeline.positionOf(entry.outcome.commit),
    isKnown: () => true,
  });
  return {
    ...progress,
    waiting: progress.waiting.map(({ sha }) => sha),
    isTaken: isTaken(progress),
    isUnapplied: hasUnappliedChange(progress),
  };
}

test.each([
  [
    "nothing since the apply",
    "a..",
    entryOf("applied", "c0"),
    { isTaken: false, isUnapplied: false },
  ],
  [
    "a dropped run",
    "aa..",
    entryOf("applied", "c0"),
    { isTaken: true, isPushed: false, waiting: ["c1"] },
  ],
  [
    "a refusal, then an unrelated merge",
    "aa.",
    entryOf("refused", "c1", { waitingSince: "c1" }),
    { isTaken: false, isUnapplied: true, waiting: ["c1"] },
  ],
  [
    "a refusal, then a hotfix",
    "aaa",
    entryOf("refused", "c1", { waitingSince: "c1" }),
    { isTaken: true, waiting: ["c2", "c1"] },
  ],
  [
    "a failure at this very commit",
    "aa.",
    entryOf("plan-failed", "c2", { waitingSince: "c1" }),
    { isTaken: true },
  ],
  [
    "a refusal, then a change to a gate",
    "aag",
    entryOf("refused", "c1", { waitingSince: "c1" }),
    { isTaken: true },
  ],
  [
    "an apply, then a change to a gate",
    "ag",
    entryOf("applied", "c0"),
    { isTaken: false, waiting: [] },
  ],
  [
    "a runner that died",
    "a.",
    entryOf("applied", "c0", { applying: { commit: "c0" } }),
    { isTaken: true },
  ],
  ["runs that overlapped", "a.", entryOf("applied", "c0", { overlapped: true }), { isTaken: true }],
  [
    "an outcome that left the branch",
    "a.",
    entryOf("applied", "gone"),
    { isTaken: true, hasLeftBranch: true },
  ],
  ["a later outcome", "aa.|.", entryOf("refused", "c3"), { isTaken: false, isSuperseded: true }],
  [
    "a later apply under way",
    "aa|a",
    entryOf("applied", "c0", { applying: { commit: "c2" } }),
    { isSuperseded: true },
  ],
  [
    "a later commit with no run",
    "aa|a",
    entryOf("applied", "c0"),
    { isSuperseded: false, isChangedLater: true },
  ],
  [
    "another job's apply of this commit",
    "aa",
    entryOf("applied", "c1"),
    { isAppliedHere: true, isUnapplied: false },
  ],
])("after %s", (_, history, entry, expected) => {
  expect(progressIn(history, entry)).toMatchObject(expected);
});

test.each([
  ["a later commit, though at an earlier time", "c2", "2026-01-01T00:00:00Z", "applied"],
  ["the same commit, at a later time", "c1", "2026-01-01T00:00:06Z", "applied"],
  ["the same commit, in the same second", "c1", "2026-01-01T00:00:05Z", "refused"],
  ["an older commit, though at a later time", "c0", "2026-01-02T00:00:00Z", "refused"],
])("a status on %s", (_, commit, at, result) => {
  const notice = { source: "status", result: "applied", commit, at };
  expect(
    withNotices(entryOf("refused", "c1"), [notice], timelineOf("aaa").positionOf).outcome.result,
  ).toBe(result);
});

test.each([
  ["2026-01-01T09:59:00Z", ["network"]],
  ["2026-01-01T10:01:00Z", undefined],
])("a status of %s leaves a reader that was marked at ten due for %j", (at, dueFor) => {
  const entry = {
    ...newEntry("app", "main"),
    dueFor: ["network"],
    dueSince: "2026-01-01T10:00:00Z",
  };
  const notice = { source: "status", result: "no-changes", commit: "c0", at };
  expect(withNotices(entry, [notice], () => 0).dueFor).toEqual(dueFor);
});

test.each([
  ["a|a", true],
  ["a|.", false],
])(
  "in %s, a late run for a stack whose outcome was force-pushed away is superseded: %s",
  (history, isSuperseded) => {
    const progress = progressOf(timelineOf(history), entryOf("applied", "lost"), {
      isKnown: () => true,
    });
    expect(progress).toMatchObject({ hasLeftBranch: true, isSuperseded });
  },
);
