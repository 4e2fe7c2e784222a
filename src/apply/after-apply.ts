import { type Note, prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { SavedPlan } from "../pipeline/pipeline.ts";
import type { Recorder } from "./recorder.ts";

const WAY_OUT: Note = {
  level: "info",
  text: prose`A re-run of the job runs the hooks again, and so does a merge that changes the stack or its \`after-apply\` setting. Once they pass, the held stacks go on.`,
};

/** Reads the outputs and runs the hooks, once the ledger has the apply. */
export async function afterApply(
  savedPlan: SavedPlan,
  result: StackResult,
  recorder: Recorder,
): Promise<StackResult> {
  // Hooks that failed last time run again, though nothing is left to apply.
  const status = recorder.owesHooks ? "applied" : result.status;
  const after = { ...(await savedPlan.afterApply({ ...result, status })), status: result.status };
  if (!after.hookFailed) return after;
  await recorder.hookFailed();
  return { ...after, notes: [...after.notes, WAY_OUT] };
}
