import type { Masker } from "../masking/masker.ts";
import { groupBy } from "../model/collections.ts";
import type { Json, Plan } from "../model/plan.ts";
import { type Prose, prose } from "../model/prose.ts";
import { allLeaves, changedLeaves, formatPath } from "../plan/leaves.ts";
import {
  type Effect,
  effectsOf,
  encodeValue,
  HIDDEN,
  isReplace,
  type NamedLeaf,
  type RecordOptions,
  type ReviewedChange,
  type ReviewedLeaf,
  steadyLeaves,
} from "./reviewed.ts";

/** What the plan holds that the reviewed changes do not cover, a line each. None means that it may be applied. */
export function differences(
  plan: Plan,
  reviewed: ReviewedChange[],
  { masker, volatile }: RecordOptions,
): Prose[] {
  const byAddress = groupBy(reviewed, (change) => change.address);
  const steady = steadyLeaves(volatile);
  const effects = effectsOf(plan, "normal");
  const found = effects.flatMap((effect) => {
    const leaves = steady(effect, changedLeaves(effect.values));
    if (!leaves) return [];
    const atAddress = lookUp(byAddress, effect.address, masker);
    const matching = atAddress.filter((change) => allows(change, effect, masker));
    if (matching.length === 0) return [unreviewed(effect, atAddress)];
    const versions = matching.map((change) => ({
      change,
      leaves: groupBy(change.leaves, ([path]) => path),
    }));
    const unseen = leaves.flatMap((leaf) => unseenLeaf(effect, leaf, versions, masker));
    return unseen.length > 0 ? unseen : droppedLeaves(effect, leaves, matching, masker);
  });
  return plan.hasDestroy ? [...found, ...lostArrivals(plan, effects, reviewed, masker)] : found;
}

interface Version {
  change: ReviewedChange;
  leaves: Map<string, ReviewedLeaf[]>;
}

/** A name that held a secret was recorded masked. */
function lookUp<T>(groups: Map<string, T[]>, name: string, masker: Masker): T[] {
  return groups.get(name) ?? groups.get(masker.mask(name)) ?? [];
}

/** The effect is the reviewed change, or what a partial apply leaves of it. */
function allows(change: ReviewedChange, effect: Effect, masker: Masker): boolean {
  const seen = (recorded?: string, planned?: string): boolean =>
    !planned || recorded === planned || recorded === masker.mask(planned);
  if (!seen(change.from, effect.from) || !seen(change.import, effect.import)) return false;
  if (effect.tainted && !change.tainted) return false;
  if (effect.action === "move" || effect.action === "import") return true;
  if (effect.action === change.action) return effect.deposed === change.deposed;
  if (effect.action === "create") return isReplace(change.action);
  return (
    effect.action === "delete" && effect.deposed !== undefined && change.action === "create,delete"
  );
}

const VERBS: Record<string, Prose> = {
  create: prose`created`,
  update: prose`updated`,
  delete: prose`destroyed`,
  "delete,create": prose`replaced`,
  "create,delete": prose`replaced (create first)`,
  forget: prose`forgotten`,
  move: prose`moved`,
  import: prose`imported`,
  invoke: prose`invoked`,
  output: prose`changed`,
};

function describe(change: Omit<ReviewedChange, "leaves">): Prose {
  const verb = VERBS[change.action] ?? prose`changed by ${change.action}`;
  const origin = change.from ?? change.import;
  const object = change.deposed ? prose` (its deposed object ${change.deposed})` : [];
  return prose`${verb}${object}${origin ? prose` from ${origin}` : []}${change.tainted ? prose` because it is tainted` : []}`;
}

function unreviewed(effect: Effect, [shown]: ReviewedChange[]): Prose {
  const review = shown
    ? prose`the review showed it ${describe(shown)}`
    : prose`the review did not show it`;
  return prose`${effect.address} would be ${describe(effect)}, but ${review}.`;
}

