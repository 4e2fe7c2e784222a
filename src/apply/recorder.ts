import { GitHubError } from "../github/errors.ts";
import { unique } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import type { CommitStatus } from "../model/history.ts";
import { type Note, prose } from "../model/prose.ts";
import type { Progress } from "./due.ts";
import type { ApplyRequest } from "./gates.ts";
import {
  type Aftermath,
  describeStep,
  type Entry,
  type Outcome,
  type Result,
  type StateFacts,
  type Step,
  withOutcome,
  withRefresh,
} from "./ledger/entry.ts";
import type { Ledger, Written } from "./ledger/ledger.ts";
import { statusFor } from "./ledger/statuses.ts";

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
export interface Ending extends Pick<Aftermath, "state" | "actionsLeft"> {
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
    const { commit, runUrl, approval } = this.#context.request;
    const pulls = unique(
      this.#progress.waiting.flatMap((one) => one.pulls.map(({ number }) => number)),
    );
    const named = pulls.length > 0 ? pulls.slice(0, MOST_PULLS) : undefined;
    return { commit, at: this.#context.now(), run: runUrl, pulls: named, approvedBy: approval?.by };
  }

  async #write(entry: Entry, message: string): Promise<Written> {
    const written = await this.#context.ledger.write(entry, this.#version, message);
    if (written === "denied") this.#context.warn(DENIED);
    if (typeof written === "object") this.#version = written.version;
    return written;
  }

  async #setStatus(result: Result | "applying", state?: StateFacts): Promise<void> {
    if (this.#context.request.mode === "refresh-only") return;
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

  /** Returns whether the apply may start. If nothing could be written, that is thrown: no other run would know of it. */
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
    const isRefresh = this.#context.request.mode === "refresh-only";
    const entry = isRefresh
      ? withRefresh(this.#entry, this.#step(), ending.state)
      : this.#withEnding(outcome, ending);
    const what = isRefresh ? `refresh-only: ${ending.result}` : ending.result;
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
    const waitingSince = this.#progress.reviewable.at(-1)?.sha;
    return withOutcome(this.#entry, outcome, { state, actionsLeft, waitingSince });
  }

  /** The other run's entry stays, since it may name a later commit. */
  async #markOverlap(own: Entry): Promise<"overlap"> {
    const { ledger } = this.#context;
    for (let written: Written = "conflict"; written === "conflict"; ) {
      const { entry = own, version, damage } = ledger.read(own.stack);
      if (damage) break;
      const isOnlyMarked =
        entry.applying?.at === this.#applying?.at &&
        entry.applying?.commit === this.#applying?.commit;
      this.#version = version;
      written = await this.#write(
        { ...(isOnlyMarked ? own : entry), overlapped: true },
        describeStep("due, after overlapping runs,", this.#step()),
      );
    }
    return "overlap";
  }
}
