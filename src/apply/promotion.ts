import type { Branch } from "../branch/branch.ts";
import { nameMerges } from "../branch/name-merges.ts";
import { hasWaitingList, type Progress } from "../branch/progress.ts";
import type { BranchCommit } from "../branch/timeline.ts";
import { isGlob, stackMatcher } from "../config/patterns.ts";
import { owesApply } from "../ledger/entry.ts";
import { unique } from "../model/collections.ts";
import { codeList, type Note, type Prose, prose } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import type { Taken } from "./flow.ts";
import { possibleReaders } from "./readers.ts";

// A promotion applies the stacks that wait, as of one merge, on the word of their reviews.

/** Those of the stacks that wait as of the run's commit. The branch has read them. */
export async function stacksToPromote(branch: Branch, stacks: Stack[]): Promise<SelectedStack[]> {
  const listed = stacks.filter((stack) => hasWaitingList(stack, branch.of(stack.id)));
  await branch.readWaiting(listed.map(({ id }) => id));
  return listed
    .filter(({ id }) => waits(branch.of(id)))
    .map((stack) => ({ stack, takenBecause: prose`it waited, and was approved` }));
}

function waits({ entry, waiting, marks, damage, isSuperseded }: Progress): boolean {
  if (isSuperseded) return false;
  const isOwed = owesApply(entry) || entry.owesHooks !== undefined;
  return waiting.length > 0 || marks.unseen.length > 0 || isOwed || damage !== undefined;
}

export interface Asking {
  /** Those of the whole repository. */
  stacks: Stack[];
  readersOf(stack: Stack): Stack[];
  /** Whether a workflow runs tfpr on comments. */
  hearsCommands: boolean;
}

/** Whether `/tfpr approve` with the stack's name would take it on. */
export function waitsForPromotion({ result: { verdict } }: Taken): boolean {
  return verdict?.code === "manual";
}

/**
 * Asks for the one approval that ships a merge. `pull` is the pull request that is told, and unset
 * in the job summary.
 */
export function askForApproval(all: Taken[], asking: Asking, pull?: number): Note[] {
  const waiting = all.filter(waitsForPromotion);
  if (waiting.length === 0) return [];
  const isHeldForOne = ({ hold }: Taken): boolean => hold?.state === "waiting";
  const taken = [...waiting, ...all.filter(isHeldForOne)];
  const upstreams = taken.filter(({ result }) => result.plan?.outputs.length !== 0);
  const readers = possibleReaders(
    upstreams.map(({ stack }) => stack),
    asking.readersOf,
  );
  const branch = waiting[0]?.stack.settings.branch;
  const stacks = unique([
    ...taken.map(({ stack }) => stack),
    ...readers.filter(({ settings }) => settings.apply !== "never" && settings.branch === branch),
  ]);

  const approvers = unique(stacks.flatMap(({ settings }) => settings.approvers));
  const mentions = approvers.map((name) => (name.startsWith("@") ? name : `@${name}`)).join(" ");
  const whom = mentions ? [` ${mentions}, please have a look.`] : [];
  const earlier = earlierMerges(taken, pull);
  const also =
    earlier.length > 0
      ? prose` **That also ships ${nameMerges(earlier)}, merged earlier and not applied.**`
      : [];
  const fact = prose`${codeList(stacks.map(({ id }) => id))} ${stacks.length > 1 ? ["wait"] : ["waits"]} for an approval.${also}${whom}`;
  if (!asking.hearsCommands) return [{ level: "info", text: fact, isLeading: true }];
  const where = pull === undefined ? prose`the merged pull request` : prose`this pull request`;
  const code = `/tfpr approve ${stacks.map((stack) => patternFor(stack, asking.stacks)).join(" ")}`;
  const text = prose`${fact} To apply what was reviewed, write this in a comment on ${where}:`;
  return [{ level: "info", text, snippet: { language: "sh", code }, isLeading: true }];
}

/** Oldest first: what the stacks wait with, from before the pull request's own merge. */
function earlierMerges(taken: Taken[], pull: number | undefined): BranchCommit[] {
  const isOwn = ({ pulls }: BranchCommit): boolean => pulls.some(({ number }) => number === pull);
  const lists = taken.map(({ stack, progress }) => {
    const waiting = progress?.waiting ?? [];
    const older = waiting.slice(pull === undefined ? 1 : waiting.findLastIndex(isOwn) + 1);
    return older.filter(({ affected }) => affected.has(stack.id)).toReversed();
  });
  return unique(lists.flat());
}

/** The shortest word that names this stack and no other. */
function patternFor({ id }: Stack, all: Stack[]): string {
  const isAlone = !isGlob(id) && all.filter(stackMatcher([id])).length === 1;
  const word = isAlone ? id : `=${id}`;
  return /[\s,]/.test(word) ? `"${word}"` : word;
}

/** For the answer: what waits although this promotion has ended. */
export function stillWaiting(branch: Branch, named: Stack[], pull: number): Note[] {
  const later = named.filter(({ id }) => isChangedAfter(branch, id));
  const merges = unique(later.flatMap(({ id }) => unappliedLater(branch, id))).toReversed();
  const others = branch
    .entries()
    .filter(({ stack, removed }) => !removed && !named.some(({ id }) => id === stack))
    .filter(({ outcome, phase }) => outcome?.state === "waiting" || phase?.state === "held");
  const texts: Prose[] = [];
  if (later.length > 0)
    texts.push(
      prose`Still waiting in ${codeList(later.map(({ id }) => id))}: ${nameMerges(merges)}, merged after #${pull}. Approve there when that is to go out.`,
    );
  if (others.length > 0)
    texts.push(prose`Not named, and still waiting: ${codeList(others.map(({ stack }) => stack))}.`);
  return texts.map((text) => ({ level: "info", text }));
}

function isChangedAfter(branch: Branch, stackId: string): boolean {
  return unappliedLater(branch, stackId).length > 0;
}

/** Newest first. */
export function unappliedLater(branch: Branch, stackId: string): BranchCommit[] {
  const { later, positionOf } = branch.timeline;
  const applied = positionOf(branch.of(stackId).entry.applied?.commit) ?? 0;
  return later.filter(
    ({ sha, affected }) => affected.has(stackId) && (positionOf(sha) as number) < applied,
  );
}
