import type { Plan } from "../model/plan.ts";
import { type Prose, prose } from "../model/prose.ts";
import type { Verdict } from "../model/result.ts";
import { differences } from "./cover.ts";
import type { Review } from "./evidence.ts";
import { splitPlanId } from "./plan-id.ts";
import type { StackRecord } from "./record.ts";
import type { RecordOptions } from "./reviewed.ts";
import { byApproval, verdict } from "./verdicts.ts";

/** What the ledger knows of the time between a stack's reviews and this plan. */
export interface History {
  /**
   * The records of the merges that were applied to the stack after the oldest of the reviews was
   * planned, oldest first. A merge that was in the review's base, but not yet applied, is one.
   */
  appliedSince: StackRecord[];
  /** The state's lineage and serial are those that the ledger's last apply left. */
  stateIsLedgers: boolean;
}

/** Unset when the reviews cover the plan. */
export function unlessReviewed(
  plan: Plan,
  planId: string,
  found: { reviews: Review[] } | { fault: Prose },
  recordOptions: RecordOptions,
  _history?: History,
): Verdict | undefined {
  if ("fault" in found) return verdict("not-reviewed", found.fault, byApproval(planId));
  const stacks = found.reviews.map((review) => review.stack);
  if (stacks.some((stack) => stack.digest === splitPlanId(planId).digest)) return undefined;

  const differing = differences(
    plan,
    stacks.flatMap((stack) => stack.changes ?? []),
    recordOptions,
  );
  if (differing.length === 0) return undefined;
  const pulls = found.reviews.flatMap(({ pull }, index) =>
    index > 0 ? prose`, #${pull}` : prose`#${pull}`,
  );
  if (stacks.some((stack) => !stack.changes)) {
    const reason = prose`The plan reviewed in ${pulls} was too large to record in full, and this plan is not identical to it.`;
    return verdict("not-reviewed", reason, byApproval(planId));
  }
  return verdict(
    "not-reviewed",
    prose`The plan differs from what was reviewed in ${pulls}.`,
    byApproval(planId),
    differing,
  );
}
