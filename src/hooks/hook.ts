import type { Masker } from "../masking/masker.ts";
import { UserError } from "../model/errors.ts";
import type { CustomCommand, Environment } from "../model/settings.ts";
import type { StackName } from "../model/stack.ts";
import { runShell } from "../system/shell.ts";
import { lastWords, type Workdir } from "../system/workdir.ts";

/** How a script that is written for GitHub Actions names a secret that it has fetched. */
const ADD_MASK = /(?<=^\s*::add-mask::).+/gm;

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
  { stack, workdir, program, masker }: HookContext,
  variables: Environment = {},
): Promise<void> {
  const result = await runShell(workdir, run, {
    ...variables,
    TFPR_STACK: stack.id,
    TFPR_ENVIRONMENT: stack.environment,
    TFPR_ENGINE: program,
  });
  const printed = `${result.stdout}\n${result.stderr}`;
  masker.add((printed.match(ADD_MASK) ?? []).map((secret) => secret.trim()));
  if (result.exitCode !== 0)
    throw new UserError(`The \`${setting}\` hook \`${name}\` failed.\n${lastWords(result)}`);
  workdir.log(result.stdout);
  workdir.log(result.stderr);
}
