import { type GitHub, GitHubError } from "../github/client.ts";
import { type PullRequest, readPull } from "../github/comments.ts";
import { readCommitPulls } from "../github/commits.ts";
import type { Masker } from "../masking/masker.ts";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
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
  /** A workflow listens for comments, so `/tfpr plan` can be offered. */
  hearsCommands?: boolean;
  /** The applies of commits that the plan lacks, and those that ended after it began. */
  appliesMissed?(stackIds: string[], plannedAt: string): Promise<StackApply[]>;
}

/** A plan whose comment has just been written. */
export interface NewPlan {
  /** As it was before that. */
  pull: PullRequest;
  key: string;
  stackIds: string[];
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

async function missedApplies(
  { github, output, appliesMissed }: FreshnessContext,
  plan: NewPlan,
): Promise<StackApply[]> {
  if (plan.stackIds.length === 0 || !appliesMissed) return [];
  try {
    return await withPulls(github, await appliesMissed(plan.stackIds, github.startedAt()));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const message = `An apply may have outdated this plan: ${error.message}`;
    output.annotate({ severity: "warning", message });
    return [];
  }
}

async function withPulls(github: GitHub, applies: StackApply[]): Promise<StackApply[]> {
  const commits = await readCommitPulls(github, unique(applies.map(({ commit }) => commit)));
  const pullOf = new Map(commits.map(({ sha, pulls }) => [sha, pulls[0]?.number]));
  return applies.map((apply) => ({ ...apply, pull: pullOf.get(apply.commit) }));
}
