import pLimit from "p-limit";
import type { RefStore, RefWrite, StoredRef, WriteResult } from "../../git/ref-store.ts";
import { UserError } from "../../model/errors.ts";
import { type Prose, prose } from "../../model/prose.ts";
import { anyEntryIn, decodeEntry, type Entry, encodeEntry, refOf } from "./entry.ts";

/** Keeps a push's command line short. */
const REFS_IN_A_PUSH = 500;
const ATTEMPTS = 4;

/** A stack's entry as it was read. */
export interface Reading {
  /** Unset when the stack has no ref. */
  version?: string;
  entry?: Entry;
  /** Why the entry cannot be read, and the way out. */
  damage?: Prose;
}

/** After a conflict, the ledger has been read again. */
export type Written = { version: string } | "conflict" | "denied";

interface Queued extends RefWrite {
  settle(result: WriteResult): void;
}

/** tfpr's memory: a ref for each stack, written by compare-and-swap. */
export class Ledger {
  readonly #store: RefStore;
  #refs = new Map<string, StoredRef>();
  readonly #queue: Queued[] = [];
  readonly #oneAtATime = pLimit(1);
  #isDenied = false;

  constructor(store: RefStore) {
    this.#store = store;
  }

  load(): Promise<void> {
    return this.#oneAtATime(async () => {
      this.#refs = await this.#store.readAll();
    });
  }

  stored(ref: string): StoredRef | undefined {
    return this.#refs.get(ref);
  }

  read(stackId: string): Reading {
    const ref = refOf(stackId);
    const stored = this.#refs.get(ref);
    if (!stored) return {};
    const { version, text } = stored;
    const entry = decodeEntry(text, stackId);
    if (typeof entry === "object") return { version, entry };
    const damage =
      entry === "newer"
        ? prose`A newer tfpr wrote this stack's entry in the ledger. Use that release in every workflow, and re-run the job.`
        : prose`This stack's entry in the ledger is damaged. Keep its history with ${`git fetch origin ${ref}:${ref}`}, remove it with ${`git push origin --delete ${ref}`}, and re-run the job. tfpr then goes by its statuses and comments.`;
    return { version, damage };
  }

  /** The commits of the outcomes that runs wrote themselves, of every stack. */
  ownOutcomes(): string[] {
    const outcomes = [...this.#refs.values()].flatMap(
      ({ text }) => anyEntryIn(text)?.outcome ?? [],
    );
    return outcomes.filter(({ copiedFrom }) => !copiedFrom).map(({ commit }) => commit);
  }

  /** Lands only on top of `parent`. A failure other than a denial is thrown. */
  write(entry: Entry, parent: string | undefined, message: string): Promise<Written> {
    return this.writeRef({ ref: refOf(entry.stack), parent, text: encodeEntry(entry), message });
  }

  /** Changes whatever entry the stack has by then. A damaged one stays as it is. */
  async update(
    stackId: string,
    change: (entry: Entry | undefined) => Entry,
    message: string,
  ): Promise<Written> {
    for (;;) {
      const { entry, version, damage } = this.read(stackId);
      if (damage) return "conflict";
      const written = await this.write(change(entry), version, message);
      if (written !== "conflict") return written;
    }
  }

  /** The ids of the stacks that have an entry that can be read. */
  stackIds(): string[] {
    return [...this.#refs.values()].flatMap(({ text }) => anyEntryIn(text)?.stack ?? []);
  }

  async writeRef(write: RefWrite): Promise<Written> {
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const result = await new Promise<WriteResult>((settle) => {
        this.#queue.push({ ...write, settle });
        this.#oneAtATime(() => this.#push());
      });
      if (typeof result === "object" && "failure" in result) throw result.failure;
      if (result !== "conflict") return result;
      // GitHub also turns a push down when the ref was only busy.
      if (this.#refs.get(write.ref)?.version !== write.parent) return result;
    }
    const error = new UserError(
      `tfpr could not write its ledger: GitHub kept ${write.ref} locked. Re-run the job.`,
    );
    error.isOutage = true;
    throw error;
  }

  /** Writes that became ready during the last push share this one. It never throws. */
  async #push(): Promise<void> {
    const batch = this.#queue.splice(0, REFS_IN_A_PUSH);
    if (batch.length === 0) return;
    const results = await this.#send(batch).catch((failure: Error) =>
      batch.map(() => ({ failure })),
    );
    for (const [index, { settle }] of batch.entries()) settle(results[index] as WriteResult);
  }

  async #send(batch: RefWrite[]): Promise<WriteResult[]> {
    if (this.#isDenied) return batch.map(() => "denied");
    const results = await this.#store.write(batch);
    this.#isDenied = results.includes("denied");
    for (const [index, { ref, text }] of batch.entries()) {
      const result = results[index];
      if (typeof result === "object" && "version" in result)
        this.#refs.set(ref, { ...result, text });
    }
    if (!results.includes("conflict")) return results;
    try {
      this.#refs = await this.#store.readAll();
      return results;
    } catch (error) {
      return results.map((result) =>
        result === "conflict" ? { failure: error as Error } : result,
      );
    }
  }
}