function unseenLeaf(effect: Effect, leaf: NamedLeaf, versions: Version[], masker: Masker): Prose[] {
  const agrees = ({ change, leaves }: Version): boolean =>
    lookUp(leaves, leaf.name, masker).some((recorded) => {
      if (recorded.length === 1) return true;
      if (leaf.unknown || leaf.sensitive) return false;
      // Half of a replace has one side only.
      const half = effect.action === change.action ? undefined : effect.action;
      return (
        (half === "create" || isValue(recorded[1], leaf.before, masker)) &&
        (half === "delete" || isValue(recorded[2], leaf.after, masker))
      );
    });
  const isBelowOpenLeaf = ({ leaves }: Version): boolean =>
    leaf.path.some(
      (_, depth) => lookUp(leaves, formatPath(leaf.path.slice(0, depth)), masker)[0]?.length === 1,
    );
  if (versions.some(agrees) || versions.some(isBelowOpenLeaf)) return [];

  const [recorded] = versions.flatMap(({ leaves }) => lookUp(leaves, leaf.name, masker));
  const review =
    recorded?.length === 3
      ? prose`showed ${shown(recorded[1])} → ${shown(recorded[2])}`
      : prose`showed no change to it`;
  return [
    prose`${attribute(effect, leaf.name)} would ${planned(leaf, masker)}, but the review ${review}.`,
  ];
}

function attribute(effect: Effect, name: string): Prose {
  return name === "" ? prose`${effect.address}` : prose`${effect.address}: ${name}`;
}

function planned(leaf: NamedLeaf, masker: Masker): Prose {
  if (leaf.unknown) return prose`take a value known only after the apply`;
  const [before, after] = [encodeValue(leaf.before, masker), encodeValue(leaf.after, masker)];
  if (leaf.sensitive || before === HIDDEN || after === HIDDEN) return prose`take a sensitive value`;
  return prose`go ${shown(before)} → ${shown(after)}`;
}

/** This job may know of secrets that the review's did not. */
function isValue(recorded: string, value: Json | undefined, masker: Masker): boolean {
  return recorded === encodeValue(value) || recorded === encodeValue(value, masker);
}

function shown(encoded: string): Prose {
  return encoded.startsWith("#") ? prose`(a long value)` : prose`${encoded || "null"}`;
}

/** Part of a change is not that change: `public = true` may have been fine only beside `encrypted = true`. */
function droppedLeaves(
  effect: Effect,
  leaves: NamedLeaf[],
  matching: ReviewedChange[],
  masker: Masker,
): Prose[] {
  if (["delete", "forget", "move", "import"].includes(effect.action)) return [];
  const changed = new Set(leaves.map((leaf) => leaf.name));
  let outcome: Map<string, Json | undefined> | undefined;
  const isDropped = (change: ReviewedChange, [path, before, after]: ReviewedLeaf): boolean => {
    if (
      after === undefined ||
      changed.has(path) ||
      (before === after && effect.action === change.action)
    )
      return false;
    outcome ??= new Map(
      allLeaves(effect.values).map((leaf) => [masker.mask(formatPath(leaf.path)), leaf.after]),
    );
    return !isValue(after, outcome.get(path), masker);
  };
  const dropped = matching.map((change) => change.leaves.filter((leaf) => isDropped(change, leaf)));
  if (dropped.some((some) => some.length === 0)) return [];
  return (dropped[0] ?? []).map(
    ([path, , after = ""]) =>
      prose`${attribute(effect, path)} would not become ${shown(after)}, as the review showed.`,
  );
}

/** A destroy may have been accepted only because something else was to take its place. */
function lostArrivals(
  plan: Plan,
  effects: Effect[],
  reviewed: ReviewedChange[],
  masker: Masker,
): Prose[] {
  const addresses = [...plan.stateAddresses, ...effects.map((effect) => effect.address)];
  const present = new Set(addresses.flatMap((address) => [address, masker.mask(address)]));
  const arrives = (change: ReviewedChange): boolean =>
    change.action !== "invoke" &&
    Boolean(change.action.includes("create") || change.from || change.import);
  return reviewed
    .filter((change) => arrives(change) && !present.has(change.address))
    .map(
      (change) =>
        prose`${change.address} was to be ${describe(change)}. This plan has lost that, yet it destroys.`,
    );
}
