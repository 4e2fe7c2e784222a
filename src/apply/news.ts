import { append, unique } from "../model/collections.ts";
import { codeList, type Note, type Prose, prose } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import * as verdicts from "../review/verdicts.ts";
import type { Progress } from "./due.ts";
import type { Taken } from "./flow.ts";
import type { History } from "./history.ts";
import type { BranchCommit, Timeline } from "./timeline.ts";

/** What one pull request is told. */
export interface News {
  /** The stacks whose result is this pull request's too. */
  taken: Taken[];
  /** The stacks that a later merge settled, each with how. */
  settled: Array<{ taken: Taken; how: Prose }>;
}

function isDone({ result }: Taken): boolean {
  return result.status === "applied" || result.status === "no-changes";
}

/** The commits whose pull requests may have news of the stack. */
export function audienceOf(taken: Taken, timeline: Timeline): BranchCommit[] {
  const { stack, progress, result } = taken;
  if (!progress) return [];
  const pushed = timeline.commits
    .slice(0, timeline.pushed)
    .filter((commit, index) => index === 0 || commit.affected.has(stack.id));
  if (result.verdict === verdicts.SUPERSEDED || result.verdict === verdicts.ALREADY_APPLIED)
    return pushed;
  if (isDone(taken)) return unique([...pushed, ...progress.waiting]);
  const isApproval = timeline.pushed === 0;
  // An approval that came to nothing is no news.
  if (isApproval) return result.applied ? progress.waiting : [];
  return unique([...pushed, ...progress.unreported]);
}

/** By pull request. The comments of each stack's audience must have been read. */
export function newsOf(all: Taken[], history: History): Map<number, News> {
  const { timeline, evidence } = history;
  const told = new Map<number, Array<{ taken: Taken; how?: Prose }>>();
  for (const taken of all) {
    const seen = new Set<number>();
    for (const commit of audienceOf(taken, timeline)) {
      const isPushed = (timeline.positionOf(commit.sha) as number) < timeline.pushed;
      const hasHeard = !isPushed && evidence.hasApplyComment(commit);
      // An older pull request hears of a stack when there is news, not at each merge while it
      // waits. And a new stack is affected by old commits that knew nothing of it.
      const staysDue = taken.ending === undefined && !taken.result.applied;
      if (hasHeard && (staysDue || !history.hasShown(commit, taken.stack.id))) continue;
      for (const { number } of commit.pulls.filter((pull) => !seen.has(pull.number))) {
        seen.add(number);
        append(told, number, { taken, how: howSettled(taken, commit, hasHeard) });
      }
    }
  }
  return new Map(
    [...told].map(([number, items]) => [
      number,
      {
        taken: items.filter(({ how }) => !how).map(({ taken }) => taken),
        settled: items.flatMap(({ taken, how }) => (how ? [{ taken, how }] : [])),
      },
    ]),
  );
}

/** Unset when the apply is this commit's own. A later merge may have undone its change. */
function howSettled(taken: Taken, commit: BranchCommit, hasHeard: boolean): Prose | undefined {
  const { stack, result, progress } = taken;
  const waiting = progress?.waiting ?? [];
  const later = waiting
    .slice(0, Math.max(waiting.indexOf(commit), 0))
    .filter(({ affected }) => affected.has(stack.id));
  if (!isDone(taken) || later.length === 0) return undefined;
  const merges = nameMerges(later.toReversed());
  if (result.status === "no-changes")
    return prose`${stack.id} was settled by ${merges}, and **nothing was applied**: by then the code matched the infrastructure. This pull request's change was reverted, or had been made outside tfpr.`;
  if (!hasHeard) return undefined;
  return prose`${stack.id} was settled by ${merges}, and **applied as the code stood then**. That includes this pull request's change, unless a later merge undid it.`;
}

const MOST_MERGES_NAMED = 10;

/** As in "#5, #6, commit `1a2b3c4`". */
export function nameMerges(commits: BranchCommit[]): Prose {
  const names = new Map(
    commits.map(({ sha, pulls: [pull] }) =>
      pull
        ? [String(pull.number), prose`#${pull.number}`]
        : [sha, prose`commit ${sha.slice(0, 7)}`],
    ),
  );
  const shown = [...names.values()]
    .slice(0, MOST_MERGES_NAMED)
    .flatMap((name, index) => (index > 0 ? [", ", ...name] : name));
  const more = names.size - MOST_MERGES_NAMED;
  return more > 0 ? prose`${shown} and ${more} more` : shown;
}

/** Says which of the job's stacks a commit after the run's changes, and no run has yet taken. */
export function laterCommitsNote(
  stacks: Stack[],
  timeline: Timeline,
  progressOf: (id: string) => Progress,
): Note[] {
  const untaken = stacks.flatMap(({ id }) => {
    const commits = timeline.later.filter(({ affected }) => affected.has(id));
    if (commits.length === 0) return [];
    const { outcome, applying } = progressOf(id).entry;
    const taken = timeline.positionOf((applying ?? outcome)?.commit) ?? 0;
    const left = commits.filter(({ sha }) => (timeline.positionOf(sha) as number) < taken);
    return left.length > 0 ? [{ id, left }] : [];
  });
  if (untaken.length === 0) return [];
  const merges = nameMerges(unique(untaken.flatMap(({ left }) => left)).toReversed());
  const text = prose`This run leaves later changes to ${codeList(untaken.map(({ id }) => id))} unapplied: ${merges}. The run for the branch's newest commit applies them. If that run was cancelled, re-run it.`;
  return [{ level: "warning", text }];
}
