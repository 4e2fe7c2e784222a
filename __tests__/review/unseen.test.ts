import { describe, expect, test } from "@jest/globals";
import { upgradeRecord } from "../../src/migrate/record.ts";
import { plainText } from "../../src/model/prose.ts";
import { differences } from "../../src/review/cover.ts";
import { Evidence } from "../../src/review/evidence.ts";
import { earlierComment, hasGrown } from "../../src/review/growth.ts";
import { unlessReviewed } from "../../src/review/judge.ts";
import { planCommentHeader } from "../../src/review/marker.ts";
import { planIdOf } from "../../src/review/plan-id.ts";
import { reviewedChanges, valuesOnly } from "../../src/review/reviewed.ts";
import { stackRecordOf } from "../../src/review/stack-record.ts";
import { change, maskerOf, planOf, resultOf } from "../support/builders.ts";

const PLAIN = { masker: maskerOf("hunter22"), volatile: [] };
const update = (before, after, marks = {}) => change("a.b", "update", before, after, { marks });
const changesOf = (plan, options = PLAIN) => reviewedChanges(plan, "normal", options);

function refusal(reviewed, planned, { atReview = PLAIN, atMerge = atReview, since = [] } = {}) {
  const appliedSince = since.map((plan) => ({ id: "", passed: true, changes: changesOf(plan) }));
  const history = { appliedSince, stateIsLedgers: true };
  return [...differences(planned, [changesOf(reviewed, atReview)], atMerge, history)]
    .map(plainText)
    .join("\n");
}

