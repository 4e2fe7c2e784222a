import { posix } from "node:path";
import { ancestorsOf, relativeTo } from "../../config/paths.ts";
import { isExact, stackMatcher } from "../../config/patterns.ts";
import { overridesFor } from "../../config/stack-settings.ts";
import { codeList, type Note, prose } from "../../model/prose.ts";
import type { Settings } from "../../model/settings.ts";
import type { Stack } from "../../model/stack.ts";
import type { UnknownSource } from "../configuration.ts";
import { VAR_FILE } from "../terraform-files.ts";
import type { Code, FoundStack } from "./find-stacks.ts";
import { environmentsOf } from "./layouts.ts";
import { type Need, needsSettings } from "./needs-settings.ts";
import { warning } from "./problems.ts";

// What is worth saying about a stack that can be planned.

const EXAMPLE_FILE = /(^|\/)(tests?|examples?|sample)[./]|[._-](example|sample)\./;

/** The root's variable files that no stack loads. A plan without them uses the defaults. */
export function unloadedFiles(
  { directory, isDeclared }: FoundStack,
  { tree, sources }: Code,
  isUsed: (path: string) => boolean,
): string[] {
  const candidates = tree
    .valueFilesOf(directory)
    .filter((path) => VAR_FILE.test(path) && !EXAMPLE_FILE.test(relativeTo(directory, path)));
  if (isDeclared || candidates.length === 0) return [];
  // Those of an excluded environment have their use too.
  const ofEnvironments = environmentsOf(directory, tree, sources)
    .filter(({ name, backendFiles }) => name !== "" && backendFiles.length > 0)
    .flatMap(({ varFiles, backendFiles }) => [...varFiles, ...backendFiles]);
  return candidates.filter((path) => !ofEnvironments.includes(path) && !isUsed(path));
}

export function unloadedFilesNote(unloaded: string[]): Note[] {
  if (unloaded.length === 0) return [];
  return [
    warning(
      prose`This plan does not load ${codeList(unloaded)}. If it should, name it in \`var-files\` in the settings.`,
    ),
  ];
}

/** A root with a state may have been run with its defaults all along. A new one hardly is. */
export function needIfNew(stack: Stack, unloaded: string[], code: Code): Need | undefined {
  if (unloaded.length === 0 || stack.id !== stack.directory) return undefined;
  if (stack.varFiles.length > 0) return undefined;
  const files = environmentsOf(stack.directory, code.tree, code.sources)
    .flatMap((environment) => environment.varFiles)
    .filter((path) => unloaded.includes(path));
  if (files.length === 0) return undefined;
  const why = prose`nothing loads ${codeList(files)}, so its first apply would use the variables' defaults`;
  return needsSettings(stack.directory, why);
}

/** `match: prod` passes `live/prod/db` by, and `protect` with it. */
export function nearMisses(stack: Stack, settings: Settings): Note[] {
  const folders = ancestorsOf(stack.directory).filter((folder) => folder !== ".");
  const applied = overridesFor(settings, stack);
  const patterns = settings.overrides
    .filter((override) => !applied.includes(override))
    .flatMap((override) => override.match.filter((pattern) => !isExact(pattern)));
  return patterns.flatMap((pattern) => {
    const matches = stackMatcher([pattern]);
    const folder = folders.findLast((directory) =>
      matches({ id: directory, directory, environment: posix.basename(directory) }),
    );
    if (folder === undefined) return [];
    return warning(
      prose`${pattern} in \`overrides\` names a folder of this stack, but does not match the stack, so those settings do not apply to it. To include it, add the pattern ${`${folder}/**`}.`,
    );
  });
}

export function unknownSourcesNote(unknown: UnknownSource[]): Note[] {
  if (unknown.length === 0) return [];
  const calls = codeList(unknown.map(({ name, caller }) => (name ? `module.${name}` : caller)));
  const text = prose`tfpr cannot work out the \`source\` of ${calls}, so a change to any module that it may name selects this stack.`;
  return [{ level: "info", text }];
}
