import { groupBy } from "../model/collections.ts";
import type { AttributePath, Json, Plan, ResourceChange } from "../model/plan.ts";
import { changedLeaves, formatPath, isMarked, type Leaf, valueAt } from "./leaves.ts";

/** An attribute that somebody changed outside Terraform, and that the plan changes again. */
export interface DriftedAttribute {
  path: AttributePath;
  lastApplied: Json | undefined;
  live: Json | undefined;
  afterApply: Json | undefined;
  sensitive: boolean;
}

export interface ManualChange {
  change: ResourceChange;
  /** It was deleted by hand, and has no attributes to show. */
  deleted: boolean;
  attributes: DriftedAttribute[];
}

/** The changes made outside Terraform that applying the plan would undo. The rest of `resource_drift` is noise. */
export function manualChanges(plan: Plan): ManualChange[] {
  if (plan.drift.length === 0) return [];
  const planned = new Map(
    plan.changes.filter((change) => !change.deposed).map((change) => [change.address, change]),
  );
  return plan.drift.flatMap((drift): ManualChange[] => {
    const change = planned.get(drift.address);
    if (!change) return [];
    if (drift.kind === "delete")
      return change.kind === "create" ? [{ change, deleted: true, attributes: [] }] : [];
    const attributes =
      change.kind === "update" || change.kind === "replace" ? undoneAttributes(drift, change) : [];
    return attributes.length > 0 ? [{ change, deleted: false, attributes }] : [];
  });
}

function undoneAttributes(drift: ResourceChange, change: ResourceChange): DriftedAttribute[] {
  // An unknown value is one that the provider computes, not one that the code sets back.
  const overwritten = new Set(
    changedLeaves(change)
      .filter((leaf) => !leaf.unknown && !isNoise(leaf))
      .map((leaf) => formatPath(leaf.path)),
  );
  const paths = changedLeaves(drift)
    .filter((leaf) => !isNoise(leaf) && overwritten.has(formatPath(leaf.path)))
    .map((leaf) => wholeList(drift, leaf.path));
  const byName = groupBy(paths, formatPath);
  const repeatsTags = (name: string): boolean =>
    name.startsWith("tags_all") && byName.has(name.replace("_all", ""));
  return [...byName]
    .filter(([name]) => !repeatsTags(name))
    .map(([, [path = []]]) => ({
      path,
      lastApplied: valueAt(drift.before, path),
      live: valueAt(drift.after, path),
      afterApply: valueAt(change.after, path),
      sensitive: [drift.beforeSensitive, drift.afterSensitive, change.afterSensitive].some(
        (marks) => isMarked(marks, path),
      ),
    }));
}

/** Providers fill in zero values for what was left out. */
export function isNoise({ before, after, sensitive }: Leaf): boolean {
  return !sensitive && !before && !after && (before === undefined || after === undefined);
}

/** When a list has grown or shrunk its positions mean nothing, so the list as a whole is what changed. */
function wholeList({ before, after }: ResourceChange, path: AttributePath): AttributePath {
  const lengthAt = (value: Json, depth: number): number =>
    (valueAt(value, path.slice(0, depth)) as Json[] | undefined)?.length ?? 0;
  const depth = path.findIndex(
    (step, index) => typeof step === "number" && lengthAt(before, index) !== lengthAt(after, index),
  );
  return depth === -1 ? path : path.slice(0, depth);
}
