import type { Masker } from "../masking/masker.ts";
import { changedLeaves, formatPath } from "../plan/leaves.ts";
import { changedSets, type Element, type SetChange } from "../plan/sets.ts";
import { type Effect, isBelow, named, type RecordOptions, volatileMatcher } from "./effects.ts";
import { afterSide, hashedSide, isExact, isNamed, isOpen, matches, type Side } from "./sides.ts";
import { recordedName } from "./supplied.ts";

/** The hash of an element, or its leaves when some are unknown or masked. */
export type ReviewedElement = string | Array<[path: string, value: Side]>;

export interface ReviewedSet {
  path: string;
  removed: ReviewedElement[];
  added: ReviewedElement[];
}

/** An element with more would crowd the record. Its set is compared as a list. */
const MOST_LEAVES = 60;

/** The elements that go from each set of the effect, and those that come. */
export function reviewedSets(effect: Effect, { masker, volatile }: RecordOptions): ReviewedSet[] {
  const isVolatile = volatileMatcher(volatile);
  const leaves = volatile.length > 0 ? changedLeaves(effect.values).map(named) : [];
  const unsteady = leaves.filter(({ name }) => isVolatile(effect.address, name));
  return changedSets(effect.values).flatMap((set) => {
    const path = formatPath(set.path);
    if (set.removed.length + set.added.length === 0) return [];
    // In a new resource, only an element that is not yet known can move another.
    const isNew = effect.values.before === null;
    if (isNew && set.added.length === 1) return [];
    // A plan id must not depend on a volatile value.
    if (unsteady.some(({ name }) => isBelow(name, path))) return [];
    const removed = set.removed.map((element) => reviewedElement(element, masker));
    const added = set.added.map((element) => reviewedElement(element, masker));
    const loose = [...removed, ...added].filter((element) => typeof element !== "string");
    if (loose.some((leaves) => leaves.length > MOST_LEAVES)) return [];
    if (isNew && loose.length === 0) return [];
    return { path: recordedName(path, masker), removed, added };
  });
}

function reviewedElement(element: Element, masker: Masker): ReviewedElement {
  const leaves = element.map(named).map((leaf) => ({
    leaf,
    path: recordedName(leaf.name, masker),
    side: afterSide(leaf, masker),
  }));
  if (leaves.every(({ leaf, path, side }) => path === leaf.name && isExact(side)))
    return hashOf(element);
  // Hashed, since Terraform does not print the attributes of a block that stay as they are.
  return leaves.map(({ leaf, path, side }) => [
    path,
    isExact(side) ? hashedSide(JSON.stringify(leaf.after) ?? "") : side,
  ]);
}

function hashOf(element: Element): string {
  return hashedSide(JSON.stringify(element.map(({ path, after }) => [path, after])));
}

/** The paths of the effect's sets that lose and gain just the elements that were reviewed. */
export function coveredSets(effect: Effect, reviewed: ReviewedSet[], masker: Masker): string[] {
  if (reviewed.length === 0) return [];
  return changedSets(effect.values).flatMap(({ path, removed, added, kept }) => {
    const name = formatPath(path);
    const versions = reviewed.filter((set) => isNamed(set.path, name, masker));
    const leftOf = (side: "removed" | "added", planned: Element[]): ReviewedElement[] | undefined =>
      unmatched(
        versions.flatMap((set) => set[side]),
        planned,
        masker,
      );
    const [notRemoved, notAdded] = [leftOf("removed", removed), leftOf("added", added)];
    if (versions.length === 0 || !notRemoved || !notAdded) return [];
    const isThereAfter = (recorded: ReviewedElement): boolean =>
      [...kept, ...added].some((element) => isElement(recorded, element, masker));
    return notAdded.every(isThereAfter) && !notRemoved.some(isThereAfter) ? [name] : [];
  });
}

/**
 * Whether the set loses an element whose loss the review did not show. A block that another merge
 * has changed looks like a new element, and may go in the place of one that the review showed going.
 */
export function losesUnseenElement(
  { path, removed, added }: SetChange,
  reviewed: ReviewedSet[],
  ofOthers: ReviewedSet[],
  masker: Masker,
): boolean {
  if (removed.length > added.length) return true;
  const isThisSet = (set: ReviewedSet): boolean => isNamed(set.path, formatPath(path), masker);
  const [own, others] = [reviewed.filter(isThisSet), ofOthers.filter(isThisSet)];
  // The review had a list here, in which a position is an attribute like any other.
  if (own.length === 0) return false;
  const shown = own.flatMap((set) => set.removed);
  if (removed.length > shown.length) return true;
  const hasBlocks = removed.flat().some((leaf) => leaf.path.length > 0);
  if (!hasBlocks) return !unmatched(shown, removed, masker);
  const mayGo = [...shown, ...others.flatMap((set) => set.added)];
  return others.length > 0 && !unmatched(mayGo, removed, masker);
}

/** Pairs each planned element with a recorded one, and gives those left. Unset if one has none. */
function unmatched(
  recorded: ReviewedElement[],
  planned: Element[],
  masker: Masker,
): ReviewedElement[] | undefined {
  // The fewer open leaves an element has, the sooner it is used.
  const openness = (element: ReviewedElement): number =>
    typeof element === "string" ? 0 : element.filter(([, side]) => !isExact(side)).length;
  const left = recorded.toSorted((one, other) => openness(one) - openness(other));
  for (const element of planned) {
    let index = isKnown(element) ? left.indexOf(hashOf(element)) : -1;
    if (index === -1)
      index = left.findIndex((one) => typeof one !== "string" && isElement(one, element, masker));
    if (index === -1) return undefined;
    left.splice(index, 1);
  }
  return left;
}

function isKnown(element: Element): boolean {
  return element.every((leaf) => !leaf.unknown && !leaf.sensitive);
}

function isElement(recorded: ReviewedElement, element: Element, masker: Masker): boolean {
  if (typeof recorded === "string") return isKnown(element) && recorded === hashOf(element);
  const open = recorded.filter(([, side]) => isOpen(side));
  const shown = recorded.filter(([, side]) => !isOpen(side));
  const leaves = element
    .map(named)
    .filter(({ name }) => !open.some(([path]) => isBelow(name, path)));
  return (
    isKnown(leaves) &&
    leaves.length === shown.length &&
    leaves.every(({ name, after }) =>
      shown.some(([path, side]) => isNamed(path, name, masker) && matches(side, after, masker)),
    )
  );
}
