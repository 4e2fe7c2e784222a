import * as z from "zod";
import { unique } from "../../model/collections.ts";
import { shortHash } from "../../model/hash.ts";
import { parseJson } from "../../model/json.ts";

// What the ledger holds of one stack. docs/formats.md describes it; it holds no value from a plan.

const FORMAT = 1;
const LONGEST_REF_NAME = 200;

export const RESULTS = [
  "applied",
  "no-changes",
  "destroyed",
  "skipped",
  "refused",
  "plan-failed",
  "apply-failed",
] as const;
export type Result = (typeof RESULTS)[number];

const flag = z.literal(true).optional();
/** Something that a run did. */
const stepSchema = z.object({
  commit: z.string(),
  at: z.string(),
  run: z.string().optional(),
  pulls: z.array(z.number()).optional(),
  approvedBy: z.string().optional(),
  /** For a merge: who pushed. */
  startedBy: z.string().optional(),
});
const outcomeSchema = stepSchema.extend({
  result: z.enum(RESULTS),
  /** The verdict's code, for `skipped` and `refused`. */
  code: z.string().optional(),
  /** Set when the run that had this outcome did not write the ledger itself. */
  copiedFrom: z.enum(["status", "comment"]).optional(),
});
const stateSchema = z.object({
  location: z.string().optional(),
  lineage: z.string().optional(),
  serial: z.number().optional(),
  hasResources: z.boolean(),
});
const entrySchema = z.object({
  format: z.literal(FORMAT),
  stack: z.string(),
  branch: z.string(),
  /** The commit that the state last matched, and the state as that left it. */
  applied: z
    .object({
      commit: z.string(),
      /** An earlier commit with the same code for the stack. It may outlast a force push. */
      sameCodeAs: z.string().optional(),
      destroyed: flag,
      state: stateSchema.optional(),
    })
    .optional(),
  outcome: outcomeSchema.optional(),
  /** The oldest commit that is not applied, while the outcome is not an apply. */
  waitingSince: z.string().optional(),
  /** An apply has started, and its run has not said how it ended. */
  applying: stepSchema.optional(),
  /** An apply has started since `applied`, so the state may hold part of a change. */
  unfinished: flag,
  /** Two runs took the stack at once, so neither's outcome can be trusted. */
  overlapped: flag,
  /** Actions that a failed apply did not finish, and that Terraform will not plan again. */
  actionsLeft: z.array(z.string()).optional(),
  held: stepSchema.extend({ by: z.string() }).optional(),
  /** The last apply of a refresh-only plan. */
  refreshed: stepSchema.optional(),
  /** The last apply of a plan with `target`. */
  targeted: stepSchema.optional(),
  unlocked: stepSchema.extend({ lockId: z.string() }).optional(),
  /** The last outcome is an apply, after which an `after-apply` hook failed. */
  hookFailed: flag,
  /**
   * The stacks whose outputs this one reads, and whose apply changed them after its last outcome.
   */
  dueFor: z.array(z.string()).optional(),
  /** When the last of them did. */
  dueSince: z.string().optional(),
  /** The commits behind such applies since `applied`. Their pull requests may have reviewed it. */
  upstreamCommits: z.array(z.string()).optional(),
});

export type Entry = z.infer<typeof entrySchema>;
export type Step = z.infer<typeof stepSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type StateFacts = z.infer<typeof stateSchema>;

export function newEntry(stack: string, branch: string): Entry {
  return { format: FORMAT, stack, branch };
}

export function encodeEntry(entry: Entry): string {
  return `${JSON.stringify(entry, null, 2)}\n`;
}

export function decodeEntry(text: string, stackId: string): Entry | "damaged" | "newer" {
  const json = parseJson(text);
  const entry = entrySchema.safeParse(json).data;
  if (entry) return entry.stack === stackId ? entry : "damaged";
  return Number((json as { format?: unknown } | null | undefined)?.format) > FORMAT
    ? "newer"
    : "damaged";
}

export function anyEntryIn(text: string): Entry | undefined {
  return entrySchema.safeParse(parseJson(text)).data;
}

/** Any text as one part of a ref's name, readable where git allows it. */
export function refPart(text: string): string {
  const encoded = text.replace(/[^\w-]+/g, (run) =>
    Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"),
  );
  if (encoded.length <= LONGEST_REF_NAME) return encoded;
  return `${encoded.slice(0, LONGEST_REF_NAME)}-${shortHash(text)}`;
}

