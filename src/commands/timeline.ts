import { setTimeout as sleep } from "node:timers/promises";
import { readPulls } from "../github/comments.ts";
import { readCommits, readRecentStatuses } from "../github/commits.ts";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Commit, Timeline } from "../model/history.ts";
import { codeList, type Note, prose } from "../model/prose.ts";
import type { Change, Stack } from "../model/stack.ts";
import { CATCH_UP_COMMITS, standingOf, unreportedCommits } from "../review/due.ts";
import { Evidence } from "../review/evidence.ts";
import { hasAnyStatus, outcomesOf } from "../review/progress.ts";
import { changeOf, compare } from "./changes.ts";
import type { GitHubRun } from "./run.ts";

/** Commits past the catch-up limit are read only to warn about them. */
const COMMITS_READ = 2 * CATCH_UP_COMMITS;
const PULLS_IN_A_QUERY = 25;
/** GitHub can take tens of seconds to link a merge to its pull request. Until then it looks like a direct push. */
const LINK_WAITS_SECONDS = [1, 2, 4, 8, 15, 15];

export interface BranchCommit extends Commit {
  parent?: string;
  change: Change;
}

export interface BranchHistory {
  timeline: Timeline<BranchCommit>;
  evidence: Evidence;
  notes: Note[];
  /** Asks again whether a later commit has taken the stack: an approval can overtake a slow run. */
  isOvertaken(stackId: string): Promise<boolean>;
}

/** Reads what has happened on the branch around the run's commit, as far as it matters to `stacks`. */
export async function readBranch(
  run: GitHubRun,
  branch: string,
  stacks: Stack[],
): Promise<BranchHistory> {
  const { git, github, head, workflow } = run;
  if (head !== workflow.sha) {
    throw new UserError(
      `The checkout is at ${head.slice(0, 7)}, but this run is for ${workflow.sha.slice(0, 7)}. Remove \`ref\` from the checkout step.`,
    );
  }
  const tip = await git.fetchBranch(branch, COMMITS_READ + 2, [head]);
  const commits = await readLog(run);
  const pushed = await markPush(run, commits);
  const laterShas = await git.revisions(
    "--ancestry-path",
    `--max-count=${COMMITS_READ + 1}`,
    `${head}..${tip}`,
  );
  const abandoned = tip !== head && (laterShas.length === 0 || laterShas.length > COMMITS_READ);

  const window = commits.slice(0, Math.max(pushed, CATCH_UP_COMMITS));
  const [later] = await Promise.all([
    readCommits(github, abandoned ? [] : laterShas),
    addFacts(run, window),
  ]);
  const upTo = (end: number): Timeline<BranchCommit> => ({
    commits: commits.slice(0, Math.max(end, pushed, 1)),
    pushed,
    later,
    abandoned,
  });
  const leftBehind = (end: number, from: number): Stack[] => {
    const older = new Set(commits.slice(from));
    return stacks.filter((stack) =>
      unreportedCommits(upTo(end), stack.id).some((commit) => older.has(commit)),
    );
  };

  // Nothing from before tfpr's time is applied. Its time starts with its oldest status or plan comment.
  const evidence = new Evidence();
  let reach = Math.max(pushed, window.findLastIndex(hasAnyStatus) + 1);
  if (leftBehind(window.length, reach).length > 0)
    reach += await commitsToOldestComment(run, evidence, window.slice(reach));

  const notes: Note[] = [];
  if (leftBehind(commits.length, window.length).length > 0) {
    await addFacts(run, commits.slice(window.length));
    const oldest = commits.findLastIndex(hasAnyStatus) + 1;
    reach = Math.max(reach, Math.min(oldest, window.length));
    const missed = leftBehind(oldest, window.length).map((stack) => stack.id);
    const text = prose`A change to ${codeList(missed)} from over ${CATCH_UP_COMMITS} commits ago was never applied, and tfpr does not look back that far. Run this workflow by hand to see the plan, and \`approve\` it.`;
    if (missed.length > 0) notes.push({ level: "warning", text });
  }
  return {
    timeline: upTo(reach),
    evidence,
    notes,
    isOvertaken: await overtaking(run, branch, tip),
  };
}

/** It asks GitHub's API only when the branch may hold newer code for the stack, which keeps the calls few. */
async function overtaking(
  run: GitHubRun,
  branch: string,
  knownTip: string,
): Promise<BranchHistory["isOvertaken"]> {
  const { git, head, github, repository } = run;
  const newer = repository.affectedBy(
    await changeOf(run, await git.changedFiles(head, knownTip), head, knownTip),
  );
  return async (stackId) => {
    const tip = await git.remoteTip(branch);
    if (!tip || (tip === knownTip && !newer.has(stackId))) return false;
    const recent = await readRecentStatuses(github, tip);
    const own = recent.findIndex(({ sha }) => sha === head);
    return outcomesOf(own === -1 ? recent : recent.slice(0, own), stackId).some(Boolean);
  };
}

