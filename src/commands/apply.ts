import type { Taken } from "../apply/flow.ts";
import { partialKindOf } from "../apply/gates.ts";
import { laterCommitsNote } from "../apply/news.ts";
import { takeStacks } from "../apply/take.ts";
import { tellPullRequests } from "../apply/tell.ts";
import { closeDriftIssues } from "../drift/issues.ts";
import { unique } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import { type Note, prose } from "../model/prose.ts";
import type { Report } from "../model/result.ts";
import type { Change } from "../model/stack.ts";
import { commandToPaste, listensForComments } from "../publish/commands-to-paste.ts";
import { tellOpenPulls } from "../publish/out-of-date.ts";
import { publish } from "../publish/publish.ts";
import { changeIn, flowContextOf } from "./apply-context.ts";
import { type ApplySelection, selectToApply } from "./apply-selection.ts";
import { destroyedIn } from "./branch.ts";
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
  const { request, reader, selected } = selection;
  const { history } = reader;
  requireFewEnough(selected);
  const names = selected.map(({ stack }) => stack.id).join(", ");
  run.output.info(selected.length > 0 ? `Taking ${names}` : "No stack to apply.");
  const taken = withCommandsToPaste(
    run,
    selection,
    await takeStacks(flowContextOf(run, selection), selected),
  );

  const report = await reportOn(run, selection, taken);
  const exitCode = publish(run, report);
  const appliesCode = request.mode === "normal" && !partialKindOf(request);
  if (appliesCode) await tellPullRequests(run, history, report, taken, run.request.comment);
  await tellOpenPulls(run, run.workflow.sha, report.results);
  if (appliesCode && request.approval) await settleDrift(run, taken);

  const isOwnChangeHeld = taken.some(({ hold, progress }) => hold?.isFailure && progress?.isPushed);
  const pushed = history.timeline.commits.slice(0, history.timeline.pushed);
  const waiting = taken.flatMap(({ progress }) => progress?.waiting ?? []);
  return {
    exitCode: Math.max(exitCode, Number(isOwnChangeHeld || run.signal.aborted)),
    change: changeIn(unique([...pushed, ...waiting])),
  };
}

/** A comment can approve only an ordinary plan. */
function withCommandsToPaste(run: GitHubRun, { request }: ApplySelection, all: Taken[]): Taken[] {
  const isOrdinary = request.mode === "normal" && !request.isRepair;
  const hasCommand = all.some(({ result }) => commandToPaste(result).length > 0);
  if (!isOrdinary || !hasCommand || !listensForComments(run.workspace, run.repository.tree.paths))
    return all;
  return all.map(({ result, ...rest }) => ({
    ...rest,
    result: { ...result, notes: [...result.notes, ...commandToPaste(result)] },
  }));
}

async function reportOn(
  run: GitHubRun,
  { request, ledger, reader, stacks }: ApplySelection,
  taken: Taken[],
): Promise<Report> {
  const { timeline } = reader.history;
  const pushed = timeline.commits.slice(0, timeline.pushed);
  const base = pushed.at(-1)?.parent;
  const change = changeIn(pushed);
  const { approval, actor } = request;
  const approver: Note[] =
    approval && actor && taken.length > 0
      ? [{ level: "info", text: prose`The approval is by ${actor}.` }]
      : [];
  return newReport(run, {
    kind: "apply",
    results: taken.map(({ result }) => result),
    notes: [
      ...approver,
      ...laterCommitsNote(stacks, timeline, (id) => reader.of(id)),
      ...(base
        ? await warningsFor(
            run,
            { base, change },
            destroyedIn(async () => ledger),
          )
        : []),
    ],
    isApproval: approval !== undefined,
  });
}

/** A job that may not touch issues has opened none, so that is worth no warning. */
async function settleDrift(
  { github, workflow, output, request }: GitHubRun,
  taken: Taken[],
): Promise<void> {
  const done = taken.filter(
    ({ result }) => result.status === "applied" || result.status === "no-changes",
  );
  const ids = done.filter(({ stack }) => stack.settings.drift).map(({ stack }) => stack.id);
  if (ids.length === 0) return;
  await closeDriftIssues(github, ids, workflow.url).catch((error: unknown) => {
    if (request.comment?.thread.kind === "issue")
      output.annotate({ severity: "warning", message: messageOf(error) });
    else output.info(messageOf(error));
  });
}
