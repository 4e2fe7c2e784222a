import { cached, unique } from "../model/collections.ts";
import { shortHash } from "../model/hash.ts";
import type { ChangeCode, Plan, StackCode } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { leavesWithPrior } from "../plan/leaves.ts";
import { driftedLeaves } from "./drifted.ts";
import {
  effectsOf,
  isReplace,
  type NamedLeaf,
  type Operation,
  type RecordOptions,
  steadyLeaves,
} from "./effects.ts";
import { type ReviewedSet, reviewedSets } from "./sets.ts";
import { afterSide, beforeSide, isExact, type Side, UNKNOWN } from "./sides.ts";
import { recordedName } from "./supplied.ts";

// The form below is stored in comments and hashed into plan ids. See docs/maintainers/formats.md.

/** A path with its value before and after. */
export type ReviewedLeaf = [path: string, before: Side, after: Side];

export interface ReviewedChange extends Operation {
  leaves: ReviewedLeaf[];
  sets?: ReviewedSet[];
  /** The paths whose starting value is masked, and was changed outside Terraform. */
  drifted?: string[];
  code?: ChangeCode;
  /** The hash of each remote module's code that makes an unknown or masked value, by its address. */
  modules?: Record<string, string>;
  /** The hash of the code that makes its unknown values. */
  unknowns?: string;
}

/** The plan as its reviewer saw it. It holds no secret, not even as a hash. */
export function reviewedChanges(plan: Plan, mode: Mode, options: RecordOptions): ReviewedChange[] {
  return [...eachReviewedChange(plan, mode, options)];
}

/** For a reader that keeps none of them: together they are larger than the plan. */
export function* eachReviewedChange(
  plan: Plan,
  mode: Mode,
  { masker, volatile }: RecordOptions,
): Generator<ReviewedChange> {
  const steady = steadyLeaves(volatile);
  const drift = new Map(mode === "refresh-only" ? [] : plan.drift.map((one) => [one.address, one]));
  const named = (name: string): string => recordedName(name, masker);
  // Most resources have the same few attributes.
  const paths = new Map<string, string>();
  const reviewedLeaf = (leaf: NamedLeaf): ReviewedLeaf => [
    cached(paths, leaf.name, () => named(leaf.name)),
    beforeSide(leaf, masker),
    afterSide(leaf, masker),
  ];
  for (const effect of effectsOf(plan, mode)) {
    const { values, code } = effect;
    // Should a replace stop half-way, the create that is left shows the unchanged leaves too.
    const leaves = steady(effect, leavesWithPrior(values, isReplace(effect.action)));
    if (!leaves) continue;
    const sets = reviewedSets(effect, { masker, volatile });
    const recorded = leaves.map(reviewedLeaf);
    const drifted = driftedLeaves(leaves, drift.get(effect.address))
      .filter((leaf) => !isExact(beforeSide(leaf, masker)))
      .map(({ name }) => named(name));
    // Every member of `Operation` belongs here. Their order is hashed into the plan id.
    yield {
      address: named(effect.address),
      action: effect.action,
      deposed: effect.deposed,
      from: effect.from && named(effect.from),
      import: effect.import && named(effect.import),
      tainted: effect.tainted,
      event: effect.event,
      times: effect.times,
      mark: effect.mark,
      leaves: recorded,
      sets: sets.length > 0 ? sets : undefined,
      drifted: drifted.length > 0 ? drifted : undefined,
      code,
      modules: plan.code && modulesBehindOpenValues(effect, recorded, plan.code),
      unknowns: plan.code && codeOfUnknowns(effect, recorded, plan.code),
    };
  }
}

/** Unset when there is none. */
export function modulesBehindOpenValues(
  { address, action }: Operation,
  leaves: ReviewedLeaf[],
  code: StackCode,
): Record<string, string> | undefined {
  const { modules } = code;
  if (action === "delete" || Object.keys(modules).length === 0) return undefined;
  const open = leaves.filter(([, , after]) => !isExact(after));
  const behind = open.flatMap(([path]) => code.behind(address, attributeOf(path)).modules);
  if (behind.length === 0) return undefined;
  return Object.fromEntries(behind.sort().map((module) => [module, modules[module]?.code ?? ""]));
}

/** Unset when the provider makes them all. A masked value has none, since its code may be a secret. */
export function codeOfUnknowns(
  { address }: Operation,
  leaves: ReviewedLeaf[],
  code: StackCode,
): string | undefined {
  const unknown = leaves.filter(([, , after]) => after === UNKNOWN);
  const hashes = unique(unknown.map(([path]) => attributeOf(path))).flatMap(
    (attribute) => code.behind(address, attribute).hash ?? [],
  );
  if (hashes.length === 0) return undefined;
  return shortHash(hashes.join(), 8);
}

function attributeOf(path: string): string {
  return path.split(/[.[]/, 1)[0] ?? "";
}

/** Without what the change's own lines in a plan do not show. */
export function valuesOnly(change: ReviewedChange): ReviewedChange {
  return {
    ...change,
    drifted: undefined,
    code: undefined,
    modules: undefined,
    unknowns: undefined,
  };
}
