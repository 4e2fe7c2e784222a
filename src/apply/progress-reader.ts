import { unique } from "../model/collections.ts";
import { type Progress, progressOf, type Reach } from "./due.ts";
import type { History } from "./history.ts";
import {
  type Checkpoint,
  checkedThrough,
  decodeCheckpoint,
  encodeCheckpoint,
  type Mark,
  markOf,
} from "./ledger/checkpoint.ts";
import {
  appliedCodeCommit,
  describeStep,
  type Entry,
  newEntry,
  standsUnapplied,
} from "./ledger/entry.ts";
import type { Ledger, Reading } from "./ledger/ledger.ts";
import { withNotices } from "./ledger/notices.ts";
import type { BranchCommit, Timeline } from "./timeline.ts";

const COMMITS_IN_A_QUERY = 100;
const PULLS_IN_A_QUERY = 25;
/** With no entry to go by, tfpr's time is taken to start after so many commits with no status. */
const LONGEST_SILENCE = 1000;
/** A walk longer than this moves the checkpoint up. */
const LONGEST_WALK = 30;

export interface BranchRef {
  branch: string;
  checkpointRef: string;
  /** An earlier attempt may have commented on the run's own pull requests. */
  isRerun: boolean;
}

/**
 * Works out each stack's progress from the ledger, and from what runs told people but not the
 * ledger.
 */
export class ProgressReader {
  readonly history: History;
  readonly #ledger: Ledger;
  readonly #run: BranchRef;
  /** Each stack's entry as this run decides by it. */
  readonly #readings = new Map<string, Reading>();
  #checkpoint?: Checkpoint;
  #checkpointVersion?: string;
  /** So many of the newest commits have had their statuses read. */
  #searched = 0;
  #ownOutcomes: string[] = [];
  /** The position of the oldest of them that has been read, or -1. */
  #oldestEntry = -1;
  #opened?: Promise<void>;

  constructor(history: History, ledger: Ledger, run: BranchRef) {
    this.history = history;
    this.#ledger = ledger;
    this.#run = run;
  }

