import { contextOf } from "../github/stack-status.ts";
import type { Outcome } from "../ledger/entry.ts";
import type { CommitStatus } from "../model/history.ts";

// A stack's status on a merged commit. It is for people: tfpr goes by the ledger.

const STATUSES = {
  applying: { state: "pending", description: "Applying" },
  applied: { state: "success", description: "Applied" },
  "no-changes": { state: "success", description: "No changes" },
  destroyed: { state: "success", description: "Destroyed" },
  waiting: { state: "pending", description: "Waiting: its plan needs an approval" },
  skipped: { state: "success", description: "Skipped: nothing was applied" },
  refused: { state: "failure", description: "Refused: nothing was applied" },
  "plan-failed": { state: "failure", description: "Plan failed: nothing was applied" },
  "apply-failed": { state: "failure", description: "Apply failed" },
  "hook-failed": { state: "failure", description: "Applied: an after-apply hook failed" },
} as const;
export type StatusName = keyof typeof STATUSES;

export function statusFor(stackId: string, name: StatusName): CommitStatus {
  return { context: contextOf(stackId), ...STATUSES[name] };
}

export function statusAfter({ state, reason }: Outcome, hasApplied: boolean): StatusName {
  if (state === "failed") return reason === "apply-failed" ? reason : "plan-failed";
  if (state === "dormant") return reason ? "skipped" : "destroyed";
  if (state === "applied") return hasApplied ? state : "no-changes";
  return state;
}
