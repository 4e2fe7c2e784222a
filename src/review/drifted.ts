import type { ResourceChange } from "../model/plan.ts";
import { isNoise } from "../plan/drift.ts";
import { changedLeaves } from "../plan/leaves.ts";
import { isBelow, type NamedLeaf, named } from "./effects.ts";

/** The leaves in which something was changed outside Terraform. */
export function driftedLeaves(leaves: NamedLeaf[], drift: ResourceChange | undefined): NamedLeaf[] {
  if (drift?.kind !== "update") return [];
  const paths = changedLeaves(drift)
    .filter((leaf) => !isNoise(leaf))
    .map((leaf) => named(leaf).name);
  return leaves.filter(({ name }) =>
    paths.some((path) => isBelow(name, path) || isBelow(path, name)),
  );
}
