import { groupBy } from "../model/collections.ts";
import type { Plan, ResourceChange } from "../model/plan.ts";
import { changedLeaves, valueAt } from "../plan/leaves.ts";

/** Comparing every pair is quadratic, and so many changes of one type are no simple rename. */
const MOST_PAIRS = 2500;

/** The destroyed resources whose every known argument returns in exactly one created resource. */
export function renames(plan: Plan): Map<ResourceChange, ResourceChange> {
  const found = new Map<ResourceChange, ResourceChange>();
  if (plan.counts.delete === 0) return found;
  for (const changes of groupBy(plan.changes, (change) => change.type).values()) {
    const deleted = changes.filter(({ kind, deposed }) => kind === "delete" && !deposed);
    const created = changes.filter(({ kind }) => kind === "create");
    if (deleted.length === 0 || deleted.length * created.length > MOST_PAIRS) continue;
    for (const create of created) {
      const known = changedLeaves(create).filter(
        (leaf) => !leaf.unknown && !leaf.sensitive && typeof leaf.after !== "object",
      );
      const alike = deleted.filter(
        (old) =>
          known.length > 0 && known.every((leaf) => valueAt(old.before, leaf.path) === leaf.after),
      );
      if (alike[0] && alike.length === 1 && !found.has(alike[0])) found.set(alike[0], create);
    }
  }
  return found;
}
