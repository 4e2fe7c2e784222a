import { changedUpstreams, isTaken, type Progress } from "../branch/progress.ts";
import { PushDenied } from "../ledger/ledger.ts";
import { codeList, type Prose, prose } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import { type OrphansContext, recordOrphans } from "./orphans.ts";

export const GATES_CHANGED = prose`it has a change that is not applied, and a setting that can bar it changed`;

export const UNTOLD = prose`a pull request was not told how it fared`;

/** The stacks that a push affects, and those that earlier runs left undone. */
export async function dueStacks(
  context: OrphansContext,
  stacks: Stack[],
): Promise<SelectedStack[]> {
  const { branch, codes } = context;
  await branch.read(stacks);
  try {
    // The checkpoint must not pass a deletion that the ledger lacks.
    await recordOrphans(context);
    await branch.remember(codes.own.stacks.map(({ id }) => id));
  } catch (error) {
    // Each stack that is taken says so.
    if (!(error instanceof PushDenied)) throw error;
  }
  return stacks.flatMap((stack) => {
    const progress = branch.of(stack.id);
    return isTaken(progress) ? [{ stack, takenBecause: reasonFor(stack, progress) }] : [];
  });
}

export function outputsChanged(progress: Progress): Prose {
  return prose`it reads outputs of ${codeList(changedUpstreams(progress))} that changed`;
}

function reasonFor({ id }: Stack, progress: Progress): Prose {
  const { unreported, waiting, pushedBecause, due } = progress;
  if (due === "damaged") return prose`its entry in the ledger cannot be read`;
  if (pushedBecause) return pushedBecause;
  const newest = waiting.find(({ affected }) => affected.has(id));
  switch (due) {
    case "outputs":
      return outputsChanged(progress);
    case "left-branch":
      return prose`the commit that tfpr last took is not on this branch`;
    case "unfinished":
      return prose`its last apply did not finish`;
    case "hooks":
      return prose`its \`after-apply\` hooks have not passed`;
    case "untold":
      return UNTOLD;
  }
  if (unreported.length > 0 && !unreported.some(({ affected }) => affected.has(id)))
    return GATES_CHANGED;
  if (!newest) return prose`the last run for this commit did not apply it`;
  return prose`commit ${newest.sha.slice(0, 7)} is not yet applied (${newest.affected.get(id) ?? []})`;
}
