import { MASK, type Masker } from "../masking/masker.ts";
import type { Plan } from "../model/plan.ts";
import { type Prose, prose } from "../model/prose.ts";
import { leavesWithPrior } from "../plan/leaves.ts";
import { followsFromOthers } from "./cover-outputs.ts";
import { mismatches, type ValueComparison } from "./cover-values.ts";
import { driftedLeaves } from "./drifted.ts";
import {
  creates,
  type Effect,
  effectsOf,
  isBelow,
  isReplace,
  type NamedLeaf,
  type RecordOptions,
  steadyLeaves,
  volatileMatcher,
} from "./effects.ts";
import { describe, explain, overwritesDrift, unreviewed } from "./explain.ts";
import { OtherMerges, type SinceReview } from "./other-merges.ts";
import { RecordedChange } from "./recorded-change.ts";
import type { ReviewedChange } from "./reviewed.ts";
import { ByName, isExact, isNamed } from "./sides.ts";
import { shownName } from "./supplied.ts";

/**
 * What the plan holds that the reviews do not cover, a line each. None means that it may be
 * applied. `reviews` has the changes of each pull request that is waiting. Each line is worked out
 * only when it is asked for.
 */
export function* differences(
  plan: Plan,
  reviews: ReviewedChange[][],
  { masker, volatile }: RecordOptions,
  history?: SinceReview,
): Generator<Prose> {
  const reviewed = reviews.flat();
  const otherMerges = new OtherMerges(plan, history, masker);
  const comparison = { masker, otherMerges, isVolatile: volatileMatcher(volatile) };
  const byAddress = new ByName(reviewed, ({ address }) => address, masker);
  const steady = steadyLeaves(volatile);
  const effects = effectsOf(plan, "normal");
  // Pull requests that are applied together move each other's outputs, too.
  const others = [...otherMerges.changes, ...(reviews.length > 1 ? reviewed : [])];
  const used = new Set<ReviewedChange>();

  const differencesOf = (effect: Effect): Prose[] => {
    const leaves = steady(effect, leavesWithPrior(effect.values, false));
    if (!leaves && effect.mark !== "lost") return [];
    const atAddress = byAddress.get(effect.address).filter((change) => !used.has(change));
    const versions = atAddress
      .filter((change) => allows(change, effect, comparison))
      .map((change) => new RecordedChange(change, masker));
    if (versions.length === 0) return [unreviewed(effect, atAddress[0])];

    const judged = judgeValues(effect, leaves ?? [], versions, used, comparison);
    const output = effect.event === "update" && plan.outputs.find((one) => one === effect.values);
    if (judged.length > 0 && output)
      return followsFromOthers(output, leaves ?? [], versions, others, masker) ? [] : judged;
    if (judged.length > 0) return judged;
    return newDrift(effect, leaves ?? [], versions, comparison);
  };
  for (const effect of effects) yield* differencesOf(effect);
  yield* lostInvocations(effects, reviewed, comparison);
  if (plan.hasDestroy) yield* lostArrivals(plan, effects, reviewed, masker);
}

function judgeValues(
  effect: Effect,
  leaves: NamedLeaf[],
  versions: RecordedChange[],
  used: Set<ReviewedChange>,
  comparison: ValueComparison,
): Prose[] {
  const explained = (some: RecordedChange[]): Prose[] =>
    mismatches(effect, leaves, some, comparison).flatMap((mismatch) =>
      explain(effect, mismatch, comparison.otherMerges.driftOf(effect.address), comparison.masker),
    );
  if (!versions.some(({ change }) => change.address.includes(MASK))) return explained(versions);
  // Addresses that were masked alike are different resources, and each stands for one.
  const own = versions.find(
    (version) => mismatches(effect, leaves, [version], comparison).length === 0,
  );
  if (!own) return explained(versions.slice(0, 1));
  used.add(own.change);
  return [];
}

