import { dependentsWithResources } from "../apply/dependents.ts";
import { PushDenied } from "../ledger/ledger.ts";
import { recordPlanner } from "../ledger/planners.ts";
import { type Note, prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import { publish } from "../publish/publish.ts";
import { hasDependents } from "../review/verdicts.ts";
import { codesOf } from "./codes.ts";
import { planStacks } from "./plan.ts";
import { withStatesChecked } from "./plan-states.ts";
import { actorOf, type GitHubRun, newReport, repairOf } from "./run.ts";
import { select } from "./select.ts";

/** The first of the two steps of a destroy, a refresh or a repair. */
export async function planByHand(run: GitHubRun): Promise<number> {
  const { selected } = await select(run, undefined);
  const options = { mode: run.inputs.mode, repair: repairOf(run) };
  const planned = await planStacks(run, { selected, modules: [] }, options);
  const results = await withDependents(run, await withStatesChecked(run, planned.results));
  const stacks = selected.map(({ stack }) => stack);
  const notes = [...repairNotes(run), ...(await rememberPlanner(run, stacks, results))];
  const exitCode = publish(run, newReport(run, { kind: "plan", commit: run.head, results, notes }));
  return Math.max(exitCode, Number(run.signal.aborted));
}

/** A destroy's plan names the stacks that will hold it. */
async function withDependents(run: GitHubRun, results: StackResult[]): Promise<StackResult[]> {
  const { mode, target } = run.inputs;
  if (mode !== "destroy" || target.length > 0) return results;
  const codes = codesOf(run.tip ?? run);
  const entries = (await run.ledger.loadOnce()).entries();
  const together = results.map(({ stack }) => stack.id);
  return Promise.all(
    results.map(async (result) => {
      const dependents = await dependentsWithResources(result.stack.id, codes, entries, together);
      if (dependents.length === 0) return result;
      const { reason, wayOut } = hasDependents(dependents);
      const text = prose`**An approval will not destroy this.** ${reason} ${wayOut}`;
      return { ...result, notes: [...result.notes, { level: "warning", text, isLeading: true }] };
    }),
  );
}

function repairNotes({ inputs }: GitHubRun): Note[] {
  const given = (["replace", "target"] as const).filter((name) => inputs[name].length > 0);
  return given.map((name) => ({
    level: "info",
    text: prose`The plan id holds ${name}, so give it again with \`approve\`:`,
    snippet: { language: "sh", code: inputs[name].join("\n") },
  }));
}

/** With `self-approve: false`, the approval must come from somebody else. */
async function rememberPlanner(
  run: GitHubRun,
  stacks: Stack[],
  results: StackResult[],
): Promise<Note[]> {
  const by = actorOf(run);
  const guarded = new Set(
    stacks.filter(({ settings }) => !settings.selfApprove).map(({ id }) => id),
  );
  const plans = results.flatMap(({ stack, planId }) =>
    planId && guarded.has(stack.id) ? [{ id: stack.id, planId }] : [],
  );
  if (!by || plans.length === 0) return [];
  const ledger = await run.ledger.loadOnce();
  const at = run.github.now();
  try {
    await Promise.all(plans.map(({ id, planId }) => recordPlanner(ledger, id, { planId, by, at })));
  } catch (error) {
    if (!(error instanceof PushDenied)) throw error;
    const text = prose`With \`self-approve: false\`, this plan cannot be approved: tfpr may not record who asked for it. Add \`contents: write\` to the workflow's \`permissions\`, and run it again.`;
    return [{ level: "warning", text }];
  }
  const text = prose`${by} asked for this plan, so somebody else must approve it.`;
  return [{ level: "info", text }];
}