export function refOf(stackId: string): string {
  return `refs/tfpr/stacks/${refPart(stackId)}`;
}

/** The state matches the code of that commit. */
export function isApplied(result: Result | undefined): boolean {
  return result === "applied" || result === "no-changes" || result === "destroyed";
}

export function isFailure(result: Result | undefined): boolean {
  return result === "refused" || result === "plan-failed" || result === "apply-failed";
}

/** Its last outcome left a change unapplied. */
export function standsUnapplied({ outcome }: Entry): boolean {
  return outcome !== undefined && !isApplied(outcome.result);
}

/** The oldest commit that is known to have the code that its last outcome applied. */
export function appliedCodeCommit({ outcome, applied }: Entry): string | undefined {
  return isApplied(outcome?.result) ? (applied?.sameCodeAs ?? applied?.commit) : undefined;
}

export interface OutcomeDetails {
  /** The state after an apply that finished. */
  state?: StateFacts;
  sameCodeAs?: string;
  waitingSince?: string;
  actionsLeft?: string[];
}

export function withOutcome(entry: Entry, outcome: Outcome, details: OutcomeDetails): Entry {
  const { commit, result } = outcome;
  const fresh = { ...newEntry(entry.stack, entry.branch), outcome };
  if (isApplied(result)) {
    const destroyed = result === "destroyed" || undefined;
    const sameCodeAs = details.sameCodeAs === commit ? undefined : details.sameCodeAs;
    return { ...fresh, applied: { commit, sameCodeAs, destroyed, state: details.state } };
  }
  const hasStarted = entry.unfinished || entry.applying !== undefined || result === "apply-failed";
  const actionsLeft = new Set([...(entry.actionsLeft ?? []), ...(details.actionsLeft ?? [])]);
  return {
    ...fresh,
    applied: entry.applied,
    hookFailed: entry.hookFailed,
    upstreamCommits: entry.upstreamCommits,
    waitingSince: entry.waitingSince ?? details.waitingSince,
    unfinished: hasStarted || undefined,
    actionsLeft: actionsLeft.size > 0 ? [...actionsLeft] : undefined,
  };
}

/** A refresh or a targeted apply changes the state, and leaves the stack as due as it was. */
export function withPartialApply(
  entry: Entry,
  kind: "refreshed" | "targeted",
  step: Step,
  state: StateFacts | undefined,
): Entry {
  const noted = { ...entry, [kind]: step };
  if (!entry.applied || !state) return noted;
  // What is gone now was not removed by the code, so the stack may have become dormant.
  const hasResources = state.hasResources || (entry.applied.state?.hasResources ?? true);
  const destroyed = state.hasResources ? undefined : entry.applied.destroyed;
  return { ...noted, applied: { ...entry.applied, destroyed, state: { ...state, hasResources } } };
}

const MOST_UPSTREAM_COMMITS = 50;

export function withOutputsChanged(
  entry: Entry,
  { upstream, commits, at }: { upstream: string; commits: string[]; at: string },
): Entry {
  const upstreamCommits = unique([...commits, ...(entry.upstreamCommits ?? [])]);
  return {
    ...entry,
    dueFor: unique([...(entry.dueFor ?? []), upstream]),
    dueSince: at,
    upstreamCommits: upstreamCommits.slice(0, MOST_UPSTREAM_COMMITS),
  };
}

/** What makes it due as a reader. */
export function dueAsReader({ dueFor, dueSince, upstreamCommits }: Entry): Partial<Entry> {
  return { dueFor, dueSince, upstreamCommits };
}

/** The commits that it must not be rolled back from. */
export function commitsTaken(entry: Entry): string[] {
  const steps = [entry.outcome, entry.applying, entry.targeted];
  return [...steps.map((step) => step?.commit), appliedCodeCommit(entry)].flatMap(
    (sha) => sha ?? [],
  );
}

/** The subject of the entry's commit, such as `refused at 1a2b3c4 (#5)`. */
export function describeStep(what: string, { commit, pulls = [], approvedBy }: Step): string {
  const merges = pulls.length > 0 ? ` (${pulls.map((number) => `#${number}`).join(", ")})` : "";
  const approval = approvedBy ? `, approved by ${approvedBy}` : "";
  return `${what} at ${commit.slice(0, 7)}${merges}${approval}`;
}
