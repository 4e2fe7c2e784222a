import { relativeTo } from "../../config/paths.ts";
import { withAdditions } from "../../config/settings-edit.ts";
import { foundEnvironment } from "../../config/stack-settings.ts";
import type { Snippet } from "../../model/prose.ts";
import type { Stack, StackName } from "../../model/stack.ts";
import type { Code } from "./find-stacks.ts";
import { unitLocationVariables } from "./location-variables.ts";
import { StateLocation } from "./state-location.ts";

// Signs that a team runs a stack in another way than tfpr would.

type Reading = Pick<Code, "sources" | "configurations">;

/** Those that nothing sets, so that the default of `get_env` chooses the unit's state. */
export function defaultedVariables(stack: Stack, code: Reading): string[] {
  const environment = { ...code.configurations.environment, ...stack.settings.env };
  return unitLocationVariables(stack, code).filter((name) => !environment[name]);
}

/** Those of the backend's workspaces that no stack runs in, and that none is excluded for. */
export function unownedWorkspaces(
  stack: Stack,
  listed: string[],
  {
    stacks,
    excluded,
    sources,
    configurations,
  }: Reading & { stacks: Stack[]; excluded: StackName[] },
): string[] {
  const stateOf = (one: Stack): StateLocation => new StateLocation(one, sources, configurations);
  const isOwned = (workspace: string): boolean => {
    const { identity } = stateOf({ ...stack, workspace });
    const isOwner = (one: Stack): boolean =>
      stateOf(one).workspace === workspace &&
      (one.directory === stack.directory || stateOf(one).identity === identity);
    const isExcluded = (one: StackName): boolean =>
      one.directory === stack.directory && foundEnvironment(one) === workspace;
    return stacks.some(isOwner) || excluded.some(isExcluded);
  };
  // Every backend lists `default`, used or not.
  return listed.filter((workspace) => workspace !== "default" && !isOwned(workspace));
}

/** The whole settings file, with the variable files given to the stack. */
export function varFilesToPaste(stack: Stack, files: string[], existing: string): Snippet {
  const written = files.map((path) => relativeTo(stack.directory, path));
  // An override's list replaces the one before it.
  const override = { match: `=${stack.id}`, "var-files": [...stack.settings.varFiles, ...written] };
  return { language: "yaml", code: withAdditions(existing, { overrides: [override] }).trimEnd() };
}
