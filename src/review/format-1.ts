import { MASK, type Masker } from "../masking/masker.ts";
import { shortHash } from "../model/hash.ts";
import type { Json, Plan } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { allLeaves, changedLeaves } from "../plan/leaves.ts";
import { effectsOf, isReplace, type RecordOptions, steadyLeaves } from "./effects.ts";
import type { ReviewedChange, ReviewedLeaf } from "./reviewed.ts";
import { plainSide } from "./sides.ts";

// Plan ids of earlier releases and the fingerprints of drift issues are hashes of this form, so it
// must never change.

export function formerDigestOf(
  stackId: string,
  plan: Plan,
  mode: Mode,
  options: RecordOptions,
): string {
  return shortHash(JSON.stringify([stackId, mode, formerChanges(plan, mode, options)]));
}

export function formerChanges(
  plan: Plan,
  mode: Mode,
  { masker, volatile }: RecordOptions,
): ReviewedChange[] {
  const steady = steadyLeaves(volatile);
  return effectsOf(plan, mode).flatMap((effect) => {
    const leaves = steady(
      effect,
      isReplace(effect.action) ? allLeaves(effect.values) : changedLeaves(effect.values),
    );
    if (!leaves) return [];
    return {
      address: masker.mask(effect.address),
      action: effect.action,
      deposed: effect.deposed,
      from: effect.from && masker.mask(effect.from),
      import: effect.import && masker.mask(effect.import),
      tainted: effect.tainted,
      leaves: leaves.map((leaf): ReviewedLeaf => {
        const name = masker.mask(leaf.name);
        if (leaf.unknown || leaf.sensitive) return [name];
        const sides = [formerSide(leaf.before, masker), formerSide(leaf.after, masker)] as const;
        return sides.includes(JSON.stringify(MASK)) ? [name] : [name, ...sides];
      }),
    };
  });
}

/** The value with its secrets masked, as if that were the value. */
export function formerSide(value: Json | undefined, masker: Masker): string {
  if (typeof value !== "string" && typeof value !== "number") return plainSide(value);
  const pieces = masker.shownPieces(String(value));
  return plainSide(pieces.length > 1 ? pieces.join(MASK) : value);
}
