import { settingsFor } from "../config/stack-settings.ts";
import type { ModuleResult, StackResult } from "../model/result.ts";
import { Pipeline, type StackOptions } from "../pipeline/pipeline.ts";
import { schedule, type Task } from "../pipeline/scheduler.ts";
import { moduleName } from "../stacks/repository.ts";
import { compare } from "./changes.ts";
import { dormantSince } from "./dormant.ts";
import { FORK_NOTE, foresee } from "./foresee.ts";
import { postPlanComment } from "./plan-comment.ts";
import { newReport, publish } from "./publish.ts";
import { isOnGitHub, type Run } from "./run.ts";
import { requireFewEnough, type Selection, select } from "./select.ts";

/** Checks and plans what the event affects, and on a pull request comments. */
export async function plan(run: Run): Promise<number> {
  const { trigger } = run;
  const comparison = await compare(run);
  const selection = await select(run, comparison);
  // By hand a dormant stack is planned like any other, since that is how it is rebuilt.
  const isDormant = comparison && run.github ? dormantSince(run, comparison.base) : undefined;
  const { results, modules } = await planStacks(run, selection, { mode: run.inputs.mode, isDormant });
  const report = newReport(run, {
    kind: "plan",
    commit: comparison?.head ?? run.head,
    results,
    modules,
    notes: selection.notes,
  });
  if (trigger.name !== "pull_request" || !comparison || !isOnGitHub(run))
    return Math.max(publish(run, report), Number(run.signal.aborted));

  foresee(run, trigger.baseBranch, results);
  if (trigger.fork && results.length > 0) report.notes.push(FORK_NOTE);
  const exitCode = publish(run, report);
  // What a cancelled run has is not the whole truth about its commit.
  if (run.signal.aborted) return 1;
  return Math.max(exitCode, await postPlanComment(run, trigger, report, comparison, run));
}

/** Plans in parallel, with no lock. */
export function planStacks(
  run: Run,
  { jobs, modules }: Pick<Selection, "jobs" | "modules">,
  options: Pick<StackOptions, "mode" | "planOnly" | "isDormant">,
): Promise<{ results: StackResult[]; modules: ModuleResult[] }> {
  requireFewEnough(jobs);
  run.output.info(jobs.length > 0 ? `Planning ${jobs.map((job) => job.stack.id).join(", ")}` : "No stack to plan.");
  return Pipeline.with(run, jobs, async (pipeline) => {
    const tasks: Array<Task<StackResult | ModuleResult>> = [
      ...jobs.map((job) => ({ name: job.stack.id, run: () => pipeline.runStack(job, { ...options, lock: false }) })),
      ...modules.map((directory) => ({
        name: directory,
        run: () => pipeline.checkModule(directory, settingsFor(run.settings, moduleName(directory))),
      })),
    ];
    const all = await schedule(tasks, run.inputs.maxParallel, run.output.info);
    return {
      results: all.filter((result) => "stack" in result),
      modules: all.filter((result) => "directory" in result),
    };
  });
}
