import type { Commit, MergedPull, OwnComment } from "../model/history.ts";
import { type Prose, prose } from "../model/prose.ts";
import { isApplyComment, planComments, recordIn } from "./marker.ts";
import type { PlanRecord, StackRecord } from "./record.ts";

export interface Review {
  pull: number;
  base: string;
  stack: StackRecord;
}

/** The plan comments of merged pull requests, and what they prove. */
export class Evidence {
  readonly #comments = new Map<number, Array<OwnComment & { record?: PlanRecord }>>();
  readonly #told = new Set<number>();

  add(pull: number, comments: OwnComment[]): void {
    if (comments.some(isApplyComment)) this.#told.add(pull);
    const newestFirst = planComments(comments).toSorted((one, other) =>
      other.writtenAt.localeCompare(one.writtenAt),
    );
    this.#comments.set(
      pull,
      newestFirst.map((comment) => ({ ...comment, body: "", record: recordIn(comment) })),
    );
  }

  knows(pull: number): boolean {
    return this.#comments.has(pull);
  }

  hasApplyComment(commit: Commit): boolean {
    return commit.pulls.some((pull) => this.#told.has(pull.number));
  }

  mentions(commit: Commit, stackId: string): boolean {
    const comments = commit.pulls.flatMap((pull) => this.#comments.get(pull.number) ?? []);
    return comments.some(({ record }) => record?.stacks.some(({ id }) => id === stackId));
  }

  hasPlanComment(commit: Commit): boolean {
    return commit.pulls.some((pull) => this.#comments.get(pull.number)?.length);
  }

  /**
   * The reviews that stand behind the pending commits of a stack, or why one of those commits has none.
   * `pending` is part of `history`; both are newest first.
   */
  reviewsOf(
    stackId: string,
    pending: Commit[],
    history: Commit[],
  ): { reviews: Review[] } | { fault: Prose } {
    const positions = new Map(history.map((commit, position) => [commit.sha, position]));
    const reviews = new Map<number, Review>();
    let plannedOnTopOf = Number.POSITIVE_INFINITY;
    for (const commit of pending) {
      // A later pull request's plan included this commit, and its record replaces this commit's.
      if ((positions.get(commit.sha) ?? 0) >= plannedOnTopOf) break;
      const found = commit.pulls.map((pull) => this.#reviewIn(pull, stackId));
      const review = found.find((candidate) => "stack" in candidate);
      if (!review)
        return found.find((candidate) => "fault" in candidate) ?? { fault: directPush(commit) };
      reviews.set(review.pull, review);
      plannedOnTopOf = Math.min(plannedOnTopOf, positions.get(review.base) ?? plannedOnTopOf);
    }
    return reviews.size > 0
      ? { reviews: [...reviews.values()] }
      : { fault: prose`No merged pull request showed these changes.` };
  }

  #reviewIn({ number, headSha, mergedAt }: MergedPull, stackId: string): Review | { fault: Prose } {
    const comments = this.#comments.get(number) ?? [];
    const candidates = comments.flatMap(
      ({ record, editedByOther, writtenAt }): Array<Review | { fault: Prose }> => {
        const stack = record?.stacks.find(({ id }) => id === stackId);
        if (!record || !stack) return [];
        if (editedByOther)
          return [{ fault: prose`Somebody else edited the plan comment of #${number}.` }];
        if (writtenAt > mergedAt)
          return [{ fault: prose`The plan comment of #${number} was written after the merge.` }];
        if (record.head !== headSha) {
          return [
            {
              fault: prose`#${number} was last planned at ${record.head.slice(0, 7)}, but merged at ${headSha.slice(0, 7)}.`,
            },
          ];
        }
        return [{ pull: number, base: record.base, stack }];
      },
    );
    const newest = candidates.find((candidate) => "stack" in candidate);
    if (newest)
      return newest.stack.passed
        ? newest
        : { fault: prose`The checks or the plan of #${number} had failed.` };
    if (candidates[0]) return candidates[0];
    if (comments.some(({ record }) => !record)) {
      return {
        fault: prose`The record in the plan comment of #${number} is damaged, or from a newer tfpr.`,
      };
    }
    return {
      fault: prose`#${number} has no plan comment for this stack that was written with this job's token.`,
    };
  }
}

function directPush(commit: Commit): Prose {
  return prose`Commit ${commit.sha.slice(0, 7)} changes this stack, but was pushed directly, with no pull request.`;
}
