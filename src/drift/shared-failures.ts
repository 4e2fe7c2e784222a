import type { GitHub } from "../github/client.ts";
import { COMMENT_LIMIT } from "../github/comments.ts";
import { type Issue, openIssue, updateIssue } from "../github/issues.ts";
import type { Masker } from "../masking/masker.ts";
import { append, groupBy, unique } from "../model/collections.ts";
import type { Report, StackResult } from "../model/result.ts";
import type { StackName } from "../model/stack.ts";
import type { StackDrift } from "../report/drift.ts";
import { renderFailedStacks, renderSharedError } from "../report/shared-failure.ts";
import { sharedFailureHeader, sharedFailureOf } from "../review/marker.ts";
import { pause } from "../system/retry.ts";
import { causeNamer } from "./cause.ts";
import { issueTeller } from "./tell.ts";

// One cause, such as an expired login, gets one issue for all the stacks whose plans it fails.

/** Below it is the error, which a job that did not meet it leaves as it is. */
const DIVIDER = "\n\n<!-- tfpr:error -->\n\n";
const LONGEST_ERROR = COMMENT_LIMIT / 4;
/** Longer than a job takes from reading the issues to writing one. */
const SECONDS_TO_WAIT = 4;
const MOST_LOOKS = 5;

export interface SharedFailure {
  cause: string;
  /** The stacks that it fails in this run. */
  results: StackResult[];
  issue?: Issue;
  /** Further open ones, from jobs that met the error at the same moment. */
  twins: Issue[];
}

interface Writer {
  github: GitHub;
  masker: Masker;
  report: Report;
  /** Whether a stack that this run did not plan may still fail. */
  isStillChecked(stackId: string): boolean;
}

/**
 * The causes that fail several stacks, and those that have an open issue. A job that `isOneOfMany`
 * cannot tell how many stacks a cause fails, so each of its failures counts.
 */
export function sharedFailures(
  drifts: StackDrift[],
  issues: Issue[],
  { stacks, masker, isOneOfMany }: { stacks: StackName[]; masker: Masker; isOneOfMany: boolean },
): SharedFailure[] {
  const causeOf = causeNamer(stacks);
  const failed = new Map<string, StackResult[]>();
  for (const { kind, result } of drifts) {
    if (kind === "failed" && result.error)
      append(failed, causeOf(masker.mask(result.error)), result);
  }
  const known = groupBy(issues, ({ body }) => sharedFailureOf(body)?.cause);
  const fewest = isOneOfMany ? 1 : 2;
  return unique([...failed.keys(), ...known.keys()])
    .filter((cause) => cause !== undefined)
    .map((cause) => {
      const all = known.get(cause) ?? [];
      const [issue = all.at(-1), ...twins] = all.filter(({ isOpen }) => isOpen);
      return { cause, results: failed.get(cause) ?? [], issue, twins };
    })
    .filter(({ results, issue }) => results.length >= fewest || issue?.isOpen);
}

/** Opens, edits or closes the cause's issue. The stacks of other jobs stay on its list. */
export async function syncSharedFailure(writer: Writer, failure: SharedFailure): Promise<void> {
  const { github, masker, report } = writer;
  const { cause, results, issue, twins } = failure;
  const { tell, close } = issueTeller(github, report.runUrl);
  const ids = idsToList(writer, failure);
  if (issue && ids.length === 0) {
    for (const one of [issue, ...twins])
      await close(one, "No plan fails with this error any more.");
    return;
  }

  const [example] = results;
  const limit = { characters: LONGEST_ERROR };
  const error = example
    ? renderSharedError({ ...report, results: [example], notes: [] }, { masker, limit })
    : issue?.body.slice(issue.body.indexOf(DIVIDER) + DIVIDER.length);
  const header = sharedFailureHeader(cause, ids);
  const room = { characters: COMMENT_LIMIT - LONGEST_ERROR - header.length - DIVIDER.length };
  const body = header + renderFailedStacks(ids, { masker, limit: room }) + DIVIDER + error;
  if (!issue) return openIssue(github, "Terraform drift check failed", body);
  if (body !== issue.body || !issue.isOpen)
    await updateIssue(github, issue.number, { body, state: "open" });
  if (!issue.isOpen) await tell(issue, "The error is back.");
  for (const twin of twins)
    await close(twin, `#${issue.number} has the same error, and lists these stacks too.`);
}

/**
 * The jobs of a matrix may write over each other, and GitHub has no conditional write. So a job that
 * has changed a list looks again after a moment, until its own stacks stand right.
 */
export async function mendLostWrites(
  writer: Writer,
  written: SharedFailure[],
  readAgain: () => Promise<SharedFailure[]>,
): Promise<void> {
  const isOutOfDate = (failure: SharedFailure): boolean =>
    failure.twins.length > 0 || idsToList(writer, failure).join() !== listedIn(failure).join();
  let changed = written.filter(isOutOfDate);
  for (let look = 1; look <= MOST_LOOKS && changed.length > 0; look++) {
    // By chance, so that two jobs do not meet again.
    await pause(SECONDS_TO_WAIT * (1 + look * Math.random()), undefined);
    changed = (await readAgain()).filter(isOutOfDate);
    for (const failure of changed) await syncSharedFailure(writer, failure);
  }
}

function listedIn({ issue, twins }: SharedFailure): string[] {
  const open = issue?.isOpen ? [issue, ...twins] : [];
  return unique(open.flatMap(({ body }) => sharedFailureOf(body)?.stackIds ?? [])).sort();
}

function idsToList({ report, isStillChecked }: Writer, failure: SharedFailure): string[] {
  const planned = new Set(report.results.map(({ stack }) => stack.id));
  const ofOtherJobs = listedIn(failure).filter((id) => !planned.has(id) && isStillChecked(id));
  return [...failure.results.map(({ stack }) => stack.id), ...ofOtherJobs].sort();
}
