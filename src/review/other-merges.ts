import type { Masker } from "../masking/masker.ts";
import { cached } from "../model/collections.ts";
import type { Plan, ResourceChange } from "../model/plan.ts";
import { isNoise } from "../plan/drift.ts";
import { changedLeaves } from "../plan/leaves.ts";
import { creates, type NamedLeaf } from "./effects.ts";
import type { StackRecord } from "./record.ts";
import { isUnchanged, RecordedChange } from "./recorded-change.ts";
import type { ReviewedChange } from "./reviewed.ts";
import { ByName, isChecked } from "./sides.ts";

/** What the ledger knows of the time between a stack's reviews and this plan. */
export interface SinceReview {
  /**
   * The records of the merges that were applied to the stack after the oldest of the reviews was
   * planned, oldest first. A merge that was in the review's base, but not yet applied, is one.
   */
  appliedSince: StackRecord[];
  /** A commit with no review changed the stack in that time too, as a direct push does. */
  hasUnreviewed?: boolean;
  /** The state's lineage and serial are those that the ledger's last apply left. */
  stateIsLedgers: boolean;
}

/** Tells what other merges did since the review from what nobody reviewed. */
export class OtherMerges {
  readonly changes: ReviewedChange[];
  readonly #byAddress: ByName<ReviewedChange>;
  readonly #versions = new Map<ReviewedChange, RecordedChange>();
  readonly #drift: Map<string, ResourceChange>;
  readonly #stateIsLedgers: boolean;
  readonly #masker: Masker;

  constructor(plan: Plan, history: SinceReview | undefined, masker: Masker) {
    this.changes = (history?.appliedSince ?? []).flatMap((record) => record.changes ?? []);
    this.#byAddress = new ByName(this.changes, ({ address }) => address, masker);
    this.#drift = new Map(plan.drift.map((drift) => [drift.address, drift]));
    this.#stateIsLedgers = history?.stateIsLedgers ?? false;
    this.#masker = masker;
  }

  /** Oldest first. */
  at(address: string): ReviewedChange[] {
    return this.#byAddress.get(address).filter(({ deposed }) => !deposed);
  }

  created(address: string): boolean {
    return this.at(address).some(({ action, event }) => creates(action) || event === "create");
  }

  driftOf(address: string): ResourceChange | undefined {
    return this.#drift.get(address);
  }

  /** Whether the leaf starts from what the last merge that changed it left. */
  explains(address: string, leaf: NamedLeaf): boolean {
    for (const change of this.at(address).toReversed()) {
      const version = cached(
        this.#versions,
        change,
        () => new RecordedChange(change, this.#masker),
      );
      const own = version.at(leaf.name).filter((recorded) => !isUnchanged(recorded));
      const open = version.openAbove(leaf);
      const sides = (open ? [open] : own).map(({ after }) => after);
      if (sides.length > 0) {
        const isSure = (side: string): boolean =>
          isChecked(side) || this.#isUntouched(address, leaf);
        return sides.some((side) => version.says(side, leaf.before) && isSure(side));
      }
      // A provider may fill in a zero value for what a create left out.
      if (change.action === "create" || change.event === "create") return !leaf.before;
    }
    return false;
  }

  /** Nothing but tfpr has written the attribute, in the cloud or in the state. */
  #isUntouched(address: string, { path: [attribute] }: NamedLeaf): boolean {
    const drift = this.#drift.get(address);
    const drifted = drift ? changedLeaves(drift).filter((leaf) => !isNoise(leaf)) : [];
    return this.#stateIsLedgers && !drifted.some(({ path }) => path[0] === attribute);
  }
}
