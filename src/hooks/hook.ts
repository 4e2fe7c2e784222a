import { UserError } from "../model/errors.ts";
import type { CustomCommand, Environment } from "../model/settings.ts";
import { runShell } from "../system/shell.ts";
import { lastWords, type Workdir } from "../system/workdir.ts";

/** Runs one hook, and logs what it printed. A failure is thrown. */
export async function runHook(
  setting: "before" | "after-apply",
  { name, run }: CustomCommand,
  workdir: Workdir,
  variables: Environment = {},
): Promise<void> {
  const result = await runShell(workdir, run, variables);
  if (result.exitCode !== 0)
    throw new UserError(`The \`${setting}\` hook \`${name}\` failed.\n${lastWords(result)}`);
  workdir.log(result.stdout);
  workdir.log(result.stderr);
}
