import { settingsFor } from "../config/stack-settings.ts";
import { didYouMean } from "../config/suggest.ts";
import { UserError } from "../model/errors.ts";
import type { Stack } from "../model/stack.ts";
import { settingsAt } from "./changes.ts";
import type { GitHubRun, Run } from "./run.ts";
import { allowedStacks } from "./select.ts";

// The stacks that a person names, in an approval or an unlock.

/**
 * Those of them that this job may take. Another job may be the one for an id, but some stack must
 * be.
 */
export function stacksNamed(run: Run, ids: string[]): Stack[] {
  const known = run.repository.allStacks.map((stack) => stack.id);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined)
    throw new UserError(`The stack \`${unknown}\` does not exist. ${didYouMean(unknown, known)}`);
  return allowedStacks(run).filter((stack) => ids.includes(stack.id));
}

export function requireOwnCommit({ head, workflow }: GitHubRun): void {
  if (head === workflow.sha) return;
  throw new UserError(
    `The checkout is at ${head.slice(0, 7)}, but this run is for ${workflow.sha.slice(0, 7)}. Remove \`ref\` from the checkout step.`,
  );
}

/**
 * Any branch can call itself a stack's `branch`, and name its own approvers. The default branch's
 * word counts.
 */
export async function requireGuardedBranch(run: GitHubRun, stacks: Stack[]): Promise<void> {
  const { git, workflow, defaultBranch } = run;
  if (stacks.length === 0 || !defaultBranch || workflow.branch === defaultBranch) return;
  const settings = await settingsAt(run, await git.fetchBranch(defaultBranch, 1));
  for (const stack of stacks) {
    const { approvers, selfApprove, branch = defaultBranch } = settingsFor(settings, stack);
    const isGuarded = approvers.length > 0 || !selfApprove;
    if (isGuarded && branch !== workflow.branch)
      throw new UserError(
        `\`${stack.id}\` is applied only from \`${branch}\`, whose settings say who approves. Run the workflow on that branch.`,
      );
  }
}
