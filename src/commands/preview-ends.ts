import { randomUUID } from "node:crypto";
import type { GitHub } from "../github/client.ts";
import { COMMENT_LIMIT, postComment } from "../github/comments.ts";
import { GitHubError } from "../github/errors.ts";
import { readPullState } from "../github/pulls.ts";
import { readPullRuns } from "../github/runs.ts";
import type { Entry } from "../ledger/entry.ts";
import { groupBy, unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { pullOfPreview } from "../model/preview.ts";
import type { PreviewReport } from "../model/result.ts";
import { matchesCode } from "../model/result.ts";
import type { Severity } from "../model/settings.ts";
import type { Output } from "../output/output.ts";
import type { Teardown } from "../previews/destroy.ts";
import { endPreviews } from "../previews/end.ts";
import { previewName } from "../previews/entries.ts";
import { annotate } from "../publish/annotations.ts";
import { setOutputs } from "../publish/publish.ts";
import { renderPreviewsEnd } from "../report/previews.ts";
import { isMainBranch } from "./branch.ts";
import type { GitHubHost } from "./host.ts";
import { setMatrix } from "./list-output.ts";
import { codeToDestroyWith, ownPreviewEntries, previewContextOf } from "./preview-code.ts";
import { runsTfpr } from "./pull-runs.ts";
import { type GitHubRun, newReport, openRun, type Run } from "./run.ts";

// The previews of closed pull requests.

/** In the run of a pull request's close, with its code. Returns the exit code. */
export async function closePreviews(host: GitHubHost, pull: number): Promise<number> {
  let run: GitHubRun | undefined;
  try {
    run = { ...host, ...(await openRun(host)), workflow: host.workflow, github: host.github };
    const entries = await previewsToClose(run, pull);
    if (run.request.onlyLists) {
      setMatrix(run.output, entries.map(previewName));
      return 0;
    }
    // After a merge the run has the branch's ref, and an earlier push may never have been reviewed.
    const codesOf = run.workflow.branch === undefined ? codesOfPull : codesOfBranch;
    const codes = codesOf(run, pull, entries);
    const { results } = await end(run, pull, "close", { entries, codes });
    annotate(run, { results, modules: [], notes: [] });
    setOutputs(run, results, "");
    return Number(!results.every(matchesCode));
  } catch (error) {
    // What the pull request tried must be restored all the same.
    sayWhyLeft(host.output, pull, error, "error");
    return 1;
  } finally {
    await run?.earlier.close();
  }
}

/** The close of a pull request that is open again, as in a re-run, ends nothing. */
export async function previewsToClose(
  run: Pick<GitHubRun, "ledger" | "inputs" | "github">,
  pull: number,
): Promise<Entry[]> {
  await run.ledger.loadOnce();
  const entries = ownPreviewEntries(run, pull);
  return entries.length > 0 && (await isClosed(run.github, pull)) ? entries : [];
}

/** A merge's run. What it cannot destroy is no fault of that merge, whose job stays green. */
export async function sweepPreviews(run: GitHubRun): Promise<void> {
  const { output } = run;
  for (const [pull, entries] of groupBy(await previewsToSweep(run), pullOfPreview)) {
    if (!pull || run.signal.aborted) return;
    const codes = codesOfBranch(run, pull, entries);
    try {
      const { results } = await end(run, pull, "sweep", { entries, codes });
      for (const { stack } of results.filter((result) => !matchesCode(result))) {
        const message = `${stack.id}, a preview of the closed #${pull}, is left running. A comment there says why.`;
        output.annotate({ severity: "warning", message });
      }
    } catch (error) {
      sayWhyLeft(output, pull, error);
    }
  }
}

/** Those of closed pull requests, unless the run of the close is still to take them. */
export async function previewsToSweep(run: GitHubRun): Promise<Entry[]> {
  const { github, workflow, output, ledger } = run;
  await ledger.loadOnce();
  const isOfBranch = ({ startedFrom }: Entry): boolean =>
    startedFrom?.branch === workflow.branch || isMainBranch(run, workflow.branch);
  const isLeft = async (pull: number): Promise<boolean> => {
    const { isOpen, head } = await readPullState(github, pull);
    if (isOpen) return false;
    const runs = await readPullRuns(github, head).catch((error: unknown) => {
      // The ledger and the state's lock still keep two destroys apart.
      if (error instanceof GitHubError && error.forbidden) return [];
      throw error;
    });
    const going = runs.find((one) => !one.hasEnded && runsTfpr(run, one));
    if (going) output.info(`The previews of #${pull} are left to its own run: ${going.url}`);
    return !going;
  };
  const pulls = unique(ownPreviewEntries(run).flatMap((entry) => pullOfPreview(entry) ?? []));
  const answers = await Promise.all(
    pulls.map((pull) => isLeft(pull).catch((error: unknown) => sayWhyLeft(output, pull, error))),
  );
  const left = pulls.filter((_, index) => answers[index]);
  // The run of a close may have ended since this one began.
  if (left.length > 0) await ledger.load();
  return left.flatMap((pull) => ownPreviewEntries(run, pull)).filter(isOfBranch);
}

function sayWhyLeft(
  output: Output,
  pull: number,
  error: unknown,
  severity: Severity = "warning",
): void {
  if (!(error instanceof UserError)) throw error;
  const message = `The previews of #${pull} are left to the next merge. ${error.message}`;
  output.annotate({ severity, message });
}

/** For a run with a branch's identity: its own code, and then the branch's when they started. */
function codesOfBranch(run: GitHubRun, pull: number, entries: Entry[]): Teardown["codes"] {
  const earlier = entries.flatMap(({ startedFrom: from }) =>
    from && from.branch === run.workflow.branch ? [from.commit] : [],
  );
  return [undefined, ...unique(earlier)].map(
    (commit) => () => codeToDestroyWith(run, pull, { commit }),
  );
}

/** The run's own code, and then that which last applied them: a later push may have broken it. */
export function codesOfPull(run: Run, pull: number, entries: Entry[]): Teardown["codes"] {
  const switchedOnAt = entries.find(({ startedFrom }) => startedFrom)?.startedFrom?.commit;
  const applied = unique(entries.flatMap(({ state }) => state?.commit ?? []));
  return [{}, ...applied.map((commit) => ({ commit, switchedOnAt }))].map(
    (which) => () => codeToDestroyWith(run, pull, which),
  );
}

async function isClosed(github: GitHub, pull: number): Promise<boolean> {
  return !(await readPullState(github, pull)).isOpen;
}

async function end(
  run: GitHubRun,
  pull: number,
  cause: "close" | "sweep",
  teardown: Pick<Teardown, "entries" | "codes">,
): Promise<PreviewReport> {
  const { github, masker, output } = run;
  const reportOf = (previews: PreviewReport): ReturnType<typeof newReport> =>
    newReport(run, { kind: "apply", commit: undefined, previews });
  const context = previewContextOf(run, pull, () => isClosed(run.github, pull));
  const previews = await endPreviews(context, {
    ...teardown,
    cause,
    commit: run.head,
    staysStopped: () => false,
    tell(told) {
      const header = `<!-- tfpr:previews:1:${randomUUID()} -->\n\n`;
      const limit = { characters: COMMENT_LIMIT - header.length };
      const body = renderPreviewsEnd(reportOf(told), { masker, limit });
      return postComment(github, pull, header + body);
    },
  });
  if (previews.results.length === 0) return previews;
  output.summarize((bytes) =>
    renderPreviewsEnd(reportOf(previews), { masker, limit: { bytes }, whole: "log" }),
  );
  output.brief(
    previews.results.map((result) => {
      const fate = matchesCode(result) ? "destroyed." : `left running. #${pull} says why.`;
      return { text: `${result.stack.id}: ${fate}`, needsPerson: !matchesCode(result) };
    }),
  );
  return previews;
}
