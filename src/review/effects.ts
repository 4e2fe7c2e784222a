import type { Masker } from "../masking/masker.ts";
import { groupBy } from "../model/collections.ts";
import type {
  ChangeCode,
  Invocation,
  OutputChange,
  Plan,
  ResourceChange,
  ValueChange,
} from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { formatPath, type Leaf } from "../plan/leaves.ts";
import { losesMark } from "../plan/parse.ts";
import { addressMatcher } from "./address-patterns.ts";

/** What is done to a resource, an output or an action, apart from the values. */
export interface Operation {
  address: string;
  /** Terraform's actions joined by commas, or `move`, `import`, `output` or `invoke`. */
  action: string;
  deposed?: string;
  /** The address before a move, or that of an action's trigger. */
  from?: string;
  import?: string;
  tainted?: true;
  /** What triggers an action, or `create`, `update` or `delete` for an output. */
  event?: string;
  /** How often that event of that trigger invokes the action. */
  times?: number;
  /** An output is sensitive afterwards (`kept`), or was so only before (`lost`). */
  mark?: "kept" | "lost";
}

/** One thing that a plan does. */
export interface Effect extends Operation {
  values: ValueChange;
  code?: ChangeCode;
}

/** What decides how a stack's plan is written down. */
export interface RecordOptions {
  masker: Masker;
  volatile: string[];
}

export type NamedLeaf = Leaf & { name: string };

/** These move on by themselves, so that no reviewed destroy of their resource would ever match. */
const ALWAYS_VOLATILE = new Set(["latest_restorable_time", "earliest_restore_date"]);

export function effectsOf(plan: Plan, mode: Mode): Effect[] {
  return [
    ...(mode === "refresh-only" ? plan.drift : plan.changes).map(resourceEffect),
    ...invocationEffects(plan.invocations),
    ...plan.outputs.map(outputEffect),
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
    code: change.code,
  };
}

function invocationEffects(invocations: Invocation[]): Effect[] {
  const keyOf = ({ address, trigger, event }: Invocation): string =>
    JSON.stringify([address, trigger, event]);
  const alike = groupBy(invocations, keyOf);
  return invocations.map((values) => ({
    address: values.address,
    action: "invoke",
    from: values.trigger,
    event: values.event,
    times: alike.get(keyOf(values))?.length,
    values,
    code: values.code,
  }));
}

function outputEffect(values: OutputChange): Effect {
  const event = values.actions.join();
  const effect = { address: `output.${values.name}`, action: "output", event, values };
  if (values.isSensitive) return { ...effect, mark: "kept" };
  if (!losesMark(values)) return effect;
  return { ...effect, mark: "lost" };
}

export function isReplace(action: string): boolean {
  return action.includes(",");
}

export function creates(action: string): boolean {
  return action.includes("create");
}

/** An address with an attribute's path after it, as `volatile` names it. */
export function attributeAddress(address: string, name: string): string {
  if (name === "" || name.startsWith("[")) return address + name;
  return `${address}.${name}`;
}

export function volatileMatcher(volatile: string[]): (address: string, name: string) => boolean {
  const matches = addressMatcher(volatile);
  return (address, name) => {
    if (ALWAYS_VOLATILE.has(name)) return true;
    if (volatile.length === 0) return false;
    // The AWS provider repeats `tags` in `tags_all`.
    return (
      matches(attributeAddress(address, name)) ||
      (name.startsWith("tags_all") && matches(`${address}.${name.replace("_all", "")}`))
    );
  };
}

/** Gives an effect's leaves without the volatile ones, or nothing for an update of those alone. */
export function steadyLeaves(
  volatile: string[],
): (effect: Effect, leaves: Leaf[]) => NamedLeaf[] | undefined {
  const isVolatile = volatileMatcher(volatile);
  return ({ address, action, from, import: imported }, leaves) => {
    const steady = leaves.map(named).filter((leaf) => !isVolatile(address, leaf.name));
    const isOnlyNoise = leaves.length > 0 && steady.length === 0 && !from && !imported;
    if (isOnlyNoise && (action === "update" || action === "output")) return undefined;
    return steady;
  };
}

/** It runs for every attribute of a plan, so it makes one object of a fixed shape. */
export function named({ path, before, after, unknown, sensitive, isEcho }: Leaf): NamedLeaf {
  return { name: formatPath(path), path, before, after, unknown, sensitive, isEcho };
}

/** Whether a path is another, or lies inside it. */
export function isBelow(name: string, path: string): boolean {
  return path === "" || name === path || name.startsWith(`${path}.`) || name.startsWith(`${path}[`);
}