describe("a value that the job supplies", () => {
  function job(value: string, { name = "TF_VAR_size", repository = "acme/infra" } = {}) {
    const masker = maskerOf();
    masker.repository = repository;
    masker.addSupplied([{ name, value }]);
    return { masker, volatile: [] };
  }
  const inClear = job("something else");
  const USES = {
    "a whole value": (value: string) => update({ n: "old" }, { n: value }),
    "a part of a value": (value: string) => update({}, { n: `db.${value}.x` }),
    "a starting value": (value: string) => update({ n: value }, { n: "new" }),
    "an element of a set": (value: string) => update({ s: ["a"] }, { s: ["a", value] }),
    "a key of a map": (value: string) => update({ tags: {} }, { tags: { [`k ${value}`]: 1 } }),
    "an instance's key": (value: string) => change(`a.b["${value}"]`, "delete", { n: 1 }),
  };

  test.each(Object.entries(USES))("is compared as %s, and is not in the record", (_, use) => {
    const [small, large] = ["small-one", "large-one"].map((value) => planOf([use(value)]));
    const atReview = job("small-one");
    expect(JSON.stringify(changesOf(small, atReview))).not.toContain("small");
    for (const atMerge of [atReview, inClear, job("small-one", { name: "TF_VAR_other" })])
      expect(refusal(small, small, { atReview, atMerge })).toBe("");
    expect(refusal(small, small, { atReview: inClear, atMerge: atReview })).toBe("");
    for (const atMerge of [job("large-one"), inClear])
      expect(refusal(small, large, { atReview, atMerge })).toMatch(/^[^{]+$/);
    expect(planIdOf("app", large, "normal", job("large-one"))).not.toBe(
      planIdOf("app", small, "normal", atReview),
    );
  });

  test("is named in a refusal", () => {
    const [small, large] = ["small-one", "large-one"].map((n) => planOf([update({}, { n })]));
    expect(
      refusal(small, large, { atReview: job("small-one"), atMerge: job("large-one") }),
    ).toContain("`a.b`: `n` holds `TF_VAR_size`");
  });

  test("has the same 12 bits in every form and record of a repository", () => {
    const bitsOf = (n: string, more = {}) =>
      changesOf(planOf([update({}, { n })]), job("small-one", more))[0].leaves[0][2].match(
        /":"([0-9a-f]{3})"\}/,
      )[1];
    const bits = bitsOf("small-one");
    expect([bitsOf("a small-one b"), bitsOf(btoa("small-one"))]).toEqual([bits, bits]);
    expect(bitsOf("small-one", { repository: "acme/other" })).not.toBe(bits);
    expect(bitsOf("small-one", { name: "TF_VAR_other" })).not.toBe(bits);
  });

  test("leaves no bits once Terraform marks it too", () => {
    const options = job("small-one");
    options.masker.add(["small-one"]);
    const [{ leaves }] = changesOf(planOf([update({}, { n: "small-one" })]), options);
    expect(leaves).toEqual([["n", "", '~["",""]']]);
  });
});

describe("a masked starting value that was changed by hand", () => {
  const marked = (marks) => ({ before_sensitive: marks, after_sensitive: marks });
  const CASES = [
    ["a sensitive attribute", "update", (n) => ({ n }), marked({ n: true })],
    ["a key of a sensitive map", "update", (n) => ({ map: { n } }), marked({ map: true })],
    ["an attribute of a block", "update", (n) => ({ b: [{ n }] }), marked({ b: [{ n: true }] })],
    ["what a replace loses", "delete,create", (n) => ({ n }), marked({ n: true })],
    ["a secret that nothing marks here", "update", (n) => ({ n: `${n}` }), {}],
  ];

  test.each(CASES)("is refused as %s, unless the review had that drift", (_, action, at, marks) => {
    const plan = (start: string, drifted?: object) =>
      planOf([change("a.b", action, at(start), at("new"), { marks })], {
        resource_drift: drifted ? [update(at("hunter22"), drifted, marks)] : [],
      });
    const [quiet, byHand] = [plan("hunter22"), plan("by-hand", at("by-hand"))];
    expect(refusal(quiet, byHand)).toMatch(/^`a.b`: `.*` is masked, and was changed outside/);
    expect(refusal(quiet, plan("rotated"))).toBe("");
    expect(refusal(byHand, byHand)).toBe("");
    expect(refusal(quiet, plan("hunter22", { ...at("hunter22"), other: 1 }))).toBe("");
    expect(planIdOf("app", byHand, "normal", PLAIN)).not.toBe(
      planIdOf("app", quiet, "normal", PLAIN),
    );

    const stacks = [{ id: "app", passed: true, changes: changesOf(quiet).map(valuesOnly) }];
    const [older] = upgradeRecord(2, { head: "", base: "", stacks }).stacks;
    expect([...differences(byHand, [older.changes], PLAIN)]).toEqual([]);
  });
});

describe("a set after another merge", () => {
  const step = (from, to) => planOf([update({ s: from }, { s: to })]);
  const rules = (...ports: number[]) => ports.map((port) => ({ port }));
  /** The other merge takes the set from the review's start to the merge's. */
  const after = (start, shown, found, final) =>
    refusal(step(start, shown), step(found, final), { since: [step(start, found)] });

  test.each([
    ["what the review kept", ["a", "m"], ["b", "m"], ["m", "z"], ["b", "z"]],
    ["a number that it kept", [22, 443], [80, 443], [443, 8080], [80, 8080]],
    ["a block that it kept", rules(1, 5), rules(2, 5), rules(5, 9), rules(2, 9)],
    [
      "what it kept while it only added",
      ["a", "m"],
      ["a", "m", "x"],
      ["a", "b", "m"],
      ["a", "b", "x"],
    ],
    ["what the other swapped in", ["a", "m"], ["b", "m"], ["c", "m"], ["b", "m"]],
    ["what the other added", ["a"], ["a", "x"], ["a", "n"], ["a", "x"]],
  ])("may not lose %s", (_, start, shown, found, final) => {
    expect(after(start, shown, found, final)).not.toBe("");
  });

  test("names the element that would be lost", () => {
    expect(after(["a", "m"], ["b", "m"], ["m", "z"], ["b", "z"])).toContain(
      'would go `"m"` → `"b"`',
    );
  });

  test.each([
    ["swap its own element", ["a", "m"], ["b", "m"], ["a", "z"], ["b", "z"]],
    ["change a block that the other changed too", rules(1), rules(3), rules(2), rules(3)],
  ])("may %s", (_, start, shown, found, final) => {
    expect(after(start, shown, found, final)).toBe("");
  });
});

describe("a new plan of the same commit", () => {
  const [one, other] = [update({ n: 1 }, { n: 2 }), change("a.c", "create", null, { n: 1 })];
  function recorded(changes) {
    const plan = planOf(changes);
    const planId = planIdOf("app", plan, "normal", PLAIN);
    const record = stackRecordOf(resultOf("app", plan, { planId }), PLAIN);
    return { record, plan, planId, options: PLAIN };
  }
  const earlier = recorded([one, other]).record;

  test.each([
    ["destroys something", [one, other, change("a.d", "delete", { n: 1 })], true],
    ["changes a further attribute", [update({ n: 1 }, { n: 2, m: 1 }), other], true],
    ["ends at another value", [update({ n: 1 }, { n: 3 }), other], true],
    ["replaces what it updated", [change("a.b", "delete,create", { n: 1 }, { n: 2 })], true],
    ["is the same", [one, other], false],
    ["is smaller", [other], false],
    ["is empty", [], false],
  ])("is told to have grown or not when it %s", (_, changes, isGrown) => {
    expect(hasGrown(earlier, recorded(changes))).toBe(isGrown);
  });

  test("has grown from one that failed, and not by what other reviews show", () => {
    expect(hasGrown({ id: "app", passed: false }, recorded([one]))).toBe(true);
    const [first, second] = [recorded([one]).record, recorded([other]).record];
    expect(hasGrown(first, recorded([one, other]), { applied: [], unapplied: [second] })).toBe(
      false,
    );
    const applied = [recorded([update({ n: 1 }, { n: 5 })]).record];
    const moved = recorded([update({ n: 5 }, { n: 2 })]);
    expect(hasGrown(first, moved, { applied, unapplied: [] })).toBe(false);
    expect(hasGrown(first, moved)).toBe(true);
  });

  const at = (minute: number) => `2026-03-01T12:0${minute}:00Z`;
  const commentOf = (stack, editedByOther = false) => {
    const body = planCommentHeader("", { head: "1", base: "0", stacks: [stack] });
    return { id: 1, body, createdAt: at(0), writtenAt: at(5), editedByOther };
  };

  test("is not compared with a comment that somebody has edited", () => {
    expect(earlierComment([commentOf(earlier, true)])).toEqual({ writtenAt: at(5) });
  });

  test("names a comment that lacks the stack as the reason, and not the token", () => {
    const evidence = new Evidence();
    evidence.add(7, [commentOf(earlier)], undefined);
    const commit = { sha: "2", pulls: [{ number: 7, headSha: "1", mergedAt: at(9) }] };
    expect(plainText(evidence.reviewOf("other", commit).fault)).toBe("#7 did not plan this stack.");
  });

  test.each([
    ["now", at(4), "plan-grew"],
    ["now", at(5), "plan-grew"],
    [at(2), at(1), "plan-grew"],
    ["now", at(6), undefined],
    [at(2), at(3), undefined],
    ["now", undefined, undefined],
    [undefined, at(1), undefined],
  ])("that grew at %s, with the last approval at %s: %s", (grewAt, approvedAt, code) => {
    const { record, plan, planId } = recorded([one]);
    const evidence = new Evidence();
    evidence.add(7, [commentOf({ ...record, grewAt })], approvedAt);
    const pulls = [{ number: 7, headSha: "1", mergedAt: at(9) }];
    const found = evidence.reviewsOf("app", [{ sha: "2", pulls, affected: new Map() }], () => 0);
    expect(unlessReviewed(plan, planId, found, PLAIN)?.code).toBe(code);
  });
});