  get #timeline(): Timeline {
    return this.history.timeline;
  }

  async #open(): Promise<void> {
    // In this order, so that the branch as it is read holds every commit that the ledger names.
    await this.#ledger.load();
    await this.history.open();
    this.#ownOutcomes = this.#ledger.ownOutcomes();
    const stored = this.#ledger.stored(this.#run.checkpointRef);
    this.#checkpoint = stored && decodeCheckpoint(stored.text);
    this.#checkpointVersion = stored?.version;
  }

  /** Reads enough to tell whether the stacks are due. `of` then answers for them. */
  async read(stackIds: string[]): Promise<void> {
    this.#opened ??= this.#open();
    await this.#opened;
    const ids = stackIds.filter((id) => !this.#readings.has(id));
    for (const id of ids) this.#readings.set(id, this.#ledger.read(id));
    await this.#readHistory(ids);
  }

  async #readHistory(ids: string[]): Promise<void> {
    const recorded = ids.filter(
      (id) => this.#stored(id).outcome || this.#checkedThrough(this.#stored(id)),
    );
    await this.history.deepen(() =>
      recorded.every((id) => this.#endOf(this.#stored(id)) !== undefined),
    );
    await this.#readStatuses(ids);
    await this.#readComments(ids);
  }

  /** Reads back to the oldest commit that each stack waits with. */
  async readWaiting(stackIds: string[]): Promise<void> {
    const oldest = stackIds.flatMap((id) => {
      const { waitingSince = [], upstreamCommits = [] } = this.of(id).entry;
      return [waitingSince, upstreamCommits].flat();
    });
    await this.history.deepen(() =>
      oldest.every((sha) => this.#timeline.positionOf(sha) !== undefined),
    );
    await this.history.addFacts(unique(stackIds.flatMap((id) => this.of(id).reviewable)));
  }

  /** Takes note of an entry that this run wrote, or would have if it might. */
  adopt(entry: Entry, version: string | undefined): void {
    this.#readings.set(entry.stack, { entry, version });
  }

  /** After a write that met a conflict. */
  async readAgain(stackId: string): Promise<void> {
    const reading = this.#ledger.read(stackId);
    // The branch is read after the ledger here too.
    await this.history.lookAgain(stackId);
    this.#readings.set(stackId, reading);
    await this.#readHistory([stackId]);
  }

  has(stackId: string): boolean {
    return this.#readings.has(stackId);
  }

  of(stackId: string): Progress {
    const { version, damage } = this.#readings.get(stackId) ?? {};
    const entry = this.#entryOf(stackId);
    return { ...progressOf(this.#timeline, entry, this.#reachOf(entry)), version, damage };
  }

  #stored(stackId: string): Entry {
    return this.#readings.get(stackId)?.entry ?? newEntry(stackId, this.#run.branch);
  }

  #entryOf(stackId: string): Entry {
    const stored = this.#stored(stackId);
    const entry = withNotices(stored, this.history.noticesOf(stackId), this.#timeline.positionOf);
    if (entry === stored || !standsUnapplied(entry) || entry.waitingSince) return entry;
    // A notice does not say which commits it left waiting.
    const { isKnown } = this.#reachOf({ ...entry, outcome: stored.outcome });
    const oldest = this.#sinceLastApply(stored, entry).findLast(
      (commit) => commit.affected.has(stackId) && isKnown(commit),
    );
    return { ...entry, waitingSince: oldest?.sha };
  }

  /** The commits that touch the stack and that neither the ledger nor a notice shows applied. */
  #sinceLastApply(stored: Entry, entry: Entry): BranchCommit[] {
    const unknownEnd = stored.outcome ? this.#timeline.pushed : this.#searched;
    const end = this.#endOf(stored) ?? unknownEnd;
    return this.#timeline.touching(
      entry.stack,
      Math.min(end, this.#timeline.positionOf(entry.applied?.commit) ?? end),
    );
  }

  #checkedThrough({ stack, outcome }: Entry): string | undefined {
    return checkedThrough(this.#checkpoint, stack, outcome?.commit);
  }

  /** The position from which on nothing is unreported, if the commits read so far show it. */
  #endOf(entry: Entry): number | undefined {
    const { positionOf } = this.#timeline;
    return (
      positionOf(this.#checkedThrough(entry)) ??
      positionOf(entry.outcome?.commit) ??
      positionOf(appliedCodeCommit(entry))
    );
  }

  #reachOf(entry: Entry): Reach {
    const { stack, outcome } = entry;
    const { positionOf, pushed } = this.#timeline;
    const end = this.#endOf(entry);
    const isChecked = positionOf(this.#checkedThrough(entry)) !== undefined;
    if (isChecked || (outcome && outcome.copiedFrom !== "comment"))
      return { end, isKnown: () => true };

    // Where statuses may have expired, only a plan comment with no apply comment shows a dropped
    // run.
    const remembered = Math.max(this.history.oldestStatus, this.#oldestEntry, pushed - 1);
    const isKnown = (commit: BranchCommit): boolean =>
      (positionOf(commit.sha) as number) <= remembered || this.history.hasShown(commit, stack);
    return { end: outcome ? end : this.#searched, isKnown };
  }

  /** How many of the newest commits can have a status that matters to the stack. */
  #statusDepth(stackId: string): number {
    const stored = this.#stored(stackId);
    const end = this.#endOf(stored);
    if (end !== undefined) return end + 1;
    if (stored.outcome) return COMMITS_IN_A_QUERY;
    const applied = this.#timeline.positionOf(this.#entryOf(stackId).applied?.commit);
    return applied === undefined ? Number.POSITIVE_INFINITY : applied + 1;
  }

  async #readStatuses(stackIds: string[]): Promise<void> {
    const { history } = this;
    const { commits, later, pushed, positionOf } = this.#timeline;
    for (let unsettled = stackIds; ; ) {
      const depths = unsettled.map((id) => this.#statusDepth(id));
      const wanted = Math.min(Math.max(pushed, ...depths), this.#searched + COMMITS_IN_A_QUERY);
      await history.deepen(() => commits.length >= wanted);
      await history.addFacts([...later, ...commits.slice(this.#searched, wanted)]);
      this.#searched = Math.max(this.#searched, Math.min(wanted, commits.length));
      this.#oldestEntry = this.#ownOutcomes.reduce(
        (oldest, sha) => Math.max(oldest, positionOf(sha) ?? -1),
        -1,
      );

      unsettled = unsettled.filter((id) => this.#statusDepth(id) > this.#searched);
      const isAtStart = this.#timeline.isComplete && this.#searched === commits.length;
      const silence = this.#searched - Math.max(history.oldestStatus, this.#oldestEntry);
      if (unsettled.length === 0 || isAtStart || silence > LONGEST_SILENCE) return;
    }
  }

  /** Newest first, until each stack is settled or the pull requests are from before tfpr's time. */
  async #readComments(stackIds: string[]): Promise<void> {
    const { history } = this;
    const { evidence } = history;
    const positionOf = ({ sha }: BranchCommit): number => this.#timeline.positionOf(sha) as number;
    const newest = this.#run.isRerun ? 0 : this.#timeline.pushed;
    const open = (): BranchCommit[] =>
      unique(stackIds.flatMap((id) => this.#sinceLastApply(this.#stored(id), this.#entryOf(id))))
        .filter((commit) => positionOf(commit) >= newest)
        .sort((one, other) => positionOf(one) - positionOf(other));

    await history.addFacts(open());
    for (;;) {
      const unread = open().filter(({ pulls }) =>
        pulls.some(({ number }) => !evidence.knows(number)),
      );
      const batch = unread.slice(0, PULLS_IN_A_QUERY);
      const oldest = batch.at(-1);
      if (!oldest) return;
      await history.addComments(batch);
      const isBeforeTfpr =
        positionOf(oldest) > history.oldestStatus &&
        !batch.some((commit) => evidence.hasComment(commit));
      if (isBeforeTfpr) return;
    }
  }

  /**
   * Copies newer notices into the ledger, and moves the checkpoint up, in one push. The next run
   * does again what does not land, so a failure here is no failure of this run.
   */
  async remember(allStackIds: string[]): Promise<void> {
    if (this.#timeline.isAbandoned) return;
    const progress = new Map([...this.#readings.keys()].map((id) => [id, this.of(id)]));
    const copies = [...progress].map(([id, one]) => this.#copyIn(id, one));
    await Promise.allSettled([...copies, this.#moveCheckpoint(allStackIds, progress)]);
  }

  async #copyIn(
    stackId: string,
    { entry, version, damage, hasLeftBranch }: Progress,
  ): Promise<void> {
    const latest = entry.applying ?? entry.outcome;
    const stored = this.#stored(stackId);
    if (damage || hasLeftBranch || !latest || latest === (stored.applying ?? stored.outcome))
      return;
    const what = entry.applying ? "applying" : entry.outcome?.result;
    const message = `${describeStep(what ?? "", latest)}, copied from a status or a comment`;
    const written = await this.#ledger.write(entry, version, message);
    if (typeof written === "object") this.adopt(entry, written.version);
  }

  async #moveCheckpoint(allStackIds: string[], progress: Map<string, Progress>): Promise<void> {
    const { commits, positionOf } = this.#timeline;
    const [head] = commits;
    const previous = this.#checkpoint;
    if (!head || this.#timeline.isLater(previous?.commit)) return;

    const marks = new Map(allStackIds.map((id) => [id, markOf(previous, id)]));
    let isWorthAPush = false;
    for (const [id, one] of progress) {
      const mark = newMark(one, head);
      if (!mark || one.isSuperseded) continue;
      const walked = this.#endOf(one.entry) ?? Number.POSITIVE_INFINITY;
      isWorthAPush ||=
        walked - (positionOf(mark.through) ?? walked) > LONGEST_WALK ||
        walked === Number.POSITIVE_INFINITY;
      marks.set(id, mark);
    }
    if (!isWorthAPush) return;
    await this.#ledger.writeRef({
      ref: this.#run.checkpointRef,
      parent: this.#checkpointVersion,
      text: encodeCheckpoint({ commit: head.sha, marks }),
      message: `checked through ${head.sha.slice(0, 7)}`,
    });
  }
}

function newMark(
  { entry, unreported, hasLeftBranch, damage }: Progress,
  head: BranchCommit,
): Mark | undefined {
  if (hasLeftBranch || damage) return undefined;
  const oldest = unreported.at(-1);
  const through = oldest ? oldest.parent : head.sha;
  return through === undefined ? undefined : { outcome: entry.outcome?.commit, through };
}
