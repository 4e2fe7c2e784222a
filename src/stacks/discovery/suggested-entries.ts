import { posix } from "node:path";
import { isWithin } from "../../config/paths.ts";
import { PLACEHOLDER } from "../../config/placeholder.ts";
import type { DeclaredStacks } from "../../model/settings.ts";
import type { Code } from "../code.ts";
import { isEmptyBlock } from "./backends.ts";
import { compactEntries, writtenPath, writtenValue } from "./compact-entries.ts";
import { withSettings } from "./declared.ts";
import { environmentsWithOutside } from "./files-elsewhere.ts";
import { nameOf } from "./find-stacks.ts";
import { type EnvironmentFiles, realEnvironments } from "./layouts.ts";
import { keysToAskFor } from "./needs-settings.ts";
import { StateLocation } from "./state-location.ts";
import { managedWorkspaces, type WorkspaceSigns, workspaceSigns } from "./workspace-names.ts";

// Entries of `stacks` for roots that need settings. What the code does not show is a placeholder.

/** One stack that the files hint at, with the state that they would give it. */
interface Candidate extends EnvironmentFiles {
  hasOwnBackendFile: boolean;
  state: StateLocation;
}

/** `roots` are all of the repository's. */
export function suggestedEntries(
  needy: string[],
  roots: ReadonlySet<string>,
  code: Code,
): DeclaredStacks[] {
  return compactEntries(
    needy.flatMap((root) => entriesFor(root, code)),
    roots,
  );
}

function entriesFor(root: string, code: Code): DeclaredStacks[] {
  const { sources, configurations, settings } = code;
  const candidates = candidatesIn(root, code);
  const backend = sources.backendOf(root);
  const isBlockEmpty = backend !== undefined && isEmptyBlock(backend);
  const whole = withSettings(nameOf(root, ""), settings, {});
  const signs = workspaceSigns(configurations.of(whole), code);
  const byName = `${writtenValue(signs.prefix, root, "")}{environment}`;
  const unfiled = signs.names.filter((name) => !candidates.some((one) => one.name === name));
  const withoutFiles = [...unfiled, PLACEHOLDER];

  const entries = candidates.map((candidate): DeclaredStacks => {
    const { name, state } = candidate;
    const workspace =
      managedWorkspaceOf(candidate, root, code) ??
      workspaceFor(candidate, candidates, signs, byName);
    const missing = state.type === "cloud" ? [] : keysToAskFor(state, isBlockEmpty);
    const showsWorkspaces = missing.length === 0 || signs.names.length > 0;
    const asksForNames = name === "" && workspace !== undefined && showsWorkspaces;
    const written = (path: string): string => writtenPath(path, root, name);
    const names = candidate.isSample ? [PLACEHOLDER] : [name].filter(Boolean);
    return {
      directory: root,
      environments: asksForNames ? withoutFiles : names,
      workspace: asksForNames ? byName : workspace,
      varFiles: candidate.varFiles.filter((path) => !whole.varFiles.includes(path)).map(written),
      backendConfig: [
        ...candidate.backendFiles.map(written),
        ...missing.map((key) => `${key}=${PLACEHOLDER}`),
      ],
    };
  });
  const [first] = entries;
  if (!first?.workspace || candidates[0]?.name === "" || unfiled.length === 0) return entries;
  // The files may be those of accounts, each of which serves several workspaces.
  const anyOne = (text: string): string => text.replaceAll("{environment}", PLACEHOLDER);
  const rest = {
    directory: root,
    environments: withoutFiles,
    workspace: byName,
    varFiles: first.varFiles.map(anyOne),
    backendConfig: first.backendConfig.map(anyOne),
  };
  return [...entries, rest];
}

/** HCP's workspace names are unique in an organization, so look for one such as `network-prod`. */
function managedWorkspaceOf(
  { name, state }: Candidate,
  root: string,
  code: Code,
): string | undefined {
  if (name === "" || state.type !== "cloud" || !state.lacksWorkspace) return undefined;
  const component = posix.basename(root);
  const made = ["-", "_"]
    .flatMap((joint) => [component + joint + name, name + joint + component])
    .find((workspace) => managedWorkspaces(code).has(workspace));
  return made && writtenValue(made, root, name);
}

function workspaceFor(
  own: Candidate,
  all: Candidate[],
  { use, knowsDefault, prefix, names }: WorkspaceSigns,
  byName: string,
): string | undefined {
  const { state, name } = own;
  const readsWorkspace = use !== "none";
  if (state.workspace) return undefined;
  if (state.lacksWorkspace) return PLACEHOLDER;
  const isComplete = ({ state: one }: Candidate): boolean => one.missing.length === 0;
  const states = all.filter(isComplete).map((one) => one.state.identity);
  const someShare = new Set(states).size < states.length;
  if (own.hasOwnBackendFile && !someShare) return undefined;
  if (name === "" || !isComplete(own)) return readsWorkspace ? PLACEHOLDER : undefined;

  const hasBackendFiles = all.some((one) => one.hasOwnBackendFile);
  // The variable files of each give the backend another state.
  if (all.length > 1 && !someShare && !hasBackendFiles && !readsWorkspace && state.isKnown)
    return undefined;
  if (hasBackendFiles) return PLACEHOLDER;
  if (names.includes(name) && !knowsDefault) return byName;
  const filesAreAll = names.every((inCode) => all.some((one) => one.name === inCode));
  const takesName = use === "as-name" || prefix !== "";
  if (filesAreAll && takesName && all.length > 1 && someShare) return byName;
  return PLACEHOLDER;
}

function candidatesIn(root: string, code: Code): Candidate[] {
  const { sources, configurations, settings } = code;
  const environments = environmentsWithOutside(root, code);
  const real = realEnvironments(environments);
  const shared = environments.filter((environment) => !real.includes(environment));
  const none = { name: "", varFiles: [], backendFiles: [], otherBackendFiles: [] };
  const states = real.flatMap((environment) => byState(environment, root));
  return (states.length > 0 ? states : [none]).map((environment) => {
    const layers = [...shared, environment];
    const varFiles = layers.flatMap((layer) => layer.varFiles);
    // Which of several backend files is used, the code does not show.
    const backendFiles = layers.flatMap((layer) =>
      layer.backendFiles.length > 1 ? [posix.join(root, PLACEHOLDER)] : layer.backendFiles,
    );
    const found = { varFiles, backendConfig: backendFiles.map((file) => ({ file })) };
    const stack = withSettings(nameOf(root, environment.name), settings, { found });
    return {
      ...environment,
      varFiles,
      backendFiles,
      hasOwnBackendFile: environment.backendFiles.length > 0,
      state: new StateLocation(stack, sources, configurations),
    };
  });
}

/** An environment with a backend file in each of several folders (regions) is several stacks. */
function byState(environment: EnvironmentFiles, root: string): EnvironmentFiles[] {
  const { name, varFiles, backendFiles } = environment;
  const folders = new Set(backendFiles.map((file) => posix.dirname(file)));
  if (backendFiles.length < 2 || folders.size < backendFiles.length) return [environment];
  return backendFiles.map((file) => ({
    name: `${name}-${posix.basename(posix.dirname(file))}`,
    varFiles: varFiles
      .filter((path) => !isWithin(path, root) || isWithin(file, posix.dirname(path)))
      .sort((one, other) => posix.dirname(one).length - posix.dirname(other).length),
    backendFiles: [file],
    otherBackendFiles: [],
  }));
}
