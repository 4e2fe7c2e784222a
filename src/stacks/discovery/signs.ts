import { relativeTo } from "../../config/paths.ts";
import { pathMatcher } from "../../config/patterns.ts";
import { withAdditions } from "../../config/settings-edit.ts";
import { foundEnvironment } from "../../config/stack-settings.ts";
import { blocksOf } from "../../hcl/hcl.ts";
import { bodyOf, type SourceFile } from "../../hcl/outline.ts";
import type { Snippet } from "../../model/prose.ts";
import type { Stack, StackName } from "../../model/stack.ts";
import { VAR_FILE } from "../terraform-files.ts";
import { valueGiven } from "../variables.ts";
import type { Code } from "./find-stacks.ts";
import { unitLocationVariables } from "./location-variables.ts";
import { EXAMPLE_FILE } from "./notes.ts";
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
      (stateOf(one).workspace ?? "default") === workspace &&
      (one.directory === stack.directory || stateOf(one).identity === identity);
    const isExcluded = (one: StackName): boolean =>
      one.directory === stack.directory && foundEnvironment(one) === workspace;
    return stacks.some(isOwner) || excluded.some(isExcluded);
  };
  return listed.filter((workspace) => !isOwned(workspace));
}

/** Unloaded variable files outside every root, which set variables of this stack and no others. */
export function filesMadeFor(
  stack: Stack,
  code: Code,
  isUsed: (path: string) => boolean,
): string[] {
  const { tree, sources, settings } = code;
  if (stack.isUnit || stack.varFiles.length > 0) return [];
  const isExcluded = pathMatcher(settings.exclude);
  const declared = declaredVariables(stack, code);
  return tree.unownedValueFiles
    .filter((path) => VAR_FILE.test(path) && !EXAMPLE_FILE.test(path))
    .filter((path) => !isUsed(path) && !isExcluded(path))
    .filter((path) => {
      const names = [...sources.body(path).attributes.keys()];
      return names.length > 0 && names.every((name) => declared.includes(name));
    });
}

/** `earlier` is a variable file that nothing loads, as it was before a change. */
export function variablesMissed(stack: Stack, earlier: SourceFile, code: Reading): string[] {
  const { sources, configurations } = code;
  const before = bodyOf(sources.hcl, earlier).attributes;
  const after = sources.body(earlier.path).attributes;
  const { inputs } = configurations.of(stack);
  const packed = (source = ""): string => source.replace(/\s+/g, "");
  return declaredVariables(stack, code)
    .filter((name) => after.has(name) && packed(after.get(name)) !== packed(before.get(name)))
    .filter((name) => valueGiven(name, inputs, sources) === undefined);
}

function declaredVariables({ directory }: Stack, { sources }: Reading): string[] {
  return blocksOf(sources.bodiesIn(directory), "variable").flatMap(({ labels }) => labels);
}

/** The whole settings file, with the variable files given to the stack. */
export function varFilesToPaste(stack: Stack, files: string[], existing: string): Snippet {
  const written = files.map((path) => relativeTo(stack.directory, path));
  // An override's list replaces the one before it.
  const override = { match: `=${stack.id}`, "var-files": [...stack.settings.varFiles, ...written] };
  return { language: "yaml", code: withAdditions(existing, { overrides: [override] }).trimEnd() };
}
