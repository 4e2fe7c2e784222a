import type { Stack } from "../model/stack.ts";
import type { ApplyOrder } from "./order.ts";

/** A stack as those after it see it. */
export interface Condition {
  /**
   * `failed` includes refused. `waiting` has a change that is not applied, for any other reason.
   */
  state: "applied" | "waiting" | "failed";
  /** Why tfpr does not apply it from this branch, if it does not. */
  leftAlone?: "never" | "dormant" | "other-branch" | "unmanaged";
  /** tfpr could not apply it anyway: it needs settings, or has no lasting state. */
  isUnusable: boolean;
  /** This run has dealt with it. */
  isFromThisRun: boolean;
}

export interface Hold {
  by: Stack;
  /** `by` was refused or failed, as opposed to waiting its turn. */
  isFailure: boolean;
}

export interface HoldFacts {
  /** Those of the whole repository. */
  stacks: Stack[];
  order: ApplyOrder;
  isApproval: boolean;
  isDestroy: boolean;
  conditionOf(stack: Stack): Condition;
  /** Whether a commit that `later` waits with affects `earlier` too. */
  shareChange(earlier: Stack, later: Stack): boolean;
}

/** What the stack must wait for. The stacks before it in this run must have ended. */
export function holdOn(
  stack: Stack,
  facts: HoldFacts,
  known = new Map<Stack, Hold | undefined>(),
): Hold | undefined {
  if (known.has(stack)) return known.get(stack);
  const holds = facts.stacks
    .filter((earlier) => facts.order.precedes(earlier, stack))
    .flatMap((earlier) => holdBy(earlier, stack, facts, known) ?? []);
  const hold = holds.find(({ isFailure }) => isFailure) ?? holds[0];
  known.set(stack, hold);
  return hold;
}

function holdBy(
  earlier: Stack,
  later: Stack,
  facts: HoldFacts,
  known: Map<Stack, Hold | undefined>,
): Hold | undefined {
  const isNeeded = facts.order.needs(later, earlier);
  const isRelated = facts.isApproval ? !facts.isDestroy : facts.shareChange(earlier, later);
  if (!isNeeded && !isRelated) return undefined;

  const { state, leftAlone, isUnusable, isFromThisRun } = facts.conditionOf(earlier);
  if (state === "applied" || leftAlone) return undefined;
  // An approval overrides what dates from an earlier run.
  if (facts.isApproval && !isFromThisRun) return undefined;
  if (isUnusable && !isNeeded) return undefined;
  if (state === "failed") return { by: earlier, isFailure: true };

  const inherited = holdOn(earlier, facts, known);
  if (inherited?.isFailure) return inherited;
  return isNeeded ? { by: earlier, isFailure: false } : undefined;
}

/** The stacks that it depends on whose change tfpr will not apply. They hold nothing. */
export function upstreamsLeftAlone(
  stack: Stack,
  facts: HoldFacts,
): Array<[Stack, NonNullable<Condition["leftAlone"]>]> {
  if (facts.isDestroy) return [];
  return facts.stacks
    .filter((earlier) => facts.order.needs(stack, earlier))
    .flatMap((earlier) => {
      const { state, leftAlone } = facts.conditionOf(earlier);
      const isChanged =
        state !== "applied" || (leftAlone === "other-branch" && facts.shareChange(earlier, stack));
      return leftAlone && isChanged ? [[earlier, leftAlone]] : [];
    });
}
