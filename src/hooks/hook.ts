import type { Masker } from "../masking/masker.ts";
import { UserError } from "../model/errors.ts";
import type { CustomCommand, Environment } from "../model/settings.ts";
import type { StackName } from "../model/stack.ts";
import { runShell } from "../system/shell.ts";
import { lastWords, type Workdir } from "../system/workdir.ts";

/** Where a stack's hooks run. */
export interface HookContext {
  stack: StackName;
  workdir: Workdir;
  /** The path of Terraform or OpenTofu, or for a unit of Terragrunt. */
  program: string;
  masker: Masker;
}

/** Runs one hook, and logs what it printed. A failure is thrown. */
export async function runHook(
  setting: "before" | "after-apply",
  { name, run }: CustomCommand,
  { stack, workdir, program }: HookContext,
  variables: Environment = {},
): Promise<void> {
  const result = await runShell(workdir, run, {
    ...variables,
    TFPR_STACK: stack.id,
    TFPR_ENVIRONMENT: stack.environment,
    TFPR_ENGINE: program,
  });
  if (result.exitCode !== 0)
    throw new UserError(`The \`${setting}\` hook \`${name}\` failed.\n${lastWords(result)}`);
  workdir.log(result.stdout);
  workdir.log(result.stderr);
}
