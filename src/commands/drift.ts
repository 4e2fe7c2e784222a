import { isDormant } from "../branch/dormant.ts";
import type { PendingChanges } from "../branch/pending-changes.ts";
import { syncDriftIssues } from "../drift/issues.ts";
import { type Prose, prose } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import type { StackOptions } from "../pipeline/planned-stack.ts";
import { annotate } from "../publish/annotations.ts";
import { setOutputs } from "../publish/publish.ts";
import { driftSummary, renderDrift, type StackDrift } from "../report/drift.ts";
import { driftOf } from "../review/drift.ts";
import { describeReservation } from "../tries/notes.ts";
import { isOnGitHub } from "./host.ts";
import { readPendingChanges } from "./plan-selection.ts";
import { planStacks } from "./plan-stacks.ts";
import { branchOf, newReport, type Run } from "./run.ts";
import { ALL_STACKS, allowedStacks, requireTerraformFiles } from "./select.ts";

/** The CLI's exit code for drift, as Terraform's `-detailed-exitcode` has it. */
const DRIFT_FOUND = 2;

/**
 * Plans every stack with no lock, and keeps an issue for each that differs from its code. It never
 * applies.
 */
export async function drift(run: Run): Promise<number> {
  const { masker, output } = run;
  requireTerraformFiles(run);
  const { stacks, skipped, branch } = await stacksToCheck(run);
  const selected = stacks.map((stack) => ({ stack, takenBecause: ALL_STACKS }));
  const { results } = await planStacks(
    run,
    { selected, modules: [] },
    { mode: "normal", planOnly: true, isDormant: dormantAmong(run, stacks, branch) },
  );
  if (run.signal.aborted) return 1;

  const drifts = results.map((result, index): StackDrift => {
    const stack = stacks[index] as Stack;
    const found = driftOf(result, { masker, volatile: stack.settings.volatile });
    return {
      ...found,
      lifecycles:
        found.manual.length > 0
          ? run.repository.inspect(stack, run.environment).lifecycles
          : new Map(),
    };
  });
  const notes = skipped.map((text) => ({ level: "info" as const, text }));
  const report = newReport(run, { kind: "plan", commit: run.head, results, notes });
  annotate(run, { ...report, results: results.filter((result) => result.status === "failed") });
  output.summarize((bytes) =>
    renderDrift(report, drifts, { masker, limit: { bytes }, whole: "log" }),
  );
  setOutputs(run, results, renderDrift(report, drifts, { masker }));
  output.brief(
    drifts.map((one) => ({
      text: `${one.result.stack.id}: ${driftSummary(one)}.`,
      needsPerson: one.kind === "drifted" || one.kind === "failed",
    })),
  );

  const has = (kind: StackDrift["kind"]): boolean => drifts.some((one) => one.kind === kind);
  if (!isOnGitHub(run) && has("failed")) return 1;
  if (!isOnGitHub(run)) return has("drifted") ? DRIFT_FOUND : 0;
  const isOneOfMany = allowedStacks(run).length < run.repository.allStacks.length;
  // A pull request's code is not what the infrastructure should match.
  if (run.workflow.branch !== undefined)
    await syncDriftIssues(run, report, drifts, { isOneOfMany });
  return Number(has("failed"));
}

/** The ledger is read only once a stack's state is found empty. */
function dormantAmong(
  run: Run,
  stacks: Stack[],
  branch: string | undefined,
): StackOptions["isDormant"] {
  let pending: Promise<PendingChanges> | undefined;
  return async (stack, { location }) => {
    if (isOnGitHub(run)) pending ??= readPendingChanges(run, stacks, branch, run.head);
    return isDormant(run, stack, { entry: (await pending)?.entryOf(stack), location }, run.head);
  };
}

/** A stack is compared only with the code of its own branch, and not while a try is in it. */
export async function stacksToCheck(
  run: Run,
): Promise<{ stacks: Stack[]; skipped: Prose[]; branch?: string }> {
  // Empty on a detached HEAD. A scheduled job may check out another branch than its event's.
  const checkedOut = (await run.git.run(["branch", "--show-current"])) || run.workflow?.branch;
  const isHere = (stack: Stack): boolean => (branchOf(run, stack) ?? checkedOut) === checkedOut;
  const wanted = allowedStacks(run).filter((stack) => stack.settings.drift);
  if (isOnGitHub(run)) await run.ledger.loadOnce();
  const whySkipped = (stack: Stack): Prose | undefined => {
    if (!isHere(stack))
      return prose`${stack.id} was skipped: it is applied from ${branchOf(run, stack) ?? ""}, which is not checked out.`;
    const { reservation } = run.ledger.read(stack.id).entry ?? {};
    // A restore that was stopped may be forgotten, and then is drift like any other.
    if (!reservation || reservation.ended) return undefined;
    return prose`${stack.id} was skipped. ${describeReservation(reservation)}`;
  };
  return {
    stacks: wanted.filter((stack) => !whySkipped(stack)),
    skipped: wanted.map(whySkipped).filter((text) => text !== undefined),
    branch: checkedOut,
  };
}
