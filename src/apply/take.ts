import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import { ApplyFlow, type FlowContext, type Taken } from "./flow.ts";
import { gatesOnApproval, isOnRunsBranch } from "./gates.ts";
import { possibleReaders } from "./readers.ts";
import { Reviews } from "./reviews.ts";
import { hasWaitingList } from "./selection.ts";
import type { BranchCommit } from "./timeline.ts";

export interface TakeContext extends Omit<FlowContext, "pipeline" | "reviews"> {
  /** Those that the job may take. Their progress has been read. */
  own: Stack[];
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
  if (!request.approval && stacks.length > 0)
    await reader.read(possibleHolders(context, [...stacks, ...readers]));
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

function possibleHolders({ stacks, order, request }: TakeContext, taken: Stack[]): string[] {
  const holds = (earlier: Stack): boolean =>
    isOnRunsBranch(earlier, request) && taken.some((later) => order.precedes(earlier, later));
  return stacks.filter(holds).map(({ id }) => id);
}
