import { isDormant } from "../apply/dormant.ts";
import type { Taken } from "../apply/flow.ts";
import { laterCommitsNote } from "../apply/news.ts";
import { applyOrder } from "../apply/order.ts";
import { type TakeContext, takeStacks } from "../apply/take.ts";
import { tellPullRequests } from "../apply/tell.ts";
import type { BranchCommit } from "../apply/timeline.ts";
import { setStatus } from "../github/commits.ts";
import { unique } from "../model/collections.ts";
import type { Change, Stack } from "../model/stack.ts";
import { Pipeline } from "../pipeline/pipeline.ts";
import { tellOpenPulls } from "../publish/out-of-date.ts";
import { publish } from "../publish/publish.ts";
import { type ApplySelection, selectToApply } from "./apply-selection.ts";
import { type GitHubRun, newReport } from "./run.ts";
import { requireFewEnough, warningsFor } from "./select.ts";

/**
 * Applies what a push brought and what earlier runs left undone, or the plans that were approved.
 * Also returns what the commits behind that changed.
 */
export async function apply(run: GitHubRun): Promise<{ exitCode: number; change?: Change }> {
  const selection = await selectToApply(run);
  if (!selection) {
    run.output.info("No stack is applied from this branch.");
    return { exitCode: publish(run, newReport(run, { kind: "apply" })) };
  }
  const { request, reader, stacks } = selection;
  const { history } = reader;
  const taken = await take(run, selection);

  const pushed = history.timeline.commits.slice(0, history.timeline.pushed);
  const base = pushed.at(-1)?.parent;
  const report = newReport(run, {
    kind: "apply",
    results: taken.map(({ result }) => result),
    notes: [
      ...laterCommitsNote(stacks, history.timeline, (id) => reader.of(id)),
      ...(base ? await warningsFor(run, { base, change: together(pushed) }) : []),
    ],
    isApproval: request.approval !== undefined,
  });
  const exitCode = publish(run, report);
  if (request.mode === "normal") await tellPullRequests(run, history, report, taken);
  await tellOpenPulls(run, run.workflow.sha, report.results);

  const isOwnChangeHeld = taken.some(({ hold, progress }) => hold?.isFailure && progress?.isPushed);
  const waiting = taken.flatMap(({ progress }) => progress?.waiting ?? []);
  return {
    exitCode: Math.max(exitCode, Number(isOwnChangeHeld || run.signal.aborted)),
    change: together(unique([...pushed, ...waiting])),
  };
}

function take(
  run: GitHubRun,
  { request, ledger, reader, selected }: ApplySelection,
): Promise<Taken[]> {
  const { github, output, repository, workflow } = run;
  requireFewEnough(selected);
  const names = selected.map(({ stack }) => stack.id).join(", ");
  output.info(selected.length > 0 ? `Taking ${names}` : "No stack to apply.");

  const context: TakeContext = {
    request,
    ledger,
    reader,
    stacks: repository.allStacks,
    order: applyOrder(repository.allStacks, repository.order, request.mode),
    masker: run.masker,
    maxParallel: run.inputs.maxParallel,
    signal: run.signal,
    log: output.info,
    warn: (message) => output.annotate({ severity: "warning", message }),
    now: () => github.now(),
    setStatus: (status) => setStatus(github, workflow.sha, status, workflow.url),
    isUnusable: (stack) => isUnusable(run, stack),
    isDormant: (stack, { entry, waiting }) =>
      isDormant(run, stack, entry, waiting.at(-1)?.parent ?? run.head),
    withPipeline(waiting, use) {
      const changedFiles = new Set(together(waiting).files.map(({ path }) => path));
      return Pipeline.with({ ...run, base: waiting.at(-1)?.parent, changedFiles }, selected, use);
    },
  };
  return takeStacks(context, selected);
}

function isUnusable({ repository }: GitHubRun, stack: Stack): boolean {
  const { need, stateIsLost } = repository.summary(stack);
  return Boolean(need || stateIsLost);
}

function together(commits: BranchCommit[]): Change {
  return { files: commits.flatMap((commit) => commit.change.files) };
}
