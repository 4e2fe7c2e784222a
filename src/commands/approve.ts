import { didYouMean } from "../config/suggest.ts";
import { UserError } from "../model/errors.ts";
import { prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import type { Pipeline, Planned } from "../pipeline/pipeline.ts";
import { postApplyComments } from "../publish/apply-comments.ts";
import { publish } from "../publish/publish.ts";
import { standingOf, waitingCommits } from "../review/due.ts";
import { splitPlanId } from "../review/plan-id.ts";
import * as verdicts from "../review/verdicts.ts";
import { applyPlanned, decline, inOrder, keepProgress, unlessSafe, unplanned } from "./applier.ts";
import { branchOf, type GitHubRun, newReport, type Run } from "./run.ts";
import { allowedStacks } from "./select.ts";
import { type BranchHistory, readBranch } from "./timeline.ts";

/** Applies the plans whose ids are in `approve`, and no others. */
export async function approve(run: GitHubRun): Promise<number> {
  const jobs = approvedStacks(run);
  const { branch } = run.workflow;
  const history = branch && jobs.length > 0 ? await readBranch(run, branch, []) : undefined;
  const { order } = run.repository;
  // What is built first is torn down last.
  const precedes = (one: Stack, other: Stack): boolean =>
    run.inputs.mode === "destroy" ? order.precedes(other, one) : order.precedes(one, other);
  const results = await inOrder(run, jobs, precedes, (pipeline, job) =>
    takeStack(run, history, pipeline, job),
  );

  const report = newReport(run, { kind: "apply", results, isApproval: true });
  const exitCode = publish(run, report);
  if (history && run.inputs.mode === "normal") {
    await postApplyComments(run, report, (result) =>
      result.applied ? waitingCommits(history.timeline, result.stack.id) : [],
    );
  }
  return Math.max(exitCode, Number(run.signal.aborted));
}

/** Another job may be the one for an id, but some stack must be. */
export function approvedStacks(run: Run): SelectedStack[] {
  const known = run.repository.allStacks.map((stack) => stack.id);
  const ids = run.inputs.approve.map((planId) => splitPlanId(planId).stackId);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new UserError(
      `\`approve\` names the stack \`${unknown}\`, which does not exist. ${didYouMean(unknown, known)}`,
    );
  return allowedStacks(run)
    .filter((stack) => ids.includes(stack.id))
    .map((stack) => ({ stack, takenBecause: prose`its plan was approved` }));
}

async function takeStack(
  run: GitHubRun,
  history: BranchHistory | undefined,
  pipeline: Pipeline,
  job: SelectedStack,
): Promise<StackResult> {
  const { stack } = job;
  const branch = branchOf(run, stack) ?? "";
  if (run.workflow.isRerun) return unplanned(job, "refused", verdicts.APPROVAL_ON_RERUN);
  if (!history || branch !== run.workflow.branch)
    return unplanned(job, "refused", verdicts.approvalOnOtherBranch(branch));
  if (stack.settings.apply === "never") return unplanned(job, "refused", verdicts.NEVER_APPLIED);
  if (standingOf(history.timeline, stack.id).superseded)
    return unplanned(job, "refused", verdicts.SUPERSEDED);

  const result = await pipeline.runStack(job, {
    mode: run.inputs.mode,
    lock: true,
    whenPlanned: (planned) => decide(run, history, stack, planned),
  });
  // An approval that came to nothing says nothing of the stack: a mistyped id must not hold the stacks after it.
  if (result.applied || result.status === "no-changes") await keepProgress(run, result);
  return result;
}

async function decide(
  run: GitHubRun,
  history: BranchHistory,
  stack: Stack,
  planned: Planned,
): Promise<void> {
  const approved = run.inputs.approve.filter((planId) => splitPlanId(planId).stackId === stack.id);
  const refusal = approved.includes(planned.planId)
    ? unlessSafe(stack, planned)
    : verdicts.approvalOfOtherPlan(approved.join(", "), planned.planId);
  return refusal ? decline(planned, "refused", refusal) : applyPlanned(run, history, planned);
}
