import { GitHubError } from "../github/errors.ts";
import { unique } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import type { CommitStatus } from "../model/history.ts";
import { type Note, prose } from "../model/prose.ts";
import type { Progress } from "./due.ts";
import { type ApplyRequest, partialKindOf } from "./gates.ts";
import {
  appliedCodeCommit,
  describeStep,
  dueAsReader,
  type Entry,
  type Outcome,
  type OutcomeDetails,
  type Result,
  type StateFacts,
  type Step,
  withOutcome,
  withPartialApply,
} from "./ledger/entry.ts";
import type { Ledger, Written } from "./ledger/ledger.ts";
import { statusAfterFailedHook, statusFor } from "./ledger/statuses.ts";

export interface RecorderContext {
  request: ApplyRequest;
  ledger: Ledger;
  /** On the run's commit. */
  setStatus(status: CommitStatus): Promise<void>;
  /** GitHub's time, which the statuses have too. */
  now(): string;
  /** The same warning is given once. */
  warn(message: string): void;
}

/** How a stack fared. */
export interface Ending extends Pick<OutcomeDetails, "state" | "actionsLeft"> {
  result: Result;
  code?: string;
}

const MOST_PULLS = 20;
const DENIED =
  "tfpr may not write its ledger, and remembers applies only by commit statuses and comments. GitHub deletes statuses after 90 days or fewer. Add `contents: write` to the workflow's `permissions`.";

export const OVERLAP_NOTE: Note = {
  level: "warning",
  text: prose`Another run took this stack during the apply, so it stays due: a re-run or the next merge plans it again. Give all runs that apply one \`concurrency\` group.`,
};

/** Writes what one run does to one stack into the ledger, and into a status for people. */
export class Recorder {
  readonly #context: RecorderContext;
  readonly #progress: Progress;
  /** The version that the next write must land on. */
  #version?: string;
  #applying?: Step;

  constructor(context: RecorderContext, progress: Progress) {
    this.#context = context;
    this.#progress = progress;
    this.#version = progress.version;
  }

  get #entry(): Entry {
    return { ...this.#progress.entry, branch: this.#context.request.branch ?? "" };
  }

  #step(): Step {
    const { commit, runUrl, approval, actor } = this.#context.request;
    const pulls = unique(
      this.#progress.waiting.flatMap((one) => one.pulls.map(({ number }) => number)),
    );
    const named = pulls.length > 0 ? pulls.slice(0, MOST_PULLS) : undefined;
    return {
      commit,
      at: this.#context.now(),
      run: runUrl,
      pulls: named,
      ...(approval ? { approvedBy: actor } : { startedBy: actor }),
    };
  }

  async #write(entry: Entry, message: string): Promise<Written> {
    const written = await this.#context.ledger.write(entry, this.#version, message);
    if (written === "denied") this.#context.warn(DENIED);
    if (typeof written === "object") this.#version = written.version;
    return written;
  }

  async #setStatus(result: Result | "applying", state?: StateFacts): Promise<void> {
    if (partialKindOf(this.#context.request)) return;
    await this.#context.setStatus(
      statusFor(this.#entry.stack, result, state?.hasResources === false),
    );
  }

  #warnOf(error: unknown): void {
    this.#context.warn(messageOf(error));
  }

  /** A hold is no outcome. It is noted only so that people can see it. */
  async held(by: string): Promise<void> {
    const entry = this.#entry;
    if (entry.applying || entry.held?.by === by) return;
    const held = { ...this.#step(), by };
    await this.#write({ ...entry, held }, describeStep(`held for ${by}`, held)).catch((error) =>
      this.#warnOf(error),
    );
  }

  /**
   * Returns whether the apply may start. If nothing could be written, that is thrown: no other run
   * would know of it.
   */
  async applying(): Promise<boolean> {
    const applying = this.#step();
    const written = await this.#write(
      { ...this.#entry, applying },
      describeStep("applying", applying),
    );
    if (written === "conflict") return false;
    this.#applying = applying;
    await this.#setStatus("applying").catch((error: unknown) => {
      if (written === "denied" || (error instanceof GitHubError && error.forbidden)) throw error;
      this.#warnOf(error);
    });
    return true;
  }

  /** The stack's result stands whether or not GitHub takes it. */
  async ended(ending: Ending): Promise<"recorded" | "conflict" | "overlap"> {
    const outcome = { ...this.#step(), result: ending.result, code: ending.code };
    const partial = partialKindOf(this.#context.request);
    const entry = partial
      ? withPartialApply(this.#entry, partial, this.#step(), ending.state)
      : this.#withEnding(outcome, ending);
    const what = partial ? `${partial} only: ${ending.result}` : ending.result;
    try {
      const written = await this.#write(entry, describeStep(what, outcome));
      if (written === "conflict" && !this.#applying) return "conflict";
      if (written === "conflict") return await this.#markOverlap(entry);
    } catch (error) {
      this.#warnOf(error);
    }
    await this.#setStatus(ending.result, ending.state).catch((error) => this.#warnOf(error));
    return "recorded";
  }

  #withEnding(outcome: Outcome, { state, actionsLeft }: Ending): Entry {
    const { entry, waiting, reviewable, hasLeftBranch } = this.#progress;
    const waitingSince = reviewable.at(-1)?.sha;
    const sameCodeAs = hasLeftBranch ? undefined : (waiting[0]?.sha ?? appliedCodeCommit(entry));
    return withOutcome(this.#entry, outcome, { state, actionsLeft, waitingSince, sameCodeAs });
  }

  /** The other run's entry stays, since it may name a later commit. */
  async #markOverlap(own: Entry): Promise<"overlap"> {
    const isMine = ({ applying }: Entry): boolean =>
      applying?.at === this.#applying?.at && applying?.commit === this.#applying?.commit;
    // An entry that still has this run's `applying` was only marked, so the outcome is this run's.
    const marked = (entry = own): Entry => ({
      ...(isMine(entry) ? { ...own, ...dueAsReader(entry) } : entry),
      overlapped: true,
    });
    await this.#context.ledger.update(
      own.stack,
      marked,
      describeStep("due, after overlapping runs,", this.#step()),
    );
    return "overlap";
  }

  get owesHooks(): boolean {
    return this.#progress.entry.hookFailed === true;
  }

  /** The apply stands. Later stacks wait until a hook has passed. */
  async hookFailed(): Promise<void> {
    const { stack } = this.#entry;
    const marked = (entry = this.#entry): Entry => ({ ...entry, hookFailed: true });
    const message = describeStep("after-apply failed", this.#step());
    try {
      const written = await this.#context.ledger.update(stack, marked, message);
      if (written === "denied") await this.#context.setStatus(statusAfterFailedHook(stack));
    } catch (error) {
      this.#warnOf(error);
    }
  }
}
