import type { AttributePath, Plan, ResourceChange } from "../model/plan.ts";
import { isNoise, manualChanges } from "../plan/drift.ts";
import { changedLeaves, formatPath } from "../plan/leaves.ts";
import { volatileMatcher } from "../review/effects.ts";

/** The changes that can harm what exists. A plan without one needs no second look. */
export function alterations(plan: Plan): ResourceChange[] {
  return plan.changes.filter(({ kind }) => ["update", "replace", "delete"].includes(kind));
}

/**
 * The addresses that `plan` alters, and that the code before the change would alter too, although
 * nobody changed them outside Terraform. They show that tfpr has other inputs than the team had.
 */
export function alreadyAltered(plan: Plan, earlier: Plan, volatile: string[]): string[] {
  const isVolatile = volatileMatcher(volatile);
  const drifted = new Map(
    earlier.drift.map((drift) => [drift.address, changedLeaves(drift).map(({ path }) => path)]),
  );
  const undoesDrift = manualChanges(earlier).length > 0;
  const isExplained = (change: ResourceChange): boolean => {
    if (change.kind === "delete" || change.reason === "replace_because_tainted") return false;
    const leaves = changedLeaves(change).filter((leaf) => leaf.unknown || !isNoise(leaf));
    const steady = leaves.filter(({ path }) => !isVolatile(change.address, formatPath(path)));
    const hasDrifted = (path: AttributePath): boolean =>
      (drifted.get(change.address) ?? []).some((other) => overlap(path, other));
    const known = steady.filter(({ unknown }) => !unknown);
    if (!known.every(({ path }) => hasDrifted(path))) return false;
    // What is unknown follows from something else: from drift, or from a volatile attribute.
    return undoesDrift || known.length > 0 || steady.length < leaves.length || steady.length === 0;
  };
  const stillAltered = new Set(alterations(plan).map((one) => one.previousAddress ?? one.address));
  return alterations(earlier)
    .filter((change) => stillAltered.has(change.address) && !isExplained(change))
    .map(({ address }) => address);
}

/** Whether one path lies in the other, up to the first list, whose elements drift may reorder. */
function overlap(one: AttributePath, other: AttributePath): boolean {
  for (const [depth, step] of one.entries()) {
    if (typeof step === "number" || depth >= other.length) return true;
    if (step !== other[depth]) return false;
  }
  return true;
}
