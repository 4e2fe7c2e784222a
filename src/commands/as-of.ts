import { settingsFor } from "../config/stack-settings.ts";
import { shownPlanOf } from "../ledger/shown-plans.ts";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Override } from "../model/settings.ts";
import { splitPlanId } from "../review/plan-id.ts";
import { settingsAt } from "./changes.ts";
import { type GitHubRun, repairOf } from "./run.ts";

/** An approval by id goes by the commit and the mode with which that id was shown. */
export async function asItWasShown(run: GitHubRun, planIds: string[]): Promise<GitHubRun> {
  if (repairOf(run)) return run;
  const ledger = await run.ledger.loadOnce();
  const shown = planIds.map((planId) => shownPlanOf(ledger, splitPlanId(planId).stackId, [planId]));
  const commits = unique(shown.map((one) => one?.commit ?? run.head));
  // A run by hand names its mode, so that nobody destroys by a slip.
  const modes = unique(shown.map((one) => (run.request.comment && one?.mode) ?? run.inputs.mode));
  const [commit = run.head] = commits;
  const [mode = run.inputs.mode] = modes;
  if (commits.length > 1 || modes.length > 1)
    throw new UserError(
      "These plans are of different commits, or only some are a destroy. Approve each kind by itself.",
    );
  return asOf({ ...run, inputs: { ...run.inputs, mode } }, commit);
}

/** The run with an earlier commit's code. Its guards stay those of the branch's tip. */
export async function asOf(run: GitHubRun, commit: string): Promise<GitHubRun> {
  if (commit === run.head) return run;
  await run.git.ensureCommit(commit);
  const then = await settingsAt(run, commit);
  const guards = run.repository.allStacks.map((stack): Override => {
    const { apply, protect, approvers, selfApprove, branch } = settingsFor(run.settings, stack);
    return {
      match: [`=${stack.id}`],
      settings: { apply, protect, approvers, selfApprove, branch },
    };
  });
  const checkout = await run.earlier.open(commit, {
    ...then,
    overrides: [...then.overrides, ...guards],
  });
  run.output.info(`Using the code of commit ${commit.slice(0, 7)}.`);
  return { ...run, ...checkout, head: commit, workflow: { ...run.workflow, sha: commit } };
}
