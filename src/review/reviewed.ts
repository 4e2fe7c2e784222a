import { MASK, type Masker } from "../masking/masker.ts";
import { shortHash } from "../model/hash.ts";
import type { Json, Plan, ResourceChange, ValueChange } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { allLeaves, changedLeaves, formatPath, type Leaf } from "../plan/leaves.ts";
import { addressMatcher } from "./address-patterns.ts";

// The form below is stored in comments and hashed into plan ids: docs/apply.md describes it.

/** A path with its value before and after. A path alone was unknown or masked, and accepts any values. */
export type ReviewedLeaf = [path: string, before: string, after: string] | [path: string];

export interface ReviewedChange {
  address: string;
  /** Terraform's actions joined by commas, or `move`, `import`, `output` or `invoke`. */
  action: string;
  deposed?: string;
  from?: string;
  import?: string;
  tainted?: true;
  leaves: ReviewedLeaf[];
}

/** One thing that a plan does, be it to a resource, an output or an action. */
export interface Effect extends Omit<ReviewedChange, "leaves"> {
  values: ValueChange;
}

/** What decides how a stack's plan is written down. */
export interface RecordOptions {
  masker: Masker;
  volatile: string[];
}

const LONGEST_VALUE = 48;
/** A value that only has a secret somewhere in it is not hidden: the reviewer read the rest. */
export const HIDDEN = JSON.stringify(MASK);
/** These move on by themselves, so that no reviewed destroy of their resource would ever match. */
const ALWAYS_VOLATILE = new Set(["latest_restorable_time", "earliest_restore_date"]);

export function effectsOf(plan: Plan, mode: Mode): Effect[] {
  return [
    ...(mode === "refresh-only" ? plan.drift : plan.changes).map(resourceEffect),
    ...plan.invocations.map((values) => ({
      address: values.address,
      action: "invoke",
      from: values.trigger,
      values,
    })),
    ...plan.outputs.map((values) => ({
      address: `output.${values.name}`,
      action: "output",
      values,
    })),
  ];
}

function resourceEffect(change: ResourceChange): Effect {
  return {
    address: change.address,
    action:
      change.kind === "move" || change.kind === "import" ? change.kind : change.actions.join(),
    deposed: change.deposed,
    from: change.previousAddress,
    import: change.importId,
    tainted: change.reason === "replace_because_tainted" || undefined,
    values: change,
  };
}

export function isReplace(action: string): boolean {
  return action.includes(",");
}

/** Empty for no value, `#` and a hash for a long one, else JSON. With a masker, it is the value as a comment shows it. */
export function encodeValue(value: Json | undefined, masker?: Masker): string {
  const json = JSON.stringify(masker ? asShown(value, masker) : value) ?? "";
  return json.length > LONGEST_VALUE ? `#${shortHash(json)}` : json;
}

export type NamedLeaf = Leaf & { name: string };

/** Gives an effect's leaves without the volatile ones, or nothing for an update of volatile leaves alone. */
export function steadyLeaves(
  volatile: string[],
): (effect: Effect, leaves: Leaf[]) => NamedLeaf[] | undefined {
  const matches = addressMatcher(volatile);
  const isVolatile = (address: string, name: string): boolean => {
    if (ALWAYS_VOLATILE.has(name)) return true;
    if (volatile.length === 0) return false;
    const full = name === "" || name.startsWith("[") ? address + name : `${address}.${name}`;
    // The AWS provider repeats `tags` in `tags_all`.
    return (
      matches(full) ||
      (name.startsWith("tags_all") && matches(`${address}.${name.replace("_all", "")}`))
    );
  };
  return ({ address, action, from, import: imported }, leaves) => {
    const steady = leaves
      .map((leaf) => Object.assign(leaf, { name: formatPath(leaf.path) }))
      .filter((leaf) => !isVolatile(address, leaf.name));
    const isOnlyNoise = leaves.length > 0 && steady.length === 0 && !from && !imported;
    return isOnlyNoise && (action === "update" || action === "output") ? undefined : steady;
  };
}

function asShown(value: Json | undefined, masker: Masker): Json | undefined {
  if (typeof value !== "string" && typeof value !== "number") return value;
  const masked = masker.mask(String(value));
  return masked === String(value) ? value : masked;
}

/** The plan as its reviewer saw it. It holds nothing that the comment hides, not even as a hash. */
export function reviewedChanges(
  plan: Plan,
  mode: Mode,
  { masker, volatile }: RecordOptions,
): ReviewedChange[] {
  const steady = steadyLeaves(volatile);
  return effectsOf(plan, mode).flatMap((effect) => {
    // Should a replace stop half-way, the create that is left shows the unchanged leaves too.
    const leaves = steady(
      effect,
      isReplace(effect.action) ? allLeaves(effect.values) : changedLeaves(effect.values),
    );
    if (!leaves) return [];
    return {
      address: masker.mask(effect.address),
      action: effect.action,
      deposed: effect.deposed,
      from: effect.from && masker.mask(effect.from),
      import: effect.import && masker.mask(effect.import),
      tainted: effect.tainted,
      leaves: leaves.map((leaf): ReviewedLeaf => {
        const name = masker.mask(leaf.name);
        if (leaf.unknown || leaf.sensitive) return [name];
        const values = [encodeValue(leaf.before, masker), encodeValue(leaf.after, masker)] as const;
        return values.includes(HIDDEN) ? [name] : [name, ...values];
      }),
    };
  });
}
