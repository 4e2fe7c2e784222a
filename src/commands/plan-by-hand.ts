import { recordPlanner } from "../apply/ledger/planners.ts";
import { type Note, prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import { publish } from "../publish/publish.ts";
import { ledgerOf } from "./branch.ts";
import { planStacks } from "./plan.ts";
import { actorOf, type GitHubRun, newReport, repairOf } from "./run.ts";
import { select } from "./select.ts";

/** The first of the two steps of a destroy, a refresh or a repair. */
export async function planByHand(run: GitHubRun): Promise<number> {
  const { selected } = await select(run, undefined);
  const options = { mode: run.inputs.mode, repair: repairOf(run) };
  const { results } = await planStacks(run, { selected, modules: [] }, options);
  const stacks = selected.map(({ stack }) => stack);
  const notes = [...repairNotes(run), ...(await rememberPlanner(run, stacks, results))];
  const exitCode = publish(run, newReport(run, { kind: "plan", commit: run.head, results, notes }));
  return Math.max(exitCode, Number(run.signal.aborted));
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
  const ledger = ledgerOf(run);
  await ledger.load();
  const at = run.github.now();
  const written = await Promise.all(
    plans.map(({ id, planId }) => recordPlanner(ledger, id, { planId, by, at })),
  );
  if (!written.includes("denied"))
    return [
      { level: "info", text: prose`${by} asked for this plan, so somebody else must approve it.` },
    ];
  const text = prose`With \`self-approve: false\`, this plan cannot be approved: tfpr may not record who asked for it. Add \`contents: write\` to the workflow's \`permissions\`, and run it again.`;
  return [{ level: "warning", text }];
}
