import type { Commit, Timeline } from "../model/history.ts";
import { isApplied, isFailure, type Outcome, outcomesOf } from "./progress.ts";

/** How many commits a run looks back for changes that no run has dealt with. */
export const CATCH_UP_COMMITS = 100;

export interface Standing<C extends Commit = Commit> {
  /** The commits that affect the stack since it was last applied, newest first. */
  pending: C[];
  /** The run's own push affects it. */
  pushed: boolean;
  /** This run should take it, unless it is superseded. */
  due: boolean;
  /** A run for a later commit has taken it, so applying this commit could roll that back. */
  superseded: boolean;
  /** The run's own commit has been applied. */
  applied: boolean;
  /** The last word on it is a refusal or a failure. */
  failing: boolean;
}

export function standingOf<C extends Commit>(timeline: Timeline<C>, stackId: string): Standing<C> {
  const outcomes = outcomesOf(timeline.commits, stackId);
  const laterOutcome = outcomesOf(timeline.later, stackId).find(Boolean);
  const lastOutcome = outcomes.find(Boolean);
  return {
    pending: affectingSince(timeline, stackId, isApplied),
    pushed: timeline.commits
      .slice(0, timeline.pushed)
      .some((commit) => commit.affected.has(stackId)),
    // A failure on this very commit means a re-run, which tries again. `applying` means that a runner died.
    due:
      unreportedCommits(timeline, stackId).length > 0 ||
      isFailure(outcomes[0]) ||
      lastOutcome === "applying",
    superseded: timeline.abandoned || laterOutcome !== undefined,
    applied: isApplied(outcomes[0]),
    failing: isFailure(laterOutcome ?? lastOutcome),
  };
}

/** The commits that affect the stack and have no final status at or after them. */
export function unreportedCommits<C extends Commit>(timeline: Timeline<C>, stackId: string): C[] {
  return affectingSince(
    timeline,
    stackId,
    (outcome) => outcome !== undefined && outcome !== "applying",
  );
}

/** The commits whose pull requests still wait to hear that the stack was applied, newest first. */
export function waitingCommits<C extends Commit>(timeline: Timeline<C>, stackId: string): C[] {
  const unreported = new Set(unreportedCommits(timeline, stackId));
  return affectingSince(timeline, stackId, isApplied).filter(
    (commit) => unreported.has(commit) || outcomesOf([commit], stackId)[0],
  );
}

/** The run's own push always counts, so that a re-run does what the first attempt did. */
function affectingSince<C extends Commit>(
  { commits, pushed }: Timeline<C>,
  stackId: string,
  ends: (outcome: Outcome | undefined) => boolean,
): C[] {
  const end = outcomesOf(commits, stackId).findIndex(ends);
  return commits
    .slice(0, end === -1 ? undefined : Math.max(end, pushed))
    .filter((commit) => commit.affected.has(stackId));
}
