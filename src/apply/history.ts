import { contextOf } from "../github/stack-status.ts";
import { append, unique } from "../model/collections.ts";
import type { CommitFacts, OwnComment } from "../model/history.ts";
import { Evidence } from "../review/evidence.ts";
import { noticesInComment } from "./ledger/comment-notices.ts";
import type { Notice } from "./ledger/notices.ts";
import { isStackStatus, noticeInStatus } from "./ledger/statuses.ts";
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

/** What git and GitHub can tell of a branch. Commits come with no statuses and no pull requests. */
export interface BranchSource {
  recent(): Promise<Recent>;
  /** At most `count` first parents of the run's commit, from position `from` on. */
  older(from: number, count: number): Promise<BranchCommit[]>;
  /**
   * Asks again. Gives the same list while the branch has not moved, and none if the commit left it.
   */
  later(): Promise<BranchCommit[] | undefined>;
  facts(shas: string[]): Promise<CommitFacts[]>;
  comments(
    pulls: number[],
  ): Promise<Array<{ number: number; comments: OwnComment[]; approvedAt?: string }>>;
  /** Returns whether the run goes on. */
  wait(seconds: number): Promise<boolean>;
}

/** A branch's commits, statuses and comments, each read once and only when it is needed. */
export class History {
  readonly timeline = new Timeline();
  readonly evidence = new Evidence();
  readonly #source: BranchSource;
  readonly #withFacts = new Set<string>();
  /** By context in lower case, since GitHub's are not case-sensitive; then by commit. */
  readonly #statuses = new Map<string, Map<string, Notice>>();
  readonly #comments = new Map<string, Notice[]>();
  /** For each stack, the pull requests that an apply comment has told of its outcome. */
  readonly #told = new Map<string, number[]>();
  #reading: Promise<unknown> = Promise.resolve();
  /** The position of the oldest commit that was seen to have a stack's status, or -1. */
  oldestStatus = -1;

  constructor(source: BranchSource) {
    this.#source = source;
  }

  async open(): Promise<void> {
    const { commits, pushed, later } = await this.#source.recent();
    this.#add(commits);
    this.timeline.pushed = pushed;
    this.timeline.setLater(later);
  }

  #add(commits: BranchCommit[]): void {
    this.timeline.addOlder(commits);
    this.timeline.isComplete = commits.at(-1)?.parent === undefined;
  }

  /** Reads further back until `isEnough`, or to the repository's first commit. */
  deepen(isEnough: () => boolean): Promise<void> {
    const { timeline } = this;
    const read = async (): Promise<void> => {
      while (!timeline.isComplete && !isEnough()) {
        const known = timeline.commits.length;
        this.#add(await this.#source.older(known, known * (DEEPENING - 1)));
      }
    };
    // Stacks ask at once, and each commit must be added once.
    const reading = this.#reading.then(read);
    this.#reading = reading.catch(() => {});
    return reading;
  }

  /** Looks whether the branch has moved, and for what has been told of the stack since. */
  async lookAgain(stackId: string): Promise<void> {
    const { timeline } = this;
    const later = await this.#source.later();
    const hasMoved = later !== timeline.later;
    if (hasMoved) timeline.setLater(later);
    if (hasMoved || timeline.laterTouching(stackId).length > 0)
      await this.#readFacts(timeline.later);
  }

  /** Gives the commits their statuses and pull requests. */
  addFacts(commits: BranchCommit[]): Promise<void> {
    return this.#readFacts(commits.filter(({ sha }) => !this.#withFacts.has(sha)));
  }

  async #readFacts(commits: BranchCommit[]): Promise<void> {
    if (commits.length === 0) return;
    const facts = await this.#source.facts(commits.map(({ sha }) => sha));
    for (const [index, commit] of commits.entries()) {
      Object.assign(commit, facts[index]);
      this.#withFacts.add(commit.sha);
      for (const status of commit.statuses.filter(isStackStatus)) {
        const context = status.context.toLowerCase();
        const byCommit = this.#statuses.get(context) ?? new Map<string, Notice>();
        this.#statuses.set(context, byCommit.set(commit.sha, noticeInStatus(commit.sha, status)));
        this.oldestStatus = Math.max(this.oldestStatus, this.timeline.positionOf(commit.sha) ?? -1);
      }
    }
  }

  /** Reads the comments of the commits' pull requests. */
  async addComments(commits: BranchCommit[]): Promise<void> {
    await this.addFacts(commits);
    const numbers = unique(
      commits.flatMap(({ pulls }) => pulls.map(({ number }) => number)),
    ).filter((number) => !this.evidence.knows(number));
    if (numbers.length === 0) return;
    for (const { number, comments, approvedAt } of await this.#source.comments(numbers)) {
      this.evidence.add(number, comments, approvedAt);
      for (const [id, notice] of this.evidence
        .applyCommentsOf(number)
        .flatMap((one) => [...noticesInComment(one)])) {
        append(this.#told, id, number);
        // What a run did at a commit that has left the branch settles nothing.
        const commit = this.#resolve(notice.commit);
        if (commit) append(this.#comments, id, { ...notice, commit });
      }
    }
  }

  #resolve(prefix: string): string | undefined {
    if (prefix === "") return undefined;
    const { later, commits } = this.timeline;
    const isIt = ({ sha }: BranchCommit): boolean => sha.startsWith(prefix);
    return (later.find(isIt) ?? commits.find(isIt))?.sha;
  }

  /** Whether a plan or an apply comment on the commit's pull request shows the stack. */
  hasShown(commit: BranchCommit, stackId: string): boolean {
    const told = this.#told.get(stackId) ?? [];
    return (
      this.evidence.mentions(commit, stackId) ||
      commit.pulls.some(({ number }) => told.includes(number))
    );
  }

  /** What the statuses and comments read so far say of the stack. */
  noticesOf(stackId: string): Notice[] {
    const statuses = this.#statuses.get(contextOf(stackId).toLowerCase())?.values() ?? [];
    const notices = [...statuses, ...(this.#comments.get(stackId) ?? [])];
    return notices.filter(({ commit }) => this.timeline.positionOf(commit) !== undefined);
  }

  /** Waits a while for GitHub to link those of the commits that were just pushed. */
  async awaitLinks(commits: BranchCommit[]): Promise<void> {
    const { pushed, positionOf } = this.timeline;
    const recent = unique(commits).filter(({ sha }) => (positionOf(sha) as number) < pushed);
    for (const seconds of LINK_WAITS_SECONDS) {
      const unlinked = recent.filter((commit) => commit.pulls.length === 0);
      if (unlinked.length === 0 || !(await this.#source.wait(seconds))) return;
      const facts = await this.#source.facts(unlinked.map(({ sha }) => sha));
      // Only the links: by now this run may have written statuses of its own.
      for (const [index, commit] of unlinked.entries()) commit.pulls = facts[index]?.pulls ?? [];
    }
  }
}
