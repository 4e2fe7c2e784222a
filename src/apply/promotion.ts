import type { Branch } from "../branch/branch.ts";
import { nameMerges } from "../branch/name-merges.ts";
import { hasWaitingList, type Progress } from "../branch/progress.ts";
import type { BranchCommit } from "../branch/timeline.ts";
import { owesApply } from "../ledger/entry.ts";
import { unique } from "../model/collections.ts";
import { codeList, idList, type Note, type Prose, prose } from "../model/prose.ts";
import { matchesCode, type StackResult } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import { byApproval } from "../review/verdicts.ts";
import { type ReleaseContext, releaseClosed } from "../tries/release.ts";
import { type OrphansContext, recordOrphans } from "./orphans.ts";

// A promotion applies the stacks that wait, as of one merge, on the word of their reviews.

/** Those of the stacks that wait as of the run's commit. */
export async function stacksToPromote(
  context: OrphansContext & ReleaseContext,
  stacks: Stack[],
): Promise<SelectedStack[]> {
  const { branch } = context;
  await branch.read(stacks);
  // The run of the merge itself may have been dropped.
  await releaseClosed(context);
  await recordOrphans(context);
  const listed = stacks.filter((stack) => hasWaitingList(stack, branch.of(stack.id)));
  await branch.readWaiting(listed.map(({ id }) => id));
  return listed
    .filter(({ id }) => waits(branch.of(id)))
    .map((stack) => ({ stack, takenBecause: prose`it waited, and the command names it` }));
}

function waits({ entry, waiting, marks, damage, isSuperseded }: Progress): boolean {
  if (isSuperseded) return false;
  const isOwed = owesApply(entry) || entry.owesHooks !== undefined;
  return waiting.length > 0 || marks.unseen.length > 0 || isOwed || damage !== undefined;
}

/** The ways out of a merge speak of a re-run or the next merge, and neither goes on with a promotion. */
export function withWayOutOfPromotion(result: StackResult): StackResult {
  const { verdict } = result;
  if (!verdict || !["held", "waits", "frozen", "cancelled"].includes(verdict.code)) return result;
  const otherwise = verdict.planId
    ? byApproval(verdict.planId)
    : prose`To go ahead anyway, \`/tfpr plan\` gives a plan id for the branch's newest commit.`;
  const wayOut = prose`Once that is over, write the same command again. ${otherwise}`;
  return { ...result, verdict: { ...verdict, wayOut } };
}

/** For the answer to a person: what waits although the run has ended. */
export function stillWaiting(branch: Branch, named: Stack[], others: Stack[]): Note[] {
  const later = named.filter(({ id }) => unappliedLater(branch, id).length > 0);
  const merges = unique(later.flatMap(({ id }) => unappliedLater(branch, id))).toReversed();
  const unnamed = others.filter(({ id }) => {
    const { entry, marks } = branch.of(id);
    return (
      entry.outcome?.state === "waiting" || entry.phase?.state === "held" || marks.unseen.length > 0
    );
  });

  const texts: Prose[] = [];
  if (later.length > 0)
    texts.push(
      prose`Still waiting in ${idList(later)}: ${nameMerges(merges)}, merged later. Approve there when that is to go out.`,
    );
  if (unnamed.length > 0) texts.push(prose`Not named, and still waiting: ${idList(unnamed)}.`);
  return texts.map((text) => ({ level: "info", text }));
}

/** An approval applies only the plans that it names. */
export function heldBehind(branch: Branch, results: StackResult[]): Note[] {
  const done = results.filter(matchesCode).map(({ stack }) => stack.id);
  const held = branch
    .entries()
    .filter(({ phase }) => phase?.state === "held" && phase.by && done.includes(phase.by))
    .map(({ stack }) => stack);
  if (held.length === 0) return [];
  const text = prose`Held for this, and not yet applied: ${codeList(held)}. Re-run the merge's job, or leave that to the next merge.`;
  return [{ level: "info", text }];
}

/** Newest first. */
export function unappliedLater(branch: Branch, stackId: string): BranchCommit[] {
  const { later, positionOf } = branch.timeline;
  const applied = positionOf(branch.of(stackId).entry.applied?.commit) ?? 0;
  return later.filter(
    ({ sha, affected }) => affected.has(stackId) && (positionOf(sha) as number) < applied,
  );
}
