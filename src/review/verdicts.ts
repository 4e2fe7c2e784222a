import type { Plan } from "../model/plan.ts";
import { codeList, type Prose, prose } from "../model/prose.ts";
import type { Verdict } from "../model/result.ts";
import { protectedDestroys } from "./address-patterns.ts";
import { differences } from "./cover.ts";
import type { Review } from "./evidence.ts";
import { splitPlanId } from "./plan-id.ts";
import type { Lens } from "./reviewed.ts";

// Every reason for not applying a plan, with its way out. docs/apply.md has them as a table.

function verdict(reason: Prose, wayOut: Prose, differences: Prose[] = []): Verdict {
  return { reason, differences, wayOut };
}

function byApproval(planId: string): Prose {
  return prose`To apply the plan shown here, run this workflow by hand with ${`approve: ${planId}`}.`;
}

/** Unset when the reviews cover the plan. */
export function unlessReviewed(
  plan: Plan,
  planId: string,
  found: { reviews: Review[] } | { fault: Prose },
  lens: Lens,
): Verdict | undefined {
  if ("fault" in found) return verdict(found.fault, byApproval(planId));
  const stacks = found.reviews.map((review) => review.stack);
  if (stacks.some((stack) => stack.digest === splitPlanId(planId).digest)) return undefined;

  const differing = differences(
    plan,
    stacks.flatMap((stack) => stack.changes ?? []),
    lens,
  );
  if (differing.length === 0) return undefined;
  const pulls = found.reviews.flatMap(({ pull }, index) => (index > 0 ? prose`, #${pull}` : prose`#${pull}`));
  if (stacks.some((stack) => !stack.changes)) {
    const reason = prose`The plan reviewed in ${pulls} was too large to record in full, and this plan is not identical to it.`;
    return verdict(reason, byApproval(planId));
  }
  return verdict(prose`The plan differs from what was reviewed in ${pulls}.`, byApproval(planId), differing);
}

export function unlessUnprotected(plan: Plan, protect: string[]): Verdict | undefined {
  const addresses = protectedDestroys(plan, protect);
  if (addresses.length === 0) return undefined;
  return verdict(
    prose`The plan destroys ${codeList(addresses)}, which the \`protect\` setting forbids.`,
    prose`Change the code so that it stays, or take it out of \`protect\` in a pull request.`,
  );
}

export const STATE_IS_LOST = verdict(
  prose`The state is a local file, which would be lost with the runner's checkout.`,
  prose`Give the root a remote \`backend\`, or set \`apply: never\` for it.`,
);

export const NEVER_APPLIED = verdict(
  prose`The settings say \`apply: never\`.`,
  prose`Apply it outside tfpr, or change the setting.`,
);

export const CANCELLED = verdict(
  prose`The run was cancelled before this stack's apply.`,
  prose`Re-run the job. The next merge also takes what is still due.`,
);

export const SUPERSEDED = verdict(
  prose`The branch has moved on, and applying this older commit could roll a newer one back.`,
  prose`See the run for the branch's newest commit.`,
);

export const ALREADY_APPLIED = verdict(
  prose`This commit has already been applied.`,
  prose`To plan it again, run this workflow by hand.`,
);

export const APPROVAL_ON_RERUN = verdict(
  prose`A re-run does not repeat an approval.`,
  prose`Start a new run by hand, with the plan id in \`approve\`.`,
);

export function approvalOnOtherBranch(branch: string): Verdict {
  return verdict(prose`This stack is applied only from ${branch}.`, prose`Run the workflow by hand on that branch.`);
}

export function approvalOfOtherPlan(approved: string, planId: string): Verdict {
  return verdict(
    prose`The plan is not the approved ${approved}: it has changed since, or \`mode\` differs.`,
    byApproval(planId),
  );
}

export function manualOnly(planId: string): Verdict {
  return verdict(prose`The settings say \`apply: manual\`.`, byApproval(planId));
}

export function dormant(planId?: string): Verdict {
  return verdict(
    prose`The environment was destroyed, and stays so.`,
    planId
      ? prose`To rebuild it, run this workflow by hand with ${`approve: ${planId}`}.`
      : prose`To rebuild it, run this workflow by hand for a plan id, and \`approve\` it.`,
  );
}

export function heldBy(stackId: string): Verdict {
  return verdict(
    prose`Held for ${stackId}, which comes first and was refused or failed.`,
    prose`Put ${stackId} right; a re-run or the next merge then goes on. To go ahead anyway, run this workflow by hand for a plan id, and \`approve\` it.`,
  );
}
