import { join } from "node:path";
import { stackMatcher } from "../config/patterns.ts";
import { nameOfId } from "../config/stack-settings.ts";
import type { GitHub } from "../github/client.ts";
import { readPull } from "../github/comments.ts";
import { GitHubError } from "../github/errors.ts";
import { type PullBranches, readPullBranches } from "../github/pull-branches.ts";
import { type PullRun, readPullRuns, runAgain } from "../github/runs.ts";
import { unique } from "../model/collections.ts";
import type { CommandComment } from "../model/event.ts";
import type { OwnComment } from "../model/history.ts";
import { codeList, type Prose, prose } from "../model/prose.ts";
import { answerAlone, isAnswerTo } from "../publish/answers.ts";
import { planComments, recordIn } from "../review/marker.ts";
import { isFile, readText } from "../system/files.ts";
import type { GitHubHost } from "./run.ts";

/** For how long GitHub lets a run be run again. */
const RERUN_DAYS = 30;
const DAY = 24 * 60 * 60 * 1000;
const NEW_RUN = prose`Close and reopen the pull request, or push a commit, to start a new one.`;

/**
 * `/tfpr plan` on an open pull request. A comment's run has the default branch's identity, so it
 * runs none of the pull request's code: it has that pull request's own run do so again.
 */
export async function replan(
  host: GitHubHost,
  comment: CommandComment,
  patterns: string[],
): Promise<void> {
  const { comments } = await readPull(host.github, comment.thread.number);
  if (comments.some((one) => isAnswerTo(comment, one)))
    return host.output.info("Nothing to do: another job has answered the command.");
  const text = await serve(host, comment.thread.number, patterns, planComments(comments)).catch(
    (error: unknown) => {
      if (!(error instanceof GitHubError)) throw error;
      return notStarted(error, prose`the pull request's run`);
    },
  );
  await answerAlone(host, comment, text);
}

async function serve(
  host: GitHubHost,
  number: number,
  patterns: string[],
  plans: OwnComment[],
): Promise<Prose> {
  const pull = await readPullBranches(host.github, number);
  if (!pull.isOpen) return prose`No plan was started: the pull request is no longer open.`;
  if (pull.isFork)
    return prose`No plan was started: this pull request comes from a fork, whose run cannot write a plan comment. Put its commits on a branch of this repository, and open a pull request from there.`;
  const mistake = mistakeIn(patterns, plans, pull.headSha);
  if (mistake) return mistake;

  const runs = ownRuns(host, await readPullRuns(host.github, pull.headSha), pull, plans);
  if (runs.length === 0) return noRun(pull);
  const answers: Prose[] = [];
  for (const run of runs) answers.push(await start(host.github, run, pull, patterns));
  return answers.flatMap((text, index) => (index > 0 ? ["\n\n", ...text] : text));
}

/** The pull request may add stacks, so only its own plan knows their names. */
function mistakeIn(patterns: string[], plans: OwnComment[], head: string): Prose | undefined {
  const records = plans.flatMap((comment) => recordIn(comment) ?? []);
  const ofHead = records.filter((record) => record.head === head);
  const ids = unique(ofHead.flatMap(({ stacks }) => stacks.map(({ id }) => id)));
  const unmatched = patterns.filter((one) => !ids.map(nameOfId).some(stackMatcher([one])));
  if (ids.length === 0 || unmatched.length === 0) return undefined;
  return prose`No plan was started: no stack in this pull request's plan matches ${codeList(unmatched)}. It has ${codeList(ids)}. Write \`/tfpr plan\` alone to plan all that it affects.`;
}

/** The newest run of each workflow that plans this pull request. `all` is newest first. */
function ownRuns(
  { workspace, workflow }: GitHubHost,
  all: PullRun[],
  pull: PullBranches,
  plans: OwnComment[],
): PullRun[] {
  const hasCommented = ({ id }: PullRun): boolean =>
    plans.some(({ body }) => body.includes(`/actions/runs/${id})`));
  const runsTfpr = (run: PullRun): boolean =>
    run.path === workflow.path || hasCommented(run) || usesTfpr(join(workspace, run.path));
  const ofPull = all.filter((run) => !run.isSkipped && mayBeOf(run, pull));
  return unique(ofPull.filter(runsTfpr).map(({ path }) => path)).flatMap((path) => {
    const runs = ofPull.filter((run) => run.path === path);
    // GitHub names every pull request with this head, whichever of them started the run.
    const isShared = runs.some(({ pulls }) => pulls.length > 1);
    if (!isShared) return runs.slice(0, 1);
    return runs.find(hasCommented) ?? runs.find(({ title }) => title === pull.title) ?? [];
  });
}

function mayBeOf({ pulls, branch }: PullRun, pull: PullBranches): boolean {
  const isOfBranch = !branch || branch === pull.head;
  return isOfBranch && (pulls.length === 0 || pulls.includes(pull.number));
}

function usesTfpr(workflowFile: string): boolean {
  return isFile(workflowFile) && /^[^#\n]*\buses:\s*\S*tfpr/m.test(readText(workflowFile));
}

function noRun({ headSha, hasConflicts, base }: PullBranches): Prose {
  const missing = prose`No plan was started: the last commit, ${headSha.slice(0, 7)}, has no run of tfpr to run again.`;
  if (!hasConflicts) return prose`${missing} ${NEW_RUN}`;
  return prose`${missing} GitHub starts none while the pull request conflicts with ${base}. Resolve the conflicts, and push.`;
}

async function start(
  github: GitHub,
  run: PullRun,
  { base, stackBase }: PullBranches,
  patterns: string[],
): Promise<Prose> {
  const link = [`[the pull request's run](${run.url})`];
  if (!run.hasEnded)
    return prose`No plan was started: ${link} is still going, and will write the plan comment. For a newer plan than that, write \`/tfpr plan\` again when it has ended.`;
  if (Date.parse(github.now()) - Date.parse(run.createdAt) > RERUN_DAYS * DAY)
    return prose`No plan was started: ${link} is too old, since GitHub repeats a run only for ${RERUN_DAYS} days. ${NEW_RUN}`;
  try {
    await runAgain(github, run);
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    return notStarted(error, link);
  }
  const started = prose`Planning again on the tip of ${stackBase ?? base}: ${link} will update the plan comment.`;
  if (patterns.length === 0) return started;
  return prose`${started} It plans every stack that the pull request affects, since the comment is the review of them all.`;
}

function notStarted(error: GitHubError, run: Prose): Prose {
  const byHand = prose`press **Re-run all jobs** in ${run}`;
  if (/not accessible by/i.test(error.reason))
    return prose`No plan was started: the job's token may not re-run a workflow. Add \`actions: write\` to the workflow's \`permissions\` on the default branch. Until then, ${byHand}.`;
  if (error.isOutage)
    return prose`No plan was started, since GitHub failed: ${error.reason}. Write the command again, or ${byHand}.`;
  return prose`No plan was started: GitHub would not repeat ${run}, and said ${error.reason}. ${NEW_RUN}`;
}
