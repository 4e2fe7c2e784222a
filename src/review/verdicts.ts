import type { Plan } from "../model/plan.ts";
import { codeList, type Prose, prose } from "../model/prose.ts";
import type { Verdict } from "../model/result.ts";
import { protectedDestroys } from "./address-patterns.ts";

// Every reason for not applying a plan, with its way out. docs/apply.md has them as a table.

export function verdict(
  code: string,
  reason: Prose,
  wayOut: Prose,
  differences: Prose[] = [],
): Verdict {
  return { code, reason, differences, wayOut };
}

export function byApproval(planId: string): Prose {
  return prose`To apply the plan shown here, run this workflow by hand with ${`approve: ${planId}`}.`;
}

export function unlessUnprotected(plan: Plan, protect: string[]): Verdict | undefined {
  const addresses = protectedDestroys(plan, protect);
  if (addresses.length === 0) return undefined;
  return verdict(
    "protected",
    prose`The plan destroys ${codeList(addresses)}, which the \`protect\` setting forbids.`,
    prose`Change the code so that it stays, or take it out of \`protect\` in a pull request.`,
  );
}

export const STATE_IS_LOST = verdict(
  "state-is-lost",
  prose`The state is a local file, which would be lost with the runner's checkout.`,
  prose`Give the root a remote \`backend\`, or set \`apply: never\` for it.`,
);

export const NEVER_APPLIED = verdict(
  "never",
  prose`The settings say \`apply: never\`.`,
  prose`Apply it outside tfpr, or change the setting.`,
);

export const CANCELLED = verdict(
  "cancelled",
  prose`The run was cancelled before this stack's apply.`,
  prose`Re-run the job. The next merge also takes what is still due.`,
);

export const SUPERSEDED = verdict(
  "superseded",
  prose`The branch has moved on, and applying this older commit could roll a newer one back.`,
  prose`See the run for the branch's newest commit.`,
);

export const ALREADY_APPLIED = verdict(
  "already-applied",
  prose`This commit has already been applied.`,
  prose`To plan it again, run this workflow by hand.`,
);

export const APPROVAL_ON_RERUN = verdict(
  "approval-on-rerun",
  prose`A re-run does not repeat an approval.`,
  prose`Start a new run by hand, with the plan id in \`approve\`.`,
);

export function approvalOnOtherBranch(branch: string): Verdict {
  return verdict(
    "other-branch",
    prose`This stack is applied only from ${branch}.`,
    prose`Run the workflow by hand on that branch.`,
  );
}

export function approvalOfOtherPlan(approved: string, planId: string): Verdict {
  return verdict(
    "other-plan",
    prose`The plan is not the approved ${approved}: it has changed since, or \`mode\` differs.`,
    byApproval(planId),
  );
}

export function manualOnly(planId: string): Verdict {
  return verdict("manual", prose`The settings say \`apply: manual\`.`, byApproval(planId));
}

export function dormant(planId?: string): Verdict {
  return verdict(
    "dormant",
    prose`The environment was destroyed, and stays so.`,
    planId
      ? prose`To rebuild it, run this workflow by hand with ${`approve: ${planId}`}.`
      : prose`To rebuild it, run this workflow by hand for a plan id, and \`approve\` it.`,
  );
}

export function heldBy(stackId: string): Verdict {
  return verdict(
    "held",
    prose`Held for ${stackId}, which comes first and was refused or failed.`,
    prose`Put ${stackId} right; a re-run or the next merge then goes on. To go ahead anyway, run this workflow by hand for a plan id, and \`approve\` it.`,
  );
}
