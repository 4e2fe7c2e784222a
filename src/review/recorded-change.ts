import type { Masker } from "../masking/masker.ts";
import type { Json } from "../model/plan.ts";
import { formatPath } from "../plan/leaves.ts";
import type { NamedLeaf } from "./effects.ts";
import type { ReviewedChange } from "./reviewed.ts";
import { ByName, isOpen, matches, type Side } from "./sides.ts";

export interface RecordedLeaf {
  path: string;
  before: Side;
  after: Side;
}

/** One record's account of a change, ready to be asked about real leaves. */
export class RecordedChange {
  readonly change: ReviewedChange;
  readonly leaves: RecordedLeaf[];
  readonly #byPath: ByName<RecordedLeaf>;
  readonly #masker: Masker;

  constructor(change: ReviewedChange, masker: Masker) {
    this.change = change;
    this.leaves = change.leaves.map(([path, before, after]) => ({ path, before, after }));
    this.#byPath = new ByName(this.leaves, ({ path }) => path, masker);
    this.#masker = masker;
  }

  /** Several, when paths were masked alike. */
  at(name: string): RecordedLeaf[] {
    return this.#byPath.get(name);
  }

  /** The nearest leaf above this one that was unknown or sensitive as a whole. */
  openAbove({ path }: NamedLeaf): RecordedLeaf | undefined {
    for (let depth = path.length - 1; depth >= 0; depth--) {
      const open = this.at(formatPath(path.slice(0, depth))).find(({ after }) => isOpen(after));
      if (open) return open;
    }
    return undefined;
  }

  says(side: Side, value: Json | undefined): boolean {
    return matches(side, value, this.#masker);
  }
}

/** It was recorded only because its resource is replaced. */
export function isUnchanged({ before, after }: RecordedLeaf): boolean {
  return before === after && !isOpen(after) && !after.startsWith("~");
}