async function readLog(run: GitHubRun): Promise<BranchCommit[]> {
  const { repository } = run;
  const commits: BranchCommit[] = [];
  for (const { sha, parent, files } of await run.git.firstParents(COMMITS_READ)) {
    const change = await changeOf(run, files, parent, sha);
    commits.push({
      sha,
      parent,
      change,
      affected: repository.affectedBy(change),
      statuses: [],
      pulls: [],
    });
  }
  return commits;
}

/** Returns how many of the commits the run's push brought. */
async function markPush(run: GitHubRun, commits: BranchCommit[]): Promise<number> {
  const { git, head } = run;
  const push = run.request.change;
  if (push?.kind !== "push") return 0;
  if (push.before === undefined) return 1;
  const oldest = commits.findIndex((commit) => commit.parent === push.before);
  if (oldest !== -1) return oldest + 1;

  // A force push, or one longer than the log: its commits do not tell all that it changed, so the newest answers for it.
  const comparison = await compare(run);
  const { repository } = run;
  const unknown = prose`a force push replaced commits that are gone`;
  const affected = comparison
    ? repository.affectedBy(comparison.change)
    : repository.allStacks.map(({ id }) => [id, unknown] as const);
  if (comparison) await git.fetch([comparison.base], COMMITS_READ + 2);
  const own = comparison
    ? await git.revisions(
        "--first-parent",
        `--max-count=${COMMITS_READ}`,
        `${comparison.base}..${head}`,
      )
    : [];
  const pushed = commits.slice(0, Math.max(own.length, 1));
  for (const [id, reason] of affected) {
    if (!pushed.some((commit) => commit.affected.has(id))) pushed[0]?.affected.set(id, reason);
  }
  return pushed.length;
}

async function addFacts({ github }: GitHubRun, commits: Commit[]): Promise<void> {
  const facts = await readCommits(
    github,
    commits.map((commit) => commit.sha),
  );
  for (const [index, commit] of commits.entries()) Object.assign(commit, facts[index]);
}

/** Gives up at a whole batch with none, so that a long history costs one call. */
async function commitsToOldestComment(
  run: GitHubRun,
  evidence: Evidence,
  commits: Commit[],
): Promise<number> {
  const merges = commits.filter((commit) => commit.pulls.length > 0);
  for (let start = 0; start < merges.length; start += PULLS_IN_A_QUERY) {
    const batch = merges.slice(start, start + PULLS_IN_A_QUERY);
    await addComments(run, evidence, batch);
    if (!batch.some((commit) => evidence.hasPlanComment(commit))) break;
  }
  return commits.findLastIndex((commit) => evidence.hasPlanComment(commit)) + 1;
}

async function addComments(
  { github }: GitHubRun,
  evidence: Evidence,
  commits: Commit[],
): Promise<void> {
  const numbers = unique(
    commits.flatMap((commit) => commit.pulls.map((pull) => pull.number)),
  ).filter((number) => !evidence.knows(number));
  for (let start = 0; start < numbers.length; start += PULLS_IN_A_QUERY) {
    for (const pull of await readPulls(github, numbers.slice(start, start + PULLS_IN_A_QUERY)))
      evidence.add(pull.number, pull.comments);
  }
}

/** The commits whose pull requests may have reviewed the stack's plan: those pending, or with `all` the push's. */
export function commitsToAnswerFor(timeline: Timeline<BranchCommit>, stack: Stack): BranchCommit[] {
  const { pending } = standingOf(timeline, stack.id);
  return pending.length > 0 ? pending : timeline.commits.slice(0, Math.min(timeline.pushed, 1));
}

/** Finds the pull requests behind the stacks' commits, and reads their plan comments. */
export async function gatherEvidence(
  run: GitHubRun,
  { timeline, evidence }: BranchHistory,
  stacks: Stack[],
): Promise<void> {
  const commits = new Set(stacks.flatMap((stack) => commitsToAnswerFor(timeline, stack)));
  const recent = timeline.commits.slice(0, timeline.pushed);
  for (const seconds of LINK_WAITS_SECONDS) {
    const unlinked = recent.filter((commit) => commits.has(commit) && commit.pulls.length === 0);
    if (unlinked.length === 0 || run.signal.aborted) break;
    await sleep(seconds * 1000, undefined, { signal: run.signal }).catch(() => {});
    const facts = await readCommits(
      run.github,
      unlinked.map((commit) => commit.sha),
    );
    // Only the links: by now this run may have written statuses of its own.
    for (const [index, commit] of unlinked.entries()) commit.pulls = facts[index]?.pulls ?? [];
  }
  await addComments(run, evidence, [...commits]);
}
