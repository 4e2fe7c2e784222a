import { cached } from "../model/collections.ts";
import { type Prose, prose } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import type { SelectedStack } from "../pipeline/context.ts";
import { type Standing, standingOf } from "../review/due.ts";
import { branchOf, type GitHubRun } from "./run.ts";
import { ALL_STACKS, allowedStacks, requireTerraformFiles } from "./select.ts";
import { type BranchCommit, type BranchHistory, readBranch } from "./timeline.ts";

export interface DueStacks {
  jobs: SelectedStack[];
  history: BranchHistory;
  standing(stack: Stack): Standing<BranchCommit>;
}

/** The stacks that a push affects, and those that earlier runs left undone. Unset when no stack has this branch. */
export async function dueStacks(run: GitHubRun): Promise<DueStacks | undefined> {
  const { branch } = run.workflow;
  const stacks = allowedStacks(run).filter((stack) => branchOf(run, stack) === branch);
  if (branch === undefined || (stacks.length === 0 && !isMainBranch(run))) return undefined;

  const history = await readBranch(run, branch, stacks);
  const { timeline } = history;
  requireTerraformFiles(run, {
    files: timeline.commits.slice(0, timeline.pushed).flatMap((commit) => commit.change.files),
  });
  const standings = new Map<string, Standing<BranchCommit>>();
  const standing = ({ id }: Stack): Standing<BranchCommit> =>
    cached(standings, id, () => standingOf(timeline, id));
  const jobs = stacks.flatMap((stack) => {
    const { due, pushed, superseded } = standing(stack);
    // Catching up is the later run's business once it has taken the stack.
    if (pushed || (due && !superseded))
      return [{ stack, takenBecause: reasonFor(stack, standing(stack)) }];
    return run.inputs.all ? [{ stack, takenBecause: ALL_STACKS }] : [];
  });
  return { jobs, history, standing };
}

/** The branch that changes are merged into first, as opposed to one that they are promoted to. */
export function isMainBranch({ workflow, settings, defaultBranch }: GitHubRun): boolean {
  return (
    workflow.branch !== undefined &&
    [defaultBranch, settings.defaults.branch].includes(workflow.branch)
  );
}

function reasonFor(stack: Stack, { pending: [newest], pushed }: Standing): Prose {
  const reason = newest?.affected.get(stack.id);
  if (!newest || !reason) return prose`its last apply did not finish`;
  return pushed ? reason : prose`commit ${newest.sha.slice(0, 7)} is not yet applied (${reason})`;
}
