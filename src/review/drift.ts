import { shortHash } from "../model/hash.ts";
import type { ResourceChange } from "../model/plan.ts";
import type { StackResult } from "../model/result.ts";
import { isFileOfCheckout, isNoise, type ManualChange, manualChanges } from "../plan/drift.ts";
import { changedLeaves, formatPath } from "../plan/leaves.ts";
import { effectsOf, isBelow, type RecordOptions, steadyLeaves } from "./effects.ts";
import { reviewedChanges, valuesOnly } from "./reviewed.ts";

/** How a stack differs from its code. */
export interface Drift {
  result: StackResult;
  kind: "clean" | "drifted" | "failed" | "skipped";
  manual: ManualChange[];
  /** Addresses whose change no manual change explains. */
  unapplied: string[];
  /** Changes when the drift itself does. */
  fingerprint: string;
}

export function driftOf(result: StackResult, recordOptions: RecordOptions): Drift {
  const { plan, status } = result;
  const nothing = { result, manual: [], unapplied: [], fingerprint: "" };
  if (status === "skipped") return { ...nothing, kind: "skipped" };
  if (status === "failed" || !plan) return { ...nothing, kind: "failed", fingerprint: "failed" };

  const steady = steadyLeaves(recordOptions.volatile);
  const steadyOf = new Map(
    effectsOf(plan, "normal").map((effect) => [
      effect.values,
      steady(effect, changedLeaves(effect.values)),
    ]),
  );
  const manual = manualChanges(plan).flatMap((found) => {
    const names = steadyOf.get(found.change)?.map((leaf) => leaf.name) ?? [];
    const attributes = found.attributes.filter(({ path }) =>
      names.some((name) => isBelow(name, formatPath(path)) || isBelow(formatPath(path), name)),
    );
    return found.deleted || attributes.length > 0 ? [{ ...found, attributes }] : [];
  });
  const manualOf = new Map(manual.map((found) => [found.change, found]));
  const vanished = new Set(plan.drift.map(({ address }) => address));
  const isUnapplied = (change: ResourceChange): boolean => {
    const [leaves, found] = [steadyOf.get(change), manualOf.get(change)];
    if (!leaves || found?.deleted) return false;
    if (isFileOfCheckout(change) && vanished.has(change.address)) return false;
    if (change.kind !== "update" && change.kind !== "replace") return true;
    // What a volatile attribute makes unknown is as volatile.
    if (leaves.every((leaf) => leaf.unknown) && leaves.length < changedLeaves(change).length)
      return false;
    const drifted = found?.attributes.map(({ path }) => formatPath(path)) ?? [];
    const isExplained = (name: string): boolean =>
      drifted.some((path) =>
        [name, name.replace("tags_all", "tags")].some((one) => isBelow(one, path)),
      );
    // Values that only become unknown follow from some other change.
    return (
      manual.length === 0 ||
      leaves.some((leaf) => !leaf.unknown && !isNoise(leaf) && !isExplained(leaf.name))
    );
  };
  // An output's value moves whenever a data source is read again, so only its coming or going
  // counts.
  const outputs = plan.outputs
    .filter((output) => output.actions[0] !== "update")
    .map((output) => `output.${output.name}`);
  const unapplied = [
    ...plan.changes.filter(isUnapplied).map((change) => change.address),
    ...outputs,
  ];
  if (manual.length + unapplied.length === 0) return { ...nothing, kind: "clean" };
  const changes = reviewedChanges({ ...plan, outputs: [] }, "normal", recordOptions).map(
    valuesOnly,
  );
  return {
    result,
    kind: "drifted",
    manual,
    unapplied,
    fingerprint: shortHash(JSON.stringify([changes, outputs])),
  };
}
