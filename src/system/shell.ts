import type { Environment } from "../model/settings.ts";
import type { ProcessResult } from "./process.ts";
import { runAt, type Workdir } from "./workdir.ts";

/** Runs a shell command of the user's own: a check, a policy or a hook. */
export function runShell(
  workdir: Workdir,
  command: string,
  variables: Environment,
): Promise<ProcessResult> {
  const env = { ...workdir.env, ...variables, TFPR_REPOSITORY: workdir.top };
  return runAt(workdir, "bash", ["-eo", "pipefail", "-c", command], { env });
}
