import type { Environment } from "../model/settings.ts";
import type { ProcessResult } from "./process.ts";
import { runAt, type Workdir } from "./workdir.ts";

/** Runs a shell command of the user's own: a check, a policy or a hook. */
export function runShell(
  workdir: Workdir,
  command: string,
  variables: Environment,
): Promise<ProcessResult> {
  const env = { ...workdir.env, ...variables };
  // With a socket for its input, as Node gives it, bash would read ~/.bashrc.
  return runAt(workdir, "bash", ["--norc", "-eo", "pipefail", "-c", command], {
    env,
    printsMessages: true,
    isShell: true,
  });
}

/** The text as one word of a command to paste. */
export function shellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
