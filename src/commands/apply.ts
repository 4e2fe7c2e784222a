import { type Authority, appliesCode } from "../apply/authority.ts";
import type { Taken } from "../apply/flow.ts";
import { laterCommitsNote } from "../apply/later-commits.ts";
import { takeStacks } from "../apply/take.ts";
import { tellPullRequests } from "../apply/tell.ts";
import { changeIn } from "../branch/timeline.ts";
import { closeDriftIssues } from "../drift/issues.ts";
import { unique } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import { type Note, prose } from "../model/prose.ts";
import type { Report } from "../model/result.ts";
import type { Change } from "../model/stack.ts";
import { matchesCode } from "../model/standing.ts";
import { postApplyComment } from "../publish/apply-comments.ts";
import { commandToPaste, listensForComments } from "../publish/commands-to-paste.ts";
import { tellOpenPulls } from "../publish/out-of-date.ts";
import { publish } from "../publish/publish.ts";
import { type ApplySelection, selectToApply } from "./apply-selection.ts";
import { destroyedIn } from "./branch.ts";
import { flowContextOf } from "./flow-context.ts";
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
  const { authority, branch, selected } = selection;
  requireFewEnough(selected);
  const names = selected.map(({ stack }) => stack.id).join(", ");
  run.output.info(selected.length > 0 ? `Taking ${names}` : "No stack to apply.");
  const taken = withCommandsToPaste(
    run,
    authority,
    await takeStacks(flowContextOf(run, selection), selected),
  );

  const report = await reportOn(run, selection, taken);
  const exitCode = publish(run, report);
  if (appliesCode(authority)) await tell(run, selection, report, taken);
  const endedAt = (id: string): string | undefined => {
    const { phase, lastChange } = branch.of(id).entry;
    return phase ? undefined : lastChange?.at;
  };
  await tellOpenPulls(run, authority.commit, report.results, endedAt);
  if (appliesCode(authority) && authority.kind === "approval") await settleDrift(run, taken);

  const waiting = taken.flatMap(({ progress }) => progress?.waiting ?? []);
  return {
    exitCode: Math.max(exitCode, Number(taken.some(isHeldInVain) || run.signal.aborted)),
    change: changeIn(unique([...branch.timeline.pushedCommits, ...waiting])),
  };
}

/** The job is red when what it was started for cannot go on by itself. */
function isHeldInVain({ hold, progress, result: { verdict } }: Taken): boolean {
  if (verdict?.code === "has-dependents") return true;
  return (
    verdict?.code === "held" && hold?.state === "failed" && progress?.pushedBecause !== undefined
  );
}

/** A comment can approve only an ordinary plan. */
function withCommandsToPaste(
  { workspace, repository }: Pick<GitHubRun, "workspace" | "repository">,
  { mode, repair }: Authority,
  all: Taken[],
): Taken[] {
  const hasCommand = all.some(({ result }) => commandToPaste(result).length > 0);
  if (mode !== "normal" || repair || !hasCommand) return all;
  if (!listensForComments(workspace, repository.tree.paths)) return all;
  return all.map(({ result, ...rest }) => ({
    ...rest,
    result: { ...result, notes: [...result.notes, ...commandToPaste(result)] },
  }));
}

async function reportOn(
  run: GitHubRun,
  { authority, branch, stacks }: ApplySelection,
  taken: Taken[],
): Promise<Report> {
  const pushed = branch.timeline.pushedCommits;
  const base = pushed.at(-1)?.parent;
  const isApproval = authority.kind === "approval";
  const notes: Note[] = laterCommitsNote(stacks, branch);
  if (isApproval && authority.person && taken.length > 0)
    notes.unshift({ level: "info", text: prose`The approval is by ${authority.person}.` });
  if (base)
    notes.push(
      ...(await warningsFor(run, { base, change: changeIn(pushed) }, destroyedIn(run.ledger))),
    );
  const results = taken.map(({ result }) => result);
  return newReport(run, { kind: "apply", results, notes, isApproval });
}

function tell(
  { github, masker, output, request }: Pick<GitHubRun, "github" | "masker" | "output" | "request">,
  { branch, stacks }: ApplySelection,
  report: Report,
  taken: Taken[],
): Promise<void> {
  const thread = request.comment?.thread;
  return tellPullRequests(
    {
      branch,
      own: stacks,
      thread: thread?.number,
      warn: (message) => output.annotate({ severity: "warning", message }),
      post(number, { results, settled, earlier }) {
        const isIssue = thread?.number === number && thread.kind === "issue";
        const comment = { report: { ...report, results }, settled, earlier };
        return postApplyComment({ github, masker }, { number, isIssue }, comment);
      },
    },
    taken,
  );
}

/** A job that may not touch issues has opened none, so that is worth no warning. */
async function settleDrift(
  { github, workflow, output, request }: GitHubRun,
  taken: Taken[],
): Promise<void> {
  const ids = taken
    .filter(
      ({ stack, result, news }) => stack.settings.drift && news === "apply" && matchesCode(result),
    )
    .map(({ stack }) => stack.id);
  if (ids.length === 0) return;
  await closeDriftIssues(github, ids, workflow.url).catch((error: unknown) => {
    if (request.comment?.thread.kind === "issue")
      output.annotate({ severity: "warning", message: messageOf(error) });
    else output.info(messageOf(error));
  });
}
