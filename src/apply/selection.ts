import { codeList, type Prose, prose } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import { isTaken, type Progress } from "./due.ts";
import type { Entry } from "./ledger/entry.ts";
import type { ProgressReader } from "./progress-reader.ts";

export const GATES_CHANGED = prose`it has a change that is not applied, and a setting that can bar it changed`;

const idsOf = (stacks: Stack[]): string[] => stacks.map(({ id }) => id);

/** The stacks that a push affects, and those that earlier runs left undone. */
export async function dueStacks(
  reader: ProgressReader,
  stacks: Stack[],
  allStacks: Stack[],
): Promise<SelectedStack[]> {
  await reader.read(idsOf(stacks));
  await reader.remember(idsOf(allStacks));
  return stacks.flatMap((stack) => {
    const progress = reader.of(stack.id);
    return isTaken(progress) ? [{ stack, takenBecause: reasonFor(stack, progress) }] : [];
  });
}

/** Merges pile up for years on a stack that tfpr does not apply, and nobody waits for them. */
export function hasWaitingList(stack: Stack, { entry }: Progress): boolean {
  return stack.settings.apply !== "never" && entry.outcome?.code !== "dormant";
}

export function outputsChanged({ dueFor = [] }: Entry): Prose {
  return prose`it reads outputs of ${codeList(dueFor)} that changed`;
}

function reasonFor({ id }: Stack, progress: Progress): Prose {
  const { unreported, reviewable, isPushed, hasLeftBranch, damage, entry } = progress;
  if (damage) return prose`its entry in the ledger cannot be read`;
  const newest = [...unreported, ...reviewable].find(({ affected }) => affected.has(id));
  const reason = newest?.affected.get(id);
  if (reason && isPushed) return reason;
  if (entry.dueFor) return outputsChanged(entry);
  if (hasLeftBranch) return prose`the commit that tfpr last took is not on this branch`;
  if (entry.applying || entry.overlapped) return prose`its last apply did not finish`;
  if (unreported.length > 0 && !unreported.some(({ affected }) => affected.has(id)))
    return GATES_CHANGED;
  if (!newest || !reason) return prose`the last run for this commit did not apply it`;
  return prose`commit ${newest.sha.slice(0, 7)} is not yet applied (${reason})`;
}
