import pLimit from "p-limit";
import type { PullRequest } from "../github/comments.ts";
import { unique } from "../model/collections.ts";
import type { CommitFacts, CommitStatus, MergedPull, OwnComment } from "../model/history.ts";
import { Evidence } from "../review/evidence.ts";
import { type BranchCommit, Timeline } from "./timeline.ts";

/**
 * GitHub can take tens of seconds to link a merge to its pull request. Until then it looks like a
 * direct push.
 */
const LINK_WAITS_SECONDS = [1, 2, 4, 8, 15, 15];
/** Each further read goes this many times as far back. */
const DEEPENING = 4;

export interface Recent {
  /** The run's commit and some of its first parents, with all that its push brought. */
  commits: BranchCommit[];
  pushed: number;
  later: BranchCommit[] | undefined;
}

/** What git and GitHub can tell of a branch. Commits come with no pull requests. */
export interface BranchSource {
  recent(): Promise<Recent>;
  /** At most `count` first parents of the run's commit, from position `from` on. */
  older(from: number, count: number): Promise<BranchCommit[]>;
  /** Asks again. Unset if the run's commit has left the branch. */
  later(): Promise<BranchCommit[] | undefined>;
  pulls(shas: string[]): Promise<CommitFacts[]>;
  comments(pulls: number[]): Promise<PullRequest[]>;
  /** Only a migration asks for these. */
  statuses(shas: string[]): Promise<CommitStatus[][]>;
  /** Returns whether the run goes on. */
  wait(seconds: number): Promise<boolean>;
}

/** A branch's commits, pull requests and reviews, each read once and only when it is needed. */
export class History {
  readonly timeline = new Timeline();
  readonly evidence = new Evidence();
  readonly source: BranchSource;
  readonly #approvals = new Map<number, PullRequest["approvals"]>();
  readonly #linked = new Set<BranchCommit>();
  /** Stacks ask at once, and each commit must be added once. */
  readonly #oneAtATime = pLimit(1);

  constructor(source: BranchSource) {
    this.source = source;
  }

  async open(): Promise<void> {
    const { commits, pushed, later } = await this.source.recent();
    this.timeline.addOlder(commits);
    this.timeline.pushed = pushed;
    this.timeline.setLater(later);
  }

  /** Reads further back until `isEnough`, or to the repository's first commit. */
  deepen(isEnough: () => boolean): Promise<void> {
    const { timeline } = this;
    return this.#oneAtATime(async () => {
      while (!timeline.isComplete && !isEnough()) {
        const known = timeline.commits.length;
        timeline.addOlder(await this.source.older(known, known * (DEEPENING - 1)));
      }
    });
  }

  /** Looks whether the branch has moved. */
  async lookAgain(): Promise<void> {
    this.timeline.setLater(await this.source.later());
  }

  addPulls(commits: BranchCommit[]): Promise<void> {
    return this.#link(unique(commits).filter((commit) => !this.#linked.has(commit)));
  }

  async #link(commits: BranchCommit[]): Promise<void> {
    if (commits.length === 0) return;
    const facts = await this.source.pulls(commits.map(({ sha }) => sha));
    for (const [index, commit] of commits.entries()) {
      commit.pulls = facts[index]?.pulls ?? [];
      this.#linked.add(commit);
    }
  }

  /** Reads the plan comments of the commits' pull requests. */
  async addReviews(commits: BranchCommit[]): Promise<void> {
    await this.addPulls(commits);
    const numbers = unique(commits.flatMap(({ pulls }) => pulls.map(({ number }) => number)));
    await this.readComments(numbers.filter((number) => !this.evidence.knows(number)));
  }

  async readComments(numbers: number[]): Promise<OwnComment[]> {
    const pulls = numbers.length > 0 ? await this.source.comments(numbers) : [];
    for (const { number, comments, approvedAt, approvals } of pulls) {
      this.evidence.add(number, comments, approvedAt);
      this.#approvals.set(number, approvals);
    }
    return pulls.flatMap(({ comments }) => comments);
  }

  /** Who had approved the pull requests when they were merged. Unset unless all have been read. */
  reviewersOf(pulls: MergedPull[]): string[] | undefined {
    const logins: string[] = [];
    for (const { number, mergedAt } of pulls) {
      const approvals = this.#approvals.get(number);
      if (!approvals) return undefined;
      const inTime = approvals.filter(({ at }) => Date.parse(at) <= Date.parse(mergedAt));
      logins.push(...inTime.map(({ by }) => by));
    }
    return unique(logins).sort();
  }

  /** Waits a while for GitHub to link those of the commits that were just pushed. */
  async awaitLinks(commits: BranchCommit[]): Promise<void> {
    const recent = this.timeline.pushedCommits.filter((commit) => commits.includes(commit));
    await this.addPulls(recent);
    for (const seconds of LINK_WAITS_SECONDS) {
      const unlinked = recent.filter((commit) => commit.pulls.length === 0);
      if (unlinked.length === 0 || !(await this.source.wait(seconds))) return;
      await this.#link(unlinked);
    }
  }
}
