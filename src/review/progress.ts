import { cached } from "../model/collections.ts";
import { shortHash } from "../model/hash.ts";
import type { CommitFacts, CommitStatus } from "../model/history.ts";

// These statuses are tfpr's memory. A description is read back by its start, so the words before a colon never change.
const STATUSES = {
  applying: { state: "pending", description: "Applying" },
  applied: { state: "success", description: "Applied" },
  "no-changes": { state: "success", description: "No changes" },
  destroyed: { state: "success", description: "Destroyed" },
  skipped: { state: "success", description: "Skipped: nothing was applied" },
  refused: { state: "failure", description: "Refused: nothing was applied" },
  "plan-failed": { state: "failure", description: "Plan failed: nothing was applied" },
  "apply-failed": { state: "failure", description: "Apply failed" },
} as const;

export type Outcome = keyof typeof STATUSES;

const PREFIX = "tfpr/";
const LONGEST_CONTEXT = 255;

/** GitHub takes no 4-byte characters in a context, and only so many. */
function contextOf(stackId: string): string {
  const context = PREFIX + stackId;
  const allowed = context.replace(/[\u{10000}-\u{10ffff}]/gu, "");
  return allowed === context && context.length <= LONGEST_CONTEXT
    ? context
    : `${allowed.slice(0, 200)}#${shortHash(stackId)}`;
}

export function statusFor(stackId: string, outcome: Outcome): CommitStatus {
  return { context: contextOf(stackId), ...STATUSES[outcome] };
}

export function hasAnyStatus(commit: CommitFacts): boolean {
  return commit.statuses.some((status) => status.context.startsWith(PREFIX));
}

/** A status that somebody set by hand counts by its state. */
const BY_STATE = {
  pending: "applying",
  success: "applied",
  failure: "refused",
  error: "refused",
} as const;

function outcomeOf({ state, description }: CommitStatus): Outcome {
  const [words] = description.split(":");
  const known = Object.entries(STATUSES).find(
    ([, status]) => status.state === state && status.description.split(":")[0] === words,
  );
  return (known?.[0] as Outcome | undefined) ?? BY_STATE[state];
}

const indexes = new WeakMap<CommitStatus[], Map<string, CommitStatus>>();

/** What each of the commits says of a stack, in their order. */
export function outcomesOf(commits: CommitFacts[], stackId: string): Array<Outcome | undefined> {
  // Contexts are not case-sensitive.
  const context = contextOf(stackId).toLowerCase();
  return commits.map(({ statuses }) => {
    const index = cached(
      indexes,
      statuses,
      () => new Map(statuses.map((status) => [status.context.toLowerCase(), status])),
    );
    const status = index.get(context);
    return status && outcomeOf(status);
  });
}

/** The state matches the code of that commit. */
export function isApplied(outcome: Outcome | undefined): boolean {
  return outcome === "applied" || outcome === "no-changes" || outcome === "destroyed";
}

export function isFailure(outcome: Outcome | undefined): boolean {
  return outcome !== undefined && STATUSES[outcome].state === "failure";
}

/** How the last apply that started ended. `commits` are newest first. */
export function lastApply(commits: CommitFacts[], stackId: string): Outcome | undefined {
  return outcomesOf(commits, stackId).find(
    (outcome) => outcome === "apply-failed" || outcome === "applying" || isApplied(outcome),
  );
}
