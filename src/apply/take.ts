import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import { wasEverTaken } from "./due.ts";
import { ApplyFlow, type FlowContext, type Taken } from "./flow.ts";
import { gatesOnApproval, isOnRunsBranch } from "./gates.ts";
import { possibleReaders } from "./readers.ts";
import { Reviews } from "./reviews.ts";
import { hasWaitingList } from "./selection.ts";
import type { BranchCommit } from "./timeline.ts";

export interface TakeContext extends Omit<FlowContext, "pipeline" | "reviews"> {
  /** `waiting` are the commits that the run would apply, newest first. */
  withPipeline(
    stacks: Stack[],
    waiting: BranchCommit[],
    use: (pipeline: FlowContext["pipeline"]) => Promise<Taken[]>,
  ): Promise<Taken[]>;
}

/**
 * Reads what the flow goes by, and takes the stacks through it. The reader has read the stacks
 * themselves.
 */
export async function takeStacks(
  context: TakeContext,
  selected: SelectedStack[],
): Promise<Taken[]> {
  const { request, reader, masker, withPipeline } = context;
  const stacks = selected
    .map(({ stack }) => stack)
    .filter((stack) => !gatesOnApproval(stack, request));
  // An approval applies only what it names.
  const mayBeDue = request.approval ? [] : possibleReaders(stacks, context.readersOf);
  const readers = mayBeDue.filter((stack) => context.own.includes(stack));
  if (!request.approval && stacks.length > 0) await readHolders(context, [...stacks, ...readers]);
  const listed = [...stacks, ...readers].filter((stack) =>
    hasWaitingList(stack, reader.of(stack.id)),
  );
  await reader.readWaiting(listed.map(({ id }) => id));

  const progress = stacks.map(({ id }) => reader.of(id));
  const reviews = new Reviews(reader.history, masker, progress);
  const waiting = new Set(progress.flatMap((one) => one.waiting));
  const taken = await withPipeline(
    [...selected.map(({ stack }) => stack), ...readers],
    reader.history.timeline.commits.filter((commit) => waiting.has(commit)),
    (pipeline) => new ApplyFlow({ ...context, pipeline, reviews }).run(selected, readers),
  );
  await reviews.linked;
  return taken;
}

/** Reads the stacks that could hold those that are taken. */
async function readHolders(context: TakeContext, taken: Stack[]): Promise<void> {
  const { stacks, own, order, request, reader } = context;
  const holders = stacks.filter(
    (earlier) =>
      isOnRunsBranch(earlier, request) && taken.some((later) => order.precedes(earlier, later)),
  );
  await reader.read(holders.map(({ id }) => id));
  // Of a stack that no job has taken yet, only a plan comment shows that one will.
  const untaken = holders
    .filter((earlier) => !own.includes(earlier) && taken.some((one) => order.needs(one, earlier)))
    .map(({ id }) => reader.of(id))
    .filter((progress) => !wasEverTaken(progress));
  await reader.history.addComments(untaken.flatMap(({ waiting }) => waiting));
}
