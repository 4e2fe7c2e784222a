import { type GitHub, GitHubError } from "../github/client.ts";
import { type PullRequest, readPull } from "../github/comments.ts";
import { readBranchStatuses, readCommitPulls } from "../github/commits.ts";
import { contextOf } from "../github/stack-status.ts";
import type { Masker } from "../masking/masker.ts";
import { unique } from "../model/collections.ts";
import type { CommitStatus } from "../model/history.ts";
import type { Output } from "../output/output.ts";
import { planComments } from "../review/marker.ts";
import {
  entriesOn,
  entryFor,
  outOfDateComments,
  type StackApply,
  writeOutOfDateComment,
} from "./out-of-date-comment.ts";

export interface FreshnessContext {
  github: GitHub;
  masker: Masker;
  output: Pick<Output, "annotate">;
}

/** A plan whose comment has just been written. */
export interface NewPlan {
  /** As it was before that. */
  pull: PullRequest;
  key: string;
  stackIds: string[];
  baseBranch: string;
  /** The commit of the base branch that the plan included. */
  base: string;
  isRerun: boolean;
}

/** When the apply that a commit's statuses tell of changed the stack, if it did. */
export function changedAt(statuses: CommitStatus[], stackId: string): number | undefined {
  const wanted = contextOf(stackId).toLowerCase();
  const status = statuses.find(({ context }) => context.toLowerCase() === wanted);
  if (!status?.createdAt || !/^(Applied|Destroyed|Apply failed)/.test(status.description)) return;
  return Date.parse(status.createdAt);
}

/**
 * Takes the job's stacks out of the out-of-date comment, unless the new plan is out of date too.
 * Returns whether it is. A failure is a warning.
 */
export async function refreshOutOfDate(context: FreshnessContext, plan: NewPlan): Promise<boolean> {
  const { github, output } = context;
  const missed = await missedApplies(context, plan);
  if (missed.length === 0 && outOfDateComments(plan.pull).length === 0) return false;
  try {
    const pull = await readPull(github, plan.pull.number);
    const own = planComments(pull.comments, plan.key);
    const ofOtherJobs = entriesOn(pull).filter(
      ({ commentId }) => !own.some(({ id }) => id === commentId),
    );
    const renewed = own.flatMap((comment) => missed.map((apply) => entryFor(comment, apply)));
    await writeOutOfDateComment(context, pull, [...ofOtherJobs, ...renewed]);
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    const message = `The comment on out-of-date plans is not updated: ${error.message}`;
    output.annotate({ severity: "warning", message });
  }
  return missed.length > 0;
}

/** Oldest first: the applies of commits that the plan lacks, and those that ended while it ran. */
async function missedApplies(
  { github, output }: FreshnessContext,
  plan: NewPlan,
): Promise<StackApply[]> {
  if (plan.stackIds.length === 0) return [];
  try {
    const commits = await readBranchStatuses(github, plan.baseBranch);
    const baseIndex = commits.findIndex(({ sha }) => sha === plan.base);
    const startedAt = Date.parse(github.startedAt());
    const missed = commits.flatMap(({ sha, statuses }, index) => {
      const isInPlan = baseIndex !== -1 && index >= baseIndex;
      const isMissed = (stackId: string): boolean => {
        const time = changedAt(statuses, stackId);
        return time !== undefined && (!isInPlan || time > startedAt);
      };
      return plan.stackIds.filter(isMissed).map((stackId) => ({ stackId, commit: sha }));
    });
    const earlier = baseIndex === -1 ? stillStanding(plan) : [];
    return [...earlier, ...(await withPulls(github, missed.reverse()))];
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    // Setting the status warns of a missing permission.
    if (!error.forbidden) {
      const message = `An apply may have outdated this plan: ${error.message}`;
      output.annotate({ severity: "warning", message });
    }
    return stillStanding(plan);
  }
}

/** Where the statuses cannot tell: a re-run has the old merge commit, and so cures nothing. */
function stillStanding({ pull, key, stackIds, isRerun }: NewPlan): StackApply[] {
  if (!isRerun) return [];
  const own = planComments(pull.comments, key).map(({ id }) => id);
  return entriesOn(pull).filter(
    ({ commentId, stackId }) => own.includes(commentId) && stackIds.includes(stackId),
  );
}

async function withPulls(github: GitHub, applies: StackApply[]): Promise<StackApply[]> {
  const commits = await readCommitPulls(github, unique(applies.map(({ commit }) => commit)));
  const pullOf = new Map(commits.map(({ sha, pulls }) => [sha, pulls[0]?.number]));
  return applies.map((apply) => ({ ...apply, pull: pullOf.get(apply.commit) }));
}
