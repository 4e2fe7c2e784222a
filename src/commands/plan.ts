import { settingsFor } from "../config/stack-settings.ts";
import type { ModuleResult, StackResult } from "../model/result.ts";
import { Pipeline, type StackOptions } from "../pipeline/pipeline.ts";
import { schedule, type Task } from "../pipeline/scheduler.ts";
import { addMergeWarnings, FORK_NOTE } from "../publish/merge-warnings.ts";
import { postPlanComment } from "../publish/plan-comment.ts";
import { publish } from "../publish/publish.ts";
import { moduleName } from "../stacks/repository.ts";
import { compare } from "./changes.ts";
import { dormantSince } from "./dormant.ts";
import { isOnGitHub, newReport, type Run } from "./run.ts";
import { requireFewEnough, type Selection, select } from "./select.ts";

/** Checks and plans what the event affects, and on a pull request comments. */
export async function plan(run: Run): Promise<number> {
  const { pull } = run.request;
  const comparison = await compare(run);
  const selection = await select(run, comparison);
  const changedFiles = comparison && new Set(comparison.change.files.map(({ path }) => path));
  // By hand a dormant stack is planned like any other, since that is how it is rebuilt.
  const isDormant = comparison && run.github ? dormantSince(run, comparison.base) : undefined;
  const { results, modules } = await planStacks(
    { ...run, base: comparison?.base, changedFiles },
    selection,
    {
      mode: run.inputs.mode,
      isDormant,
    },
  );
  const report = newReport(run, {
    kind: "plan",
    commit: comparison?.head ?? run.head,
    results,
    modules,
    notes: selection.notes,
  });
  if (!pull || !comparison || !isOnGitHub(run))
    return Math.max(publish(run, report), Number(run.signal.aborted));

  addMergeWarnings(run, pull.baseBranch, results);
  if (pull.fork && results.length > 0) report.notes.push(FORK_NOTE);
  const exitCode = publish(run, report);
  // What a cancelled run has is not the whole truth about its commit.
  if (run.signal.aborted) return 1;
  return Math.max(exitCode, await postPlanComment(run, pull, report, comparison, run));
}

/** Plans in parallel, with no lock. */
export function planStacks(
  run: Run,
  { selected, modules }: Pick<Selection, "selected" | "modules">,
  options: Pick<StackOptions, "mode" | "planOnly" | "isDormant">,
): Promise<{ results: StackResult[]; modules: ModuleResult[] }> {
  requireFewEnough(selected);
  run.output.info(
    selected.length > 0
      ? `Planning ${selected.map((selectedStack) => selectedStack.stack.id).join(", ")}`
      : "No stack to plan.",
  );
  return Pipeline.with(run, selected, async (pipeline) => {
    const tasks: Array<Task<StackResult | ModuleResult>> = [
      ...selected.map((selectedStack) => ({
        name: selectedStack.stack.id,
        run: () => pipeline.runStack(selectedStack, { ...options, lock: false }),
      })),
      ...modules.map((directory) => ({
        name: directory,
        run: () =>
          pipeline.checkModule(directory, settingsFor(run.settings, moduleName(directory))),
      })),
    ];
    const all = await schedule(tasks, run.inputs.maxParallel, run.output.info);
    return {
      results: all.filter((result) => "stack" in result),
      modules: all.filter((result) => "directory" in result),
    };
  });
}
