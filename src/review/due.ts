import type { Commit, Timeline } from "../model/history.ts";
import { isApplied, isFailure, outcomesOf } from "./progress.ts";

/** How many commits a run looks back for changes that no run has dealt with. */
export const CATCH_UP_COMMITS = 100;

export interface Standing {
  /** The commits that affect the stack since it was last applied, newest first. */
  pending: Commit[];
  /** The run's own push affects it. */
  pushed: boolean;
  /** This run should take it, unless it is superseded. */
  due: boolean;
  /** A run for a later commit has taken it, so applying this commit could roll that back. */
  superseded: boolean;
  /** The last word on it is a refusal or a failure. */
  failing: boolean;
}

export function standingOf({ commits, pushed, later, abandoned }: Timeline, stackId: string): Standing {
  const outcomes = outcomesOf(commits, stackId);
  const laterOutcome = outcomesOf(later, stackId).find(Boolean);
  const lastOutcome = outcomes.find(Boolean);
  const affectingBefore = (end: number): Commit[] =>
    commits.slice(0, end === -1 ? undefined : Math.max(end, pushed)).filter((commit) => commit.affected.has(stackId));

  const unreported = affectingBefore(outcomes.findIndex((outcome) => outcome && outcome !== "applying"));
  return {
    pending: affectingBefore(outcomes.findIndex(isApplied)),
    pushed: affectingBefore(0).length > 0,
    // A failure on this very commit means a re-run, which tries again. `applying` means that a runner died.
    due: unreported.length > 0 || isFailure(outcomes[0]) || lastOutcome === "applying",
    superseded: abandoned || laterOutcome !== undefined,
    failing: isFailure(laterOutcome ?? lastOutcome),
  };
}
