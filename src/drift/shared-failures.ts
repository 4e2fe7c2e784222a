import type { GitHub } from "../github/client.ts";
import { COMMENT_LIMIT } from "../github/comments.ts";
import { commentOnIssue, type Issue, openIssue, updateIssue } from "../github/issues.ts";
import type { Masker } from "../masking/masker.ts";
import { append, groupBy, unique } from "../model/collections.ts";
import type { Report, StackResult } from "../model/result.ts";
import type { StackName } from "../model/stack.ts";
import type { StackDrift } from "../report/drift.ts";
import { renderFailedStacks, renderSharedError } from "../report/shared-failure.ts";
import { sharedFailureHeader, sharedFailureOf } from "../review/marker.ts";
import { causeNamer } from "./cause.ts";

// One cause, such as an expired login, gets one issue for all the stacks whose plans it fails.

/** Below it is the error, which a job that did not meet it leaves as it is. */
const DIVIDER = "\n\n<!-- tfpr:error -->\n\n";
const LONGEST_ERROR = COMMENT_LIMIT / 4;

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
export async function syncSharedFailure(
  { github, masker, report, isStillChecked }: Writer,
  { cause, results, issue, twins }: SharedFailure,
): Promise<void> {
  const tell = (number: number, text: string): Promise<void> =>
    commentOnIssue(github, number, `${text} [CI link](${report.runUrl})`);
  const close = async (issues: Issue[], why: string): Promise<void> => {
    for (const { number } of issues) {
      await updateIssue(github, number, { state: "closed" });
      await tell(number, why);
    }
  };
  const planned = new Set(report.results.map(({ stack }) => stack.id));
  const open = issue?.isOpen ? [issue, ...twins] : [];
  const listed = unique(open.flatMap(({ body }) => sharedFailureOf(body)?.stackIds ?? []));
  const ofOtherJobs = listed.filter((id) => !planned.has(id) && isStillChecked(id));
  const ids = [...results.map(({ stack }) => stack.id), ...ofOtherJobs].sort();
  if (ids.length === 0) return close(open, "No plan fails with this error any more.");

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
  if (!issue.isOpen) await tell(issue.number, "The error is back.");
  await close(twins, `#${issue.number} has the same error, and lists these stacks too.`);
}
