import { parseSettings } from "../config/settings.ts";
import { settingsFor } from "../config/stack-settings.ts";
import { policiesNotIn } from "../guards/loosening.ts";
import { type ShownPlan, shownPlanOf } from "../ledger/shown-plans.ts";
import { unique } from "../model/collections.ts";
import { messageOf, UserError } from "../model/errors.ts";
import type { Settings, StackSettings } from "../model/settings.ts";
import { splitPlanId } from "../review/plan-id.ts";
import { type GitHubRun, repairOf } from "./run.ts";
import { VOCABULARY } from "./vocabulary.ts";

/** An approval by id goes by the commit and the mode with which that id was shown. */
export async function asItWasShown(run: GitHubRun, planIds: string[]): Promise<GitHubRun> {
  if (repairOf(run)) return run;
  const ledger = await run.ledger.loadOnce();
  const shown = planIds.map((planId): Pick<ShownPlan, "commit" | "mode"> | undefined => {
    const { stackId } = splitPlanId(planId);
    const { owesHooks } = ledger.read(stackId).entry ?? {};
    // Its hooks are run as they were at that apply.
    return owesHooks?.planId === planId ? owesHooks : shownPlanOf(ledger, stackId, [planId]);
  });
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

/** The run with an earlier commit's code, under the guards of the branch's tip too. */
export async function asOf(run: GitHubRun, commit: string): Promise<GitHubRun> {
  const { git, head, repository, inputs } = run;
  if (commit === head) return run;
  await git.ensureCommit(commit);
  const then = settingsIn((await git.readAt(commit, inputs.config)) ?? "", inputs.config);
  const guards = repository.allStacks.map((stack) => ({
    match: [`=${stack.id}`],
    settings: guardsOfBoth(settingsFor(then, stack), stack.settings),
  }));
  const checkout = await run.earlier.open(commit, {
    ...then,
    overrides: [...then.overrides, ...guards],
  });
  const policies = repository.allStacks.flatMap(({ settings }) => settings.policy);
  for (const folder of unique(policies.filter((policy) => typeof policy === "string")))
    await checkout.git.attempt(["--literal-pathspecs", "checkout", head, "--", folder]);
  run.output.info(`Using the code of commit ${commit.slice(0, 7)}.`);
  return { ...run, ...checkout, head: commit, workflow: { ...run.workflow, sha: commit } };
}

function settingsIn(text: string, file: string): Settings {
  try {
    return parseSettings(text, file, VOCABULARY);
  } catch (error) {
    throw new UserError(
      `The settings were broken at that merge. Approve on the pull request that mended them, or on a later one. ${messageOf(error)}`,
    );
  }
}

const LOOSEST_FIRST = ["always", "reviewed", "manual", "never"] as const;

/** A later merge that loosens a guard has not been shipped, so it opens nothing for this one. */
function guardsOfBoth(then: StackSettings, now: StackSettings): Partial<StackSettings> {
  const isLooser = LOOSEST_FIRST.indexOf(now.apply) < LOOSEST_FIRST.indexOf(then.apply);
  return {
    apply: isLooser ? then.apply : now.apply,
    protect: unique([...then.protect, ...now.protect]),
    policy: [...now.policy, ...policiesNotIn(then.policy, now.policy)],
    approvers: now.approvers.length > 0 ? now.approvers : then.approvers,
    selfApprove: then.selfApprove && now.selfApprove,
    branch: now.branch,
  };
}
