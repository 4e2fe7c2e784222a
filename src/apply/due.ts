import type { Prose } from "../model/prose.ts";
import { commitsTaken, type Entry, isApplied, isFailure, standsUnapplied } from "./ledger/entry.ts";
import type { BranchCommit, Timeline } from "./timeline.ts";

/** Where a stack stands, as one run sees it. Lists of commits are newest first. */
export interface Progress {
  entry: Entry;
  /** The version of the ledger's entry that this rests on. */
  version?: string;
  /** Why the ledger's entry cannot be read. */
  damage?: Prose;
  /** The commits whose changes to the stack are not applied. */
  waiting: BranchCommit[];
  /** Those of them after its last outcome. */
  unreported: BranchCommit[];
  /** The commits whose pull requests may have reviewed its plan. */
  reviewable: BranchCommit[];
  /** The run's own push affects it. */
  isPushed: boolean;
  isDue: boolean;
  /** A force push took away the commit of its last outcome, and perhaps code that was applied. */
  hasLeftBranch: boolean;
  /** Applying the run's commit could roll a later one back. */
  isSuperseded: boolean;
  /** The run's own commit has been applied. */
  isAppliedHere: boolean;
  /** git shows a later commit that affects it. */
  isChangedLater: boolean;
}

/** How far back a stack's history matters. */
export interface Reach {
  /** No commit from this position on is unreported. Unset when its outcome has left the branch. */
  end?: number;
  /**
   * Whether tfpr would know if the commit had been applied. One from before its time never counts.
   */
  isKnown(commit: BranchCommit): boolean;
}

export function progressOf(timeline: Timeline, entry: Entry, reach: Reach): Progress {
  const { stack: id, outcome, applying } = entry;
  const hasLeftBranch = reach.end === undefined;
  const end = reach.end ?? timeline.pushed;
  const isUnapplied = standsUnapplied(entry);

  const oldestWaiting =
    isUnapplied && !hasLeftBranch ? timeline.positionOf(entry.waitingSince) : undefined;
  const touching = timeline
    .touching(id, Math.max(end, (oldestWaiting ?? -1) + 1))
    .filter(reach.isKnown);
  // A change to a gate matters only while there is something for it to bar.
  const oldestAffecting = touching.findLastIndex((commit) => commit.affected.has(id));
  const isBarred = isUnapplied || entry.hookFailed;
  const own = isBarred ? touching : touching.slice(0, oldestAffecting + 1);
  const ofUpstreams = timeline.among(entry.upstreamCommits ?? []);
  const waiting = timeline.among([...own, ...ofUpstreams].map(({ sha }) => sha));
  const unreported = waiting.filter(
    (commit) =>
      (timeline.positionOf(commit.sha) as number) < end ||
      (entry.dueFor && ofUpstreams.includes(commit)),
  );

  const pushed = timeline.touching(id, timeline.pushed).filter((commit) => commit.affected.has(id));
  const isOutcomeHere = timeline.positionOf(outcome?.commit) === 0;
  const isUnsettled = applying !== undefined || entry.overlapped === true;
  // A failure on this very commit means a re-run, which tries again.
  const isRetry = isOutcomeHere && (isFailure(outcome?.result) || entry.hookFailed === true);
  const isChangedLater = timeline.laterTouching(id).length > 0;
  // The lost commit may have come after the later change.
  const mayRollBack =
    commitsTaken(entry).some((sha) => timeline.isLater(sha)) || (hasLeftBranch && isChangedLater);
  return {
    entry: hasLeftBranch ? { ...entry, waitingSince: undefined } : entry,
    waiting,
    unreported,
    reviewable: firstWithAny(
      waiting,
      pushed,
      lastChange(timeline, id, hasLeftBranch || isUnsettled),
    ),
    isPushed: pushed.length > 0,
    isDue:
      unreported.length > 0 ||
      hasLeftBranch ||
      isUnsettled ||
      isRetry ||
      entry.dueFor !== undefined,
    hasLeftBranch,
    isSuperseded: timeline.isAbandoned || mayRollBack,
    isAppliedHere:
      isOutcomeHere && isApplied(outcome?.result) && !isUnsettled && !isRetry && !entry.dueFor,
    isChangedLater,
  };
}

function firstWithAny(...lists: BranchCommit[][]): BranchCommit[] {
  return lists.find((list) => list.length > 0) ?? [];
}

/** What answers for a stack that is taken though no commit waits. */
function lastChange(
  timeline: Timeline,
  stackId: string,
  mayDifferFromCode: boolean,
): BranchCommit[] {
  if (!mayDifferFromCode) return timeline.commits.slice(0, Math.min(timeline.pushed, 1));
  const newest = timeline
    .touching(stackId, Number.POSITIVE_INFINITY)
    .find((commit) => commit.affected.has(stackId));
  return newest ? [newest] : [];
}

/**
 * Whether a merge's run takes the stack. Once a later run has taken it, catching up is that run's
 * business.
 */
export function isTaken({ isPushed, isDue, isSuperseded, damage }: Progress): boolean {
  return isPushed || damage !== undefined || (isDue && !isSuperseded);
}

export function hasUnappliedChange({
  entry,
  waiting,
  isDue,
  isSuperseded,
  damage,
}: Progress): boolean {
  if (standsUnapplied(entry) || entry.applying || damage) return true;
  return waiting.length > 0 || (isDue && !isSuperseded);
}

export function wasEverTaken({ entry, damage }: Progress): boolean {
  return Boolean(entry.outcome ?? entry.applying ?? entry.held ?? damage);
}
