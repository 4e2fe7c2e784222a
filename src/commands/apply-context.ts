import { isDormant } from "../apply/dormant.ts";
import type { Progress } from "../apply/due.ts";
import { plannerOf } from "../apply/ledger/planners.ts";
import { applyOrder } from "../apply/order.ts";
import type { Involvement } from "../apply/self-approval.ts";
import type { TakeContext } from "../apply/take.ts";
import type { BranchCommit } from "../apply/timeline.ts";
import { setStatus } from "../github/commits.ts";
import { readAuthors } from "../github/people.ts";
import type { Change, Stack } from "../model/stack.ts";
import { Pipeline } from "../pipeline/pipeline.ts";
import type { ApplySelection } from "./apply-selection.ts";
import { type GitHubRun, repairOf } from "./run.ts";

/** Connects the apply flow to git, GitHub and the programs. */
export function flowContextOf(run: GitHubRun, selection: ApplySelection): TakeContext {
  const { github, output, repository, workflow } = run;
  const { request, ledger, reader } = selection;
  return {
    request,
    ledger,
    reader,
    own: selection.stacks,
    stacks: repository.allStacks,
    order: applyOrder(repository.allStacks, repository.order, request.mode),
    readersOf: (stack) => repository.order.readersOf(stack),
    repair: repairOf(run),
    masker: run.masker,
    maxParallel: run.inputs.maxParallel,
    signal: run.signal,
    log: output.info,
    warn: (message) => output.annotate({ severity: "warning", message }),
    now: () => github.now(),
    setStatus: (status) => setStatus(github, workflow.sha, status, workflow.url),
    isUnusable(stack) {
      const { need, stateIsLost } = repository.summary(stack);
      return Boolean(need || stateIsLost);
    },
    isDormant: (stack, { entry, waiting }) =>
      isDormant(run, stack, entry, waiting.at(-1)?.parent ?? run.head),
    involvementIn: (stack, progress) => involvementIn(run, selection, stack, progress),
    withPipeline(stacks, waiting, use) {
      const changedFiles = new Set(changeIn(waiting).files.map(({ path }) => path));
      const selected = stacks.map((stack) => ({ stack, takenBecause: [] }));
      return Pipeline.with({ ...run, base: waiting.at(-1)?.parent, changedFiles }, selected, use);
    },
  };
}

async function involvementIn(
  { github }: GitHubRun,
  { request, ledger, reader }: ApplySelection,
  stack: Stack,
  { waiting }: Progress,
): Promise<Involvement> {
  await reader.history.addFacts(waiting);
  const authors = await readAuthors(github, waiting);
  if (request.mode === "normal" && !request.isRepair) return { authors };
  return { authors, planner: plannerOf(ledger, stack.id, request.approval?.planIds ?? []) ?? null };
}

export function changeIn(commits: BranchCommit[]): Change {
  return { files: commits.flatMap((commit) => commit.change.files) };
}
