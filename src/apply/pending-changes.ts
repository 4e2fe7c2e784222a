import { messageOf } from "../model/errors.ts";
import { type Note, prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import type { Unapplied } from "../pipeline/doubts/doubts.ts";
import { hasUnappliedChange } from "./due.ts";
import { type Entry, standsUnapplied } from "./ledger/entry.ts";
import type { Ledger } from "./ledger/ledger.ts";
import { nameMerges } from "./news.ts";
import type { ProgressReader } from "./progress-reader.ts";
import { hasWaitingList } from "./selection.ts";

const MOST_COMMITS_RECORDED = 20;

export interface PendingChangesSource {
  ledger: Ledger;
  reader: ProgressReader;
  /** Whether the stack is applied from the branch that `reader` reads. */
  isOnBranch(stack: Stack): boolean;
}

/** What a run that applies nothing can learn of its stacks' progress. A plan goes on without it. */
export class PendingChanges {
  readonly #source: PendingChangesSource;
  readonly #failure?: string;

  private constructor(source: PendingChangesSource, failure?: string) {
    this.#source = source;
    this.#failure = failure;
  }

  static async read(source: PendingChangesSource, stacks: Stack[]): Promise<PendingChanges> {
    const { ledger, reader, isOnBranch } = source;
    const here = stacks.filter(isOnBranch);
    try {
      if (here.length === 0) await ledger.load();
      else await reader.read(here.map(({ id }) => id));
      const listed = here.filter((stack) => hasWaitingList(stack, reader.of(stack.id)));
      await reader.readWaiting(listed.map(({ id }) => id));
      return new PendingChanges(source);
    } catch (error) {
      return new PendingChanges(source, messageOf(error));
    }
  }

  get notes(): Note[] {
    if (this.#failure === undefined) return [];
    const text = prose`tfpr cannot tell whether this includes merged changes that are not applied: ${this.#failure}`;
    return [{ level: "info", text }];
  }

  entryOf(stack: Stack): Entry | undefined {
    const { ledger, reader, isOnBranch } = this.#source;
    if (this.#failure === undefined && isOnBranch(stack)) return reader.of(stack.id).entry;
    return ledger.read(stack.id).entry;
  }

  /** In doubt, it has. */
  hasUnappliedChange(stack: Stack): boolean {
    const { reader, isOnBranch } = this.#source;
    if (this.#failure !== undefined) return true;
    if (isOnBranch(stack)) return hasUnappliedChange(reader.of(stack.id));
    const entry = this.entryOf(stack);
    return entry !== undefined && standsUnapplied(entry);
  }

  /** Where that is not known, nothing waits and the stack has been applied. */
  unappliedOf(stack: Stack): Unapplied {
    const { reader, isOnBranch } = this.#source;
    if (this.#failure !== undefined || !isOnBranch(stack))
      return { commits: [], isFirstContact: false };
    const { waiting, entry } = reader.of(stack.id);
    return { commits: waiting, isFirstContact: !entry.applied && !entry.unfinished };
  }

  /** The result, with what its plan holds of other people's merges. */
  addTo(stack: Stack, result: StackResult): StackResult {
    const { reader, isOnBranch } = this.#source;
    if (this.#failure !== undefined || !isOnBranch(stack)) return result;
    const progress = reader.of(stack.id);
    if (progress.damage) {
      const text = prose`The apply will fail. ${progress.damage}`;
      return { ...result, notes: [...result.notes, { level: "warning", text }] };
    }
    const merged = progress.waiting.filter(({ affected }) => affected.has(stack.id));
    const isShown =
      result.plan?.hasChanges && result.state !== "dormant" && hasWaitingList(stack, progress);
    if (merged.length === 0 || !isShown) return result;

    const text = prose`This plan includes ${nameMerges(merged.toReversed())}, merged and not applied.`;
    return {
      ...result,
      notes: [...result.notes, { level: "warning", text, isLeading: true }],
      unappliedCommits: merged.slice(0, MOST_COMMITS_RECORDED).map(({ sha }) => sha),
    };
  }
}
