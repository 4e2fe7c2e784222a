import { GitHubError } from "../github/client.ts";
import { setStatus } from "../github/commits.ts";
import type { StackResult, Verdict } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import { emptyResult, type SelectedStack } from "../pipeline/context.ts";
import { Pipeline, type Planned } from "../pipeline/pipeline.ts";
import { schedule } from "../pipeline/scheduler.ts";
import { type Outcome, statusFor } from "../review/progress.ts";
import { STATE_IS_LOST, SUPERSEDED, unlessUnprotected } from "../review/verdicts.ts";
import type { GitHubRun } from "./run.ts";
import { requireFewEnough } from "./select.ts";
import type { BranchHistory } from "./timeline.ts";

// What a merge and an approval have in common.

/** Runs `work` on each job once the jobs that precede it have ended. */
export function inOrder(
  run: GitHubRun,
  jobs: SelectedStack[],
  precedes: (earlier: Stack, later: Stack) => boolean,
  work: (pipeline: Pipeline, job: SelectedStack) => Promise<StackResult>,
): Promise<StackResult[]> {
  requireFewEnough(jobs);
  run.output.info(
    jobs.length > 0 ? `Taking ${jobs.map((job) => job.stack.id).join(", ")}` : "No stack to apply.",
  );
  return Pipeline.with(run, jobs, (pipeline) => {
    const tasks = jobs.map((job) => ({
      name: job.stack.id,
      after: jobs.flatMap((other, index) => (precedes(other.stack, job.stack) ? [index] : [])),
      run: () => work(pipeline, job),
    }));
    return schedule(tasks, run.inputs.maxParallel, run.output.info);
  });
}

/** The result of a stack that is not even planned. */
export function unplanned(
  job: SelectedStack,
  status: "skipped" | "refused",
  verdict: Verdict,
): StackResult {
  return { ...emptyResult(job), status, verdict };
}

export function decline(
  { result }: Planned,
  status: "skipped" | "refused",
  verdict: Verdict,
): void {
  Object.assign(result, { status, verdict });
}

/** What no review and no approval overrides. */
export function unlessSafe(stack: Stack, { plan, details }: Planned): Verdict | undefined {
  return details.stateIsLost ? STATE_IS_LOST : unlessUnprotected(plan, stack.settings.protect);
}

/** An empty plan is applied too, which saves what the refresh found. */
export async function applyPlanned(
  run: GitHubRun,
  history: BranchHistory,
  planned: Planned,
): Promise<void> {
  const { result, plan, details } = planned;
  if (!plan.hasChanges) return details.stateIsLost ? undefined : planned.apply();
  if (await history.isOvertaken(result.stack.id)) return decline(planned, "skipped", SUPERSEDED);
  // If this cannot be written, neither a later run nor an older one would know of the apply, so it does not start.
  if (run.inputs.mode !== "refresh-only") await writeStatus(run, result, "applying");
  await planned.apply();
  result.status = "applied";
}

/** Writes the stack's final status. The apply's result stands whether or not GitHub takes it. */
export async function keepProgress(run: GitHubRun, result: StackResult): Promise<void> {
  if (run.inputs.mode === "refresh-only") return;
  await writeStatus(run, result, outcomeOf(run, result)).catch((error: unknown) => {
    if (!(error instanceof GitHubError)) throw error;
    if (error.message !== result.error)
      run.output.annotate({ severity: "warning", message: error.message });
  });
}

function outcomeOf(run: GitHubRun, { status, applied }: StackResult): Outcome {
  if (status === "failed") return applied ? "apply-failed" : "plan-failed";
  if (status === "refused" || status === "skipped") return status;
  if (run.inputs.mode === "destroy") return "destroyed";
  return status === "applied" ? status : "no-changes";
}

function writeStatus(
  { github, workflow }: GitHubRun,
  result: StackResult,
  outcome: Outcome,
): Promise<void> {
  return setStatus(github, workflow.sha, statusFor(result.stack.id, outcome), workflow.url);
}
