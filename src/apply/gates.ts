import type { Plan } from "../model/plan.ts";
import type { StateSummary, Verdict } from "../model/result.ts";
import type { Mode } from "../model/settings.ts";
import type { Stack } from "../model/stack.ts";
import { splitPlanId } from "../review/plan-id.ts";
import * as verdicts from "../review/verdicts.ts";
import type { Progress } from "./due.ts";
import type { Hold } from "./holds.ts";
import type { Entry } from "./ledger/entry.ts";

/**
 * A merge, or an approval. They differ in which stacks they name, and in what vouches for a plan.
 */
export interface ApplyRequest {
  commit: string;
  /** Unset for a run on a tag. */
  branch?: string;
  defaultBranch?: string;
  runUrl: string;
  isRerun: boolean;
  mode: Mode;
  /** The plan is made with `replace` or `target`. */
  isRepair?: boolean;
  /** The plan is limited by `target`. */
  isTargeted?: boolean;
  /** Who started the run, or wrote the command. */
  actor?: string;
  approval?: { planIds: string[] };
}

/** Such a run changes the state, and leaves the stack as due as it was. */
export function partialKindOf({
  mode,
  isTargeted,
}: ApplyRequest): "refreshed" | "targeted" | undefined {
  if (mode === "refresh-only") return "refreshed";
  return isTargeted ? "targeted" : undefined;
}

/** Why a stack goes no further. */
export interface Stop {
  status: "skipped" | "refused";
  verdict: Verdict;
}

const skip = (verdict: Verdict): Stop => ({ status: "skipped", verdict });
const refuse = (verdict: Verdict): Stop => ({ status: "refused", verdict });

export function isOnRunsBranch(
  { settings }: Stack,
  { branch, defaultBranch }: ApplyRequest,
): boolean {
  return (settings.branch ?? defaultBranch) === branch;
}

/** These need nothing of the branch's history. */
export function gatesOnApproval(stack: Stack, request: ApplyRequest): Stop | undefined {
  if (!request.approval) return undefined;
  const stop = gatesOnPerson(stack, request);
  return stop ?? (stack.settings.apply === "never" ? refuse(verdicts.NEVER_APPLIED) : undefined);
}

/** For whatever a person asks: an approval, or an unlock. */
export function gatesOnPerson({ settings }: Stack, request: ApplyRequest): Stop | undefined {
  if (request.isRerun) return refuse(verdicts.APPROVAL_ON_RERUN);
  const branch = settings.branch ?? request.defaultBranch ?? "";
  if (branch !== request.branch) return refuse(verdicts.approvalOnOtherBranch(branch));
  const { actor = "" } = request;
  const { approvers } = settings;
  const isAllowed = approvers.length === 0 || approvers.some((login) => isSameLogin(login, actor));
  return isAllowed ? undefined : refuse(verdicts.notAnApprover(actor, approvers));
}

export function isSameLogin(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** Asked before the plan, and again before the apply. */
export function rollBackGate(
  progress: Progress,
  { approval, isRerun }: ApplyRequest,
): Stop | undefined {
  if (progress.isSuperseded) return (approval ? refuse : skip)(verdicts.SUPERSEDED);
  if (!isRerun) return undefined;
  if (progress.isAppliedHere) return skip(verdicts.ALREADY_APPLIED);
  // The later commit's run may have left no trace.
  return progress.isChangedLater ? skip(verdicts.SUPERSEDED) : undefined;
}

/** Whether this run may apply the stack, if its plan passes. */
export function mayApply({ settings }: Stack, { approval }: ApplyRequest): boolean {
  return approval !== undefined || settings.apply === "reviewed" || settings.apply === "always";
}

export function holdGate({ by, isFailure }: Hold, { approval }: ApplyRequest): Stop {
  if (approval) return skip(verdicts.approvalHeldBy(by.id));
  return skip(isFailure ? verdicts.heldBy(by.id) : verdicts.waitsFor(by.id));
}

export interface PlanFacts {
  stack: Stack;
  entry: Entry;
  plan: Plan;
  planId: string;
  stateIsLost: boolean;
  /** Read only when the plan starts from no resources. */
  state?: StateSummary;
}

/** `review` means that only the pull requests' records are left to ask. */
export function gatesOnPlan(
  facts: PlanFacts,
  { approval }: ApplyRequest,
): Stop | "review" | "apply" {
  const stop = approval ? approvalGate(facts, approval.planIds) : mergeGates(facts);
  if (stop) return stop;
  const { stack, plan, stateIsLost } = facts;
  if (!plan.hasChanges) return "apply";
  // No review and no approval overrides these two.
  if (stateIsLost) return refuse(verdicts.STATE_IS_LOST);
  const protection = verdicts.unlessUnprotected(plan, stack.settings.protect);
  if (protection) return refuse(protection);
  return approval || stack.settings.apply === "always" ? "apply" : "review";
}

function approvalGate({ stack, planId }: PlanFacts, planIds: string[]): Stop | undefined {
  const approved = planIds.filter((id) => splitPlanId(id).stackId === stack.id);
  if (approved.includes(planId)) return undefined;
  return refuse(verdicts.approvalOfOtherPlan(approved.join(", "), planId));
}

/** What an approval overrides. */
function mergeGates({ stack, entry, plan, planId, state }: PlanFacts): Stop | undefined {
  const { apply } = stack.settings;
  if (apply === "never") return plan.hasChanges ? skip(verdicts.NEVER_APPLIED) : undefined;
  const known = entry.applied?.state;
  if (state && !state.exists && known?.hasResources)
    return refuse(verdicts.stateIsMissing(known.location, planId));
  const planned = new Set(plan.invocations.map(({ address }) => address));
  const actionsLeft = entry.actionsLeft?.filter((address) => !planned.has(address)) ?? [];
  if (actionsLeft.length > 0) return refuse(verdicts.actionsWereLeft(actionsLeft, planId));
  return apply === "manual" && plan.hasChanges ? skip(verdicts.manualOnly(planId)) : undefined;
}
