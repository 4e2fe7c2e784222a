import { type ApplyRequest, gatesOnApproval } from "../apply/gates.ts";
import type { Ledger } from "../apply/ledger/ledger.ts";
import type { ProgressReader } from "../apply/progress-reader.ts";
import { dueStacks } from "../apply/selection.ts";
import { prose } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import { splitPlanId } from "../review/plan-id.ts";
import { isMainBranch, ledgerOf, readerOf } from "./branch.ts";
import { requireGuardedBranch, requireOwnCommit, stacksNamed } from "./named-stacks.ts";
import { actorOf, branchOf, type GitHubRun, type Run, repairOf } from "./run.ts";
import { ALL_STACKS, allowedStacks, requireTerraformFiles } from "./select.ts";

/** The stacks that a merge or an approval names. */
export interface ApplySelection {
  request: ApplyRequest;
  ledger: Ledger;
  reader: ProgressReader;
  /** The job's stacks whose progress has been read. */
  stacks: Stack[];
  selected: SelectedStack[];
}

/** Unset for a push to a branch from which no stack is applied. */
export async function selectToApply(run: GitHubRun): Promise<ApplySelection | undefined> {
  const request = applyRequestOf(run);
  const { commit: sha, branch, approval } = request;
  const ledger = ledgerOf(run);
  const reader = readerOf(run, ledger, branch ?? "", sha);
  const found = approval ? await ofApproval(run, reader, request) : await ofMerge(run, reader);
  return found && { request, ledger, reader, ...found };
}

type Found = Pick<ApplySelection, "stacks" | "selected">;

async function ofMerge(run: GitHubRun, reader: ProgressReader): Promise<Found | undefined> {
  const { branch } = run.workflow;
  const stacks = allowedStacks(run).filter((stack) => branchOf(run, stack) === branch);
  if (stacks.length === 0 && !isMainBranch(run, branch)) return undefined;
  requireOwnCommit(run);
  const due = await dueStacks(reader, stacks, run.repository.allStacks);
  const { commits, pushed } = reader.history.timeline;
  requireTerraformFiles(run, {
    files: commits.slice(0, pushed).flatMap(({ change }) => change.files),
  });
  if (!run.inputs.all) return { stacks, selected: due };
  const reasons = new Map(due.map(({ stack, takenBecause }) => [stack, takenBecause]));
  return {
    stacks,
    selected: stacks.map((stack) => ({ stack, takenBecause: reasons.get(stack) ?? ALL_STACKS })),
  };
}

async function ofApproval(
  run: GitHubRun,
  reader: ProgressReader,
  request: ApplyRequest,
): Promise<Found> {
  const selected = approvedStacks(run);
  const stacks = selected
    .map(({ stack }) => stack)
    .filter((stack) => !gatesOnApproval(stack, request));
  if (stacks.length === 0) return { stacks, selected };
  requireOwnCommit(run);
  await requireGuardedBranch(run, stacks);
  await reader.read(stacks.map(({ id }) => id));
  return { stacks, selected };
}

export function approvedStacks(run: Run): SelectedStack[] {
  const { task } = run.request;
  const planIds = task.name === "approval" ? task.planIds : [];
  const stacks = stacksNamed(
    run,
    planIds.map((planId) => splitPlanId(planId).stackId),
  );
  return stacks.map((stack) => ({ stack, takenBecause: prose`its plan was approved` }));
}

export function applyRequestOf(run: GitHubRun): ApplyRequest {
  const { task } = run.request;
  const { sha, branch, url, isRerun } = run.workflow;
  return {
    commit: sha,
    branch,
    defaultBranch: run.defaultBranch,
    runUrl: url,
    isRerun,
    mode: run.inputs.mode,
    isRepair: repairOf(run) !== undefined,
    isTargeted: run.inputs.target.length > 0,
    actor: actorOf(run),
    approval: task.name === "approval" ? { planIds: task.planIds } : undefined,
  };
}
