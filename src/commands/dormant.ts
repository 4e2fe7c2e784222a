import { readRecentStatuses } from "../github/commits.ts";
import type { CommitFacts } from "../model/history.ts";
import type { Stack } from "../model/stack.ts";
import { lastApply } from "../review/progress.ts";
import { isTerraformFile } from "../stacks/terraform-files.ts";
import type { Run } from "./run.ts";

/**
 * An emptied state means a destroyed environment, unless the root had nothing to build at `before` or the last apply
 * broke off. `history` is newest first.
 */
export async function wasDestroyed(
  { git, repository }: Run,
  stack: Stack,
  before: string,
  history: CommitFacts[],
): Promise<boolean> {
  const outcome = lastApply(history, stack.id);
  if (outcome === "destroyed") return true;
  if (outcome === "apply-failed" || outcome === "applying") return false;
  const paths = (await git.filesAt(before, stack.directory)).filter(isTerraformFile);
  return repository.declaresResources(
    await Promise.all(
      paths.map(async (path) => ({ path, text: (await git.readAt(before, path)) ?? "" })),
    ),
  );
}

/** For a run that applies nothing, and so has not read the branch's history. */
export function dormantSince(run: Run, before: string): (stack: Stack) => Promise<boolean> {
  let history: Promise<CommitFacts[]> | undefined;
  return async (stack) => {
    // A token that cannot read statuses, such as a fork's, still gets its plan.
    history ??= run.github
      ? readRecentStatuses(run.github, before).catch(() => [])
      : Promise.resolve([]);
    return wasDestroyed(run, stack, before, await history);
  };
}
