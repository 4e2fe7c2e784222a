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
  // A file of the checkout is no manual change, and yet what depends on it follows.
  const undoesDrift =
    manualChanges(earlier).length > 0 || earlier.drift.some(({ kind }) => kind === "delete");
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
  const now = new Map(alterations(plan).map((one) => [one.previousAddress ?? one.address, one]));
  return alterations(earlier)
    .filter((change) => persistsIn(now.get(change.address), change) && !isExplained(change))
    .map(({ address }) => address);
}

/** False where the change mends the difference, as when it writes the team's value into the code. */
function persistsIn(now: ResourceChange | undefined, earlier: ResourceChange): boolean {
  if (now === undefined) return false;
  if (now.kind === "delete") return true;
  if (earlier.kind === "delete") return false;
  const known = changedLeaves(earlier).filter((leaf) => !leaf.unknown && !isNoise(leaf));
  const changed = changedLeaves(now);
  return (
    known.length === 0 || known.some((one) => changed.some(({ path }) => overlap(one.path, path)))
  );
}

/** Whether one path lies in the other, up to the first list, whose elements drift may reorder. */
function overlap(one: AttributePath, other: AttributePath): boolean {
  for (const [depth, step] of one.entries()) {
    if (typeof step === "number" || depth >= other.length) return true;
    if (step !== other[depth]) return false;
  }
  return true;
}