/** A masked starting value stands for any, but not for one that was set by hand since the review. */
function newDrift(
  effect: Effect,
  leaves: NamedLeaf[],
  versions: RecordedChange[],
  { masker, otherMerges }: ValueComparison,
): Prose[] {
  const isReviewed = (leaf: NamedLeaf, version: RecordedChange): boolean => {
    const own = version.at(leaf.name);
    const recorded = own.length > 0 ? own : [version.openAbove(leaf) ?? []].flat();
    const wasDrifted = (path: string): boolean =>
      isNamed(path, leaf.name, masker) || isBelow(leaf.name, path);
    return (
      recorded.every(({ before }) => isExact(before)) || !!version.change.drifted?.some(wasDrifted)
    );
  };
  const drifted = driftedLeaves(leaves, otherMerges.driftOf(effect.address));
  return drifted
    .filter((leaf) => !versions.some((version) => isReviewed(leaf, version)))
    .map((leaf) => overwritesDrift(effect, leaf));
}

/** The effect is the reviewed change, or what another merge or a partial apply leaves of it. */
function allows(change: ReviewedChange, effect: Effect, comparison: ValueComparison): boolean {
  const { masker, otherMerges } = comparison;
  const seen = (recorded = "", planned?: string): boolean =>
    !planned || isNamed(recorded, planned, masker);
  if (!seen(change.from, effect.from) || !seen(change.import, effect.import)) return false;
  if (effect.tainted && !change.tainted) return false;
  if (effect.action === "move" || effect.action === "import") return true;
  if (effect.action === "output") return allowsOutput(change, effect, otherMerges);
  if (effect.action === "invoke" && change.action === "invoke")
    return !change.event || (change.event === effect.event && change.times === effect.times);
  if (effect.action === change.action) return effect.deposed === change.deposed;
  if (effect.action === "update")
    return creates(change.action) && otherMerges.created(effect.address);
  if (effect.action === "create") return isReplace(change.action);
  return (
    effect.action === "delete" && effect.deposed !== undefined && change.action === "create,delete"
  );
}

function allowsOutput(change: ReviewedChange, effect: Effect, otherMerges: OtherMerges): boolean {
  if (change.action !== "output") return false;
  if (effect.mark === "lost" && change.mark !== "lost") return false;
  if (change.mark === "kept" && effect.mark !== "kept") return false;
  if (change.event === effect.event) return true;
  return (
    change.event === "create" && effect.event === "update" && otherMerges.created(effect.address)
  );
}

/** An action may be what makes a change safe, as a backup before an update is. */
function lostInvocations(
  effects: Effect[],
  reviewed: ReviewedChange[],
  { masker, otherMerges }: ValueComparison,
): Prose[] {
  const invocations = reviewed.filter(({ action }) => action === "invoke");
  const lines = invocations.flatMap((change) => {
    const { address, from = "", event, times = 1 } = change;
    const trigger = effects.find((effect) => isNamed(from, effect.address, masker));
    if (!trigger || trigger.action === "move" || trigger.action === "import") return [];
    const planned = effects.filter(
      (effect) =>
        effect.from === trigger.address &&
        isNamed(address, effect.address, masker) &&
        (!event || effect.event === event),
    );
    // With an event, another count has been told as a difference already.
    if (event ? planned.length > 0 : planned.length === times) return [];
    const isCreatedAlready = trigger.action === "update" && otherMerges.created(trigger.address);
    if (isCreatedAlready && event?.includes("Create")) return [];
    const outcome = planned.length === 0 ? prose`not at all` : prose`${planned.length} times`;
    return [
      prose`${shownName(address)} was to be ${describe(change)}. This plan invokes it ${outcome}.`,
    ];
  });
  return [...new Map(lines.map((line) => [JSON.stringify(line), line])).values()];
}

/** A destroy may have been accepted only because something else was to take its place. */
function lostArrivals(
  plan: Plan,
  effects: Effect[],
  reviewed: ReviewedChange[],
  masker: Masker,
): Prose[] {
  const addresses = new Set([...plan.stateAddresses, ...effects.map(({ address }) => address)]);
  const masked = new Set([...addresses].map((address) => masker.mask(address)));
  const isPresent = (recorded: string): boolean =>
    addresses.has(recorded) ||
    masked.has(recorded) ||
    (recorded.includes(MASK) && [...addresses].some((real) => isNamed(recorded, real, masker)));
  const arrives = ({ action, from, import: imported }: ReviewedChange): boolean =>
    action !== "invoke" && Boolean(creates(action) || from || imported);
  return reviewed
    .filter((change) => arrives(change) && !isPresent(change.address))
    .map(
      (change) =>
        prose`${shownName(change.address)} was to be ${describe(change)}. This plan has lost that, yet it destroys.`,
    );
}
