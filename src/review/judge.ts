import type { Plan } from "../model/plan.ts";
import { type Prose, prose } from "../model/prose.ts";
import type { Verdict } from "../model/verdict.ts";
import { differences } from "./cover.ts";
import { codeDifferences } from "./cover-code.ts";
import type { RecordOptions } from "./effects.ts";
import type { Review } from "./evidence.ts";
import type { SinceReview } from "./other-merges.ts";
import { splitPlanId } from "./plan-id.ts";
import type { StackRecord } from "./record.ts";
import { unlessSteady } from "./unsteady.ts";
import { approvable, verdict } from "./verdicts.ts";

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
    if (!unsteady) return { ...approvable("not-reviewed", reason, planId), differences: lines };
    return verdict("not-reviewed", reason, prose`${unsteady.reason} ${unsteady.wayOut}`, lines);
  };
  if ("fault" in found) return refusal(found.fault);
  const stacks = found.reviews.map((review) => review.stack);
  const { digest } = splitPlanId(planId);
  const differing = [...uncovered(plan, digest, stacks, recordOptions, history)];
  if (differing.length === 0) {
    const grown = found.reviews.find((review) => review.grewAfterApprovals);
    return grown && planGrew(grown.pull, planId);
  }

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

/** What the records do not cover of a plan, a line each. */
export function* uncovered(
  plan: Plan,
  digest: string,
  records: StackRecord[],
  options: RecordOptions,
  history?: SinceReview,
): Generator<Prose> {
  if (records.some((one) => one.digest === digest || one.isOfPlan?.(plan, options))) return;
  const changes = records.map((record) => record.changes ?? []);
  yield* differences(plan, changes, options, history);
  yield* codeDifferences(plan, records, history, options.masker);
}

function planGrew(pull: number, planId: string): Verdict {
  return approvable(
    "plan-grew",
    prose`The plan of #${pull} grew after that pull request was approved, and nobody approved it again before the merge.`,
    planId,
  );
}
