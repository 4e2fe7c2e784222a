import { unique } from "../model/collections.ts";
import type { StackResult } from "../model/result.ts";
import type { Change, Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import type { Pipeline, Planned } from "../pipeline/pipeline.ts";
import { postApplyComments } from "../publish/apply-comments.ts";
import { publish } from "../publish/publish.ts";
import { unreportedCommits, waitingCommits } from "../review/due.ts";
import { Holds } from "../review/holds.ts";
import { unlessReviewed } from "../review/judge.ts";
import * as verdicts from "../review/verdicts.ts";
import { applyPlanned, decline, inOrder, keepProgress, unlessSafe, unplanned } from "./applier.ts";
import { wasDestroyed } from "./dormant.ts";
import { type DueStacks, dueStacks } from "./due-stacks.ts";
import { type GitHubRun, newReport } from "./run.ts";
import { warningsFor } from "./select.ts";
import { type BranchCommit, commitsToAnswerFor, gatherEvidence } from "./timeline.ts";

/** Applies what a push brought, and what earlier runs left undone. Also returns what those commits changed. */
export async function apply(run: GitHubRun): Promise<{ exitCode: number; change?: Change }> {
  const due = await dueStacks(run);
  if (!due) {
    run.output.info("No stack is applied from this branch.");
    return { exitCode: publish(run, newReport(run, { kind: "apply" })) };
  }
  const { jobs, history, standing } = due;
  const {
    allStacks: stacks,
    order: { precedes },
  } = run.repository;
  const merge: Merge = {
    ...due,
    run,
    holds: new Holds<Stack>(stacks, precedes, standing),
    held: new Set(),
    // Started now, so that any wait for GitHub overlaps the plans.
    gathered: gatherEvidence(
      run,
      history,
      jobs.map((job) => job.stack),
    ),
  };
  const settled = merge.gathered.catch(() => {});
  const results = await inOrder(run, jobs, precedes, (pipeline, job) =>
    takeStack(merge, pipeline, job),
  );

  const pushed = history.timeline.commits.slice(0, history.timeline.pushed);
  const base = pushed.at(-1)?.parent;
  const warnings = base ? await warningsFor(run, { base, change: together(pushed) }) : [];
  const report = newReport(run, { kind: "apply", results, notes: [...history.notes, ...warnings] });
  const exitCode = publish(run, report);

  await settled;
  const stackOf = new Map(jobs.map(({ stack }) => [stack.id, stack]));
  await postApplyComments(run, report, (result) => [
    ...pushed.filter((commit, index) => index === 0 || commit.affected.has(result.stack.id)),
    ...olderCommitsToTell(merge, stackOf.get(result.stack.id) as Stack, result),
  ]);
  const isOwnChangeHeld = [...merge.held].some((stack) => standing(stack).pushed);
  return {
    exitCode: Math.max(exitCode, Number(isOwnChangeHeld || run.signal.aborted)),
    change: together(unique([...pushed, ...jobs.flatMap((job) => standing(job.stack).pending)])),
  };
}

interface Merge extends DueStacks {
  run: GitHubRun;
  holds: Holds<Stack>;
  held: Set<Stack>;
  gathered: Promise<void>;
}

function together(commits: BranchCommit[]): Change {
  return { files: commits.flatMap((commit) => commit.change.files) };
}

/** An older pull request hears of a stack when there is news for it, not at every merge while the stack waits. */
function olderCommitsToTell(
  { history: { timeline, evidence }, held }: Merge,
  stack: Stack,
  { status, verdict }: StackResult,
): BranchCommit[] {
  if (verdict === verdicts.SUPERSEDED || verdict === verdicts.ALREADY_APPLIED) return [];
  const isDone = status === "applied" || status === "no-changes";
  // A new stack is affected by old commits that knew nothing of it.
  return (isDone ? waitingCommits : unreportedCommits)(timeline, stack.id).filter(
    (commit) =>
      !evidence.hasApplyComment(commit) ||
      (!held.has(stack) && evidence.mentions(commit, stack.id)),
  );
}

async function takeStack(
  merge: Merge,
  pipeline: Pipeline,
  job: SelectedStack,
): Promise<StackResult> {
  const { run, holds, history } = merge;
  const { stack } = job;
  const { pending, superseded, applied } = merge.standing(stack);
  // These leave no status, so the stack stays as due as it was.
  if (superseded) return unplanned(job, "skipped", verdicts.SUPERSEDED);
  if (applied && run.workflow.isRerun) {
    holds.settle(stack, undefined);
    return unplanned(job, "skipped", verdicts.ALREADY_APPLIED);
  }
  if (run.signal.aborted) return unplanned(job, "skipped", verdicts.CANCELLED);
  const isApplied = stack.settings.apply === "reviewed" || stack.settings.apply === "always";
  const holder = isApplied ? holds.holderOf(stack) : undefined;
  if (holder) {
    holds.settle(stack, holder);
    merge.held.add(stack);
    return unplanned(job, "skipped", verdicts.heldBy(holder.id));
  }

  const result = await pipeline.runStack(job, {
    mode: "normal",
    lock: isApplied,
    isDormant: () =>
      wasDestroyed(run, stack, pending.at(-1)?.parent ?? run.head, history.timeline.commits),
    whenPlanned: (planned) => decide(merge, stack, planned),
  });
  holds.settle(
    stack,
    result.status === "failed" || result.status === "refused" ? stack : undefined,
  );
  if (result.verdict !== verdicts.CANCELLED && result.verdict !== verdicts.SUPERSEDED)
    await keepProgress(run, result);
  return result;
}

async function decide(merge: Merge, stack: Stack, planned: Planned): Promise<void> {
  const { run, history } = merge;
  const { plan, planId, result } = planned;
  const { apply: setting, volatile } = stack.settings;
  if (result.state === "dormant") return;
  if (setting === "never" || setting === "manual") {
    if (plan.hasChanges)
      decline(
        planned,
        "skipped",
        setting === "never" ? verdicts.NEVER_APPLIED : verdicts.manualOnly(planId),
      );
    return;
  }
  if (!plan.hasChanges) return applyPlanned(run, history, planned);

  let refusal = unlessSafe(stack, planned);
  if (!refusal && setting === "reviewed") {
    await merge.gathered;
    const reviews = history.evidence.reviewsOf(
      stack.id,
      commitsToAnswerFor(history.timeline, stack),
      history.timeline.commits,
    );
    refusal = unlessReviewed(plan, planId, reviews, { masker: run.masker, volatile });
  }
  return refusal ? decline(planned, "refused", refusal) : applyPlanned(run, history, planned);
}
