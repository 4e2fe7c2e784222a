import type { Masker } from "../masking/masker.ts";
import type { Plan } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { leavesWithPrior } from "../plan/leaves.ts";
import {
  effectsOf,
  isReplace,
  type NamedLeaf,
  type Operation,
  type RecordOptions,
  steadyLeaves,
} from "./effects.ts";
import { type ReviewedSet, reviewedSets } from "./sets.ts";
import { afterSide, beforeSide, type Side } from "./sides.ts";

// The form below is stored in comments and hashed into plan ids: docs/formats.md describes it.

/** A path with its value before and after. */
export type ReviewedLeaf = [path: string, before: Side, after: Side];

export interface ReviewedChange extends Operation {
  leaves: ReviewedLeaf[];
  sets?: ReviewedSet[];
}

/** The plan as its reviewer saw it. It holds no secret, not even as a hash. */
export function reviewedChanges(
  plan: Plan,
  mode: Mode,
  { masker, volatile }: RecordOptions,
): ReviewedChange[] {
  const steady = steadyLeaves(volatile);
  return effectsOf(plan, mode).flatMap((effect) => {
    const { values, ...operation } = effect;
    // Should a replace stop half-way, the create that is left shows the unchanged leaves too.
    const leaves = steady(effect, leavesWithPrior(values, isReplace(effect.action)));
    if (!leaves) return [];
    const sets = reviewedSets(effect, { masker, volatile });
    return {
      ...operation,
      address: masker.mask(effect.address),
      from: effect.from && masker.mask(effect.from),
      import: effect.import && masker.mask(effect.import),
      leaves: leaves.map((leaf) => reviewedLeaf(leaf, masker)),
      sets: sets.length > 0 ? sets : undefined,
    };
  });
}

function reviewedLeaf(leaf: NamedLeaf, masker: Masker): ReviewedLeaf {
  return [masker.mask(leaf.name), beforeSide(leaf, masker), afterSide(leaf, masker)];
}
