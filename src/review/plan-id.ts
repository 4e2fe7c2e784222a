import { shortHash } from "../model/hash.ts";
import type { Plan } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { type RecordOptions, reviewedChanges } from "./reviewed.ts";

/** `<stack id>@<hash>`. The recordOptions must hold this stack's secrets alone, or the id would depend on its neighbours. */
export function planIdOf(
  stackId: string,
  plan: Plan,
  mode: Mode,
  recordOptions: RecordOptions,
): string {
  return `${stackId}@${shortHash(JSON.stringify([stackId, mode, reviewedChanges(plan, mode, recordOptions)]))}`;
}

export function splitPlanId(planId: string): { stackId: string; digest: string } {
  const at = planId.lastIndexOf("@");
  return { stackId: planId.slice(0, at), digest: planId.slice(at + 1) };
}

/** Whether an id that somebody approved names this plan, whichever release printed it. */
export function isIdOf(approved: string, plan: Plan, planId: string): boolean {
  if (approved === planId) return true;
  const { stackId, digest } = splitPlanId(approved);
  return stackId === splitPlanId(planId).stackId && digest === plan.formerDigest?.();
}
