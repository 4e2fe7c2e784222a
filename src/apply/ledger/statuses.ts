import { contextOf, STACK_STATUS_PREFIX } from "../../github/stack-status.ts";
import type { CommitStatus } from "../../model/history.ts";
import type { Result } from "./entry.ts";
import type { Notice } from "./notices.ts";

// Statuses are for people, and are the memory of a job that may not write the ledger. A description
// is read back by its start, so the words before a colon never change.
const STATUSES = {
  applying: { state: "pending", description: "Applying" },
  applied: { state: "success", description: "Applied" },
  "no-changes": { state: "success", description: "No changes" },
  destroyed: { state: "success", description: "Destroyed" },
  skipped: { state: "success", description: "Skipped: nothing was applied" },
  refused: { state: "failure", description: "Refused: nothing was applied" },
  "plan-failed": { state: "failure", description: "Plan failed: nothing was applied" },
  "apply-failed": { state: "failure", description: "Apply failed" },
} as const;

const IS_EMPTY = ": the state holds no resources";
const HOOK_FAILED = ": an after-apply hook failed";

export function statusFor(
  stackId: string,
  result: Result | "applying",
  isEmpty = false,
): CommitStatus {
  const { state, description } = STATUSES[result];
  const saysEmpty = isEmpty && (result === "applied" || result === "no-changes");
  return {
    context: contextOf(stackId),
    state,
    description: description + (saysEmpty ? IS_EMPTY : ""),
  };
}

/** For a job that cannot note it in the ledger. */
export function statusAfterFailedHook(stackId: string): CommitStatus {
  const status = statusFor(stackId, "applied");
  return { ...status, description: status.description + HOOK_FAILED };
}

export function isStackStatus(status: CommitStatus): boolean {
  return status.context.startsWith(STACK_STATUS_PREFIX);
}

/** A status that somebody set by hand counts by its state. */
const BY_STATE = {
  pending: "applying",
  success: "applied",
  failure: "refused",
  error: "refused",
} as const;

export function noticeInStatus(commit: string, status: CommitStatus): Notice {
  const { state, description, createdAt = "", targetUrl } = status;
  const [words] = description.split(":");
  const known = Object.entries(STATUSES).find(
    ([, one]) => one.state === state && one.description.split(":")[0] === words,
  );
  return {
    source: "status",
    result: (known?.[0] as Notice["result"] | undefined) ?? BY_STATE[state],
    commit,
    at: createdAt,
    run: targetUrl,
    isEmpty: description.endsWith(IS_EMPTY),
    hookFailed: description.endsWith(HOOK_FAILED),
  };
}
