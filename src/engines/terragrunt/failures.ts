import { UserError } from "../../model/errors.ts";
import { codeList, plainText } from "../../model/prose.ts";
import type { DependencyOutputs } from "./dependency-outputs.ts";
import { holdsPlaceholder, knownOnlyAfterApply } from "./unknown-inputs.ts";

/** Why Terragrunt failed, from what it `said` and from the outputs that it was given. */
export function failureOf(
  said: string,
  { given, missing }: Pick<DependencyOutputs, "given" | "missing">,
): UserError {
  if (missing.length > 0 && said.includes("dependency.")) return noOutputsYet(missing);
  const empty = [...given].filter(([, outputs]) => Object.keys(outputs).length === 0);
  if (empty.length > 0 && said.includes("detected no outputs"))
    return noOutputsYet(empty.map(([directory]) => directory));
  // A placeholder is a string, so an object that lacks an attribute is a real fault.
  const isAboutOutputs = said.includes("dependency.") && !said.includes("does not have an attr");
  if (isAboutOutputs && holdsPlaceholder(JSON.stringify([...given.values()])))
    return knownOnlyAfterApply("An output that Terragrunt needs");
  return new UserError(`Terragrunt failed.\n${said}`);
}

export function noOutputsYet(directories: string[]): UserError {
  const names = plainText(codeList(directories));
  return knownOnlyAfterApply(`${names} has no outputs yet, so what this unit takes from it`);
}

export function notRun(command: string, directory: string): UserError {
  return new UserError(
    `Terragrunt ended without running \`${command}\`, as \`no_run\` or an ignored error makes it. If the unit is not to be run, list \`${directory}\` under \`exclude\` in tfpr's settings.`,
  );
}

export function notFound(directory: string): string {
  return `Terragrunt asks for the outputs of \`${directory}\`, which tfpr did not find among the unit's dependencies, so it cannot order the two. Put that \`dependency\` block in the unit or in a file that it includes.`;
}

export function plannedWithout(directory: string): string {
  return `Nothing was applied. Terragrunt reads the outputs of \`${directory}\` for \`apply\` but not for \`plan\`, so the plan was made on its mocks, and tfpr never applies a mock. Make \`enabled\` and \`skip_outputs\` of that dependency the same for both commands.`;
}
