import type { Change } from "../model/stack.ts";
import { updateReadmes } from "../readmes/update.ts";
import type { Run } from "./run.ts";

/** Regenerates the READMEs that a change has outdated. Returns the exit code. */
export function docs(run: Run, change: Change | "all"): Promise<number> {
  const branch = run.trigger.name === "merge_group" ? undefined : run.workflow?.branch;
  return updateReadmes(run, change, branch);
}
