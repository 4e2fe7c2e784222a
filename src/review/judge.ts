import type { Plan } from "../model/plan.ts";
import { type Prose, prose } from "../model/prose.ts";
import type { Verdict } from "../model/result.ts";
import { differences } from "./cover.ts";
import type { RecordOptions } from "./effects.ts";
import type { Review } from "./evidence.ts";
import type { SinceReview } from "./other-merges.ts";
import { splitPlanId } from "./plan-id.ts";
import { unlessSteady } from "./unsteady.ts";
import { byApproval, verdict } from "./verdicts.ts";

export type { SinceReview };

/** Unset when the reviews cover the plan. */
export function unlessReviewed(
  plan: Plan,
  planId: string,
  found: { reviews: Review[] } | { fault: Prose },
  recordOptions: RecordOptions,
  history?: SinceReview,
): Verdict | undefined {
  const refusal = (reason: Prose, lines: Prose[] = []): Verdict => {
    const unsteady = unlessSteady(plan, recordOptions);
    const wayOut = unsteady ? prose`${unsteady.reason} ${unsteady.wayOut}` : byApproval(planId);
    return verdict("not-reviewed", reason, wayOut, lines);
  };
  if ("fault" in found) return refusal(found.fault);
  const stacks = found.reviews.map((review) => review.stack);
  if (stacks.some(({ digest }) => digest === splitPlanId(planId).digest)) return undefined;

  const reviews = stacks.map((stack) => stack.changes ?? []);
  const differing = differences(plan, reviews, recordOptions, history);
  if (differing.length === 0) return undefined;
  if (stacks.some((stack) => stack.isOfPlan?.(plan, recordOptions))) return undefined;

  const pulls = found.reviews.flatMap(({ pull }, index) =>
    index > 0 ? prose`, #${pull}` : prose`#${pull}`,
  );
  if (stacks.some((stack) => !stack.changes)) {
    return refusal(
      prose`The plan reviewed in ${pulls} was too large to record in full, and this plan is not identical to it.`,
    );
  }
  return refusal(prose`The plan differs from what was reviewed in ${pulls}.`, differing);
}
