import { posix } from "node:path";
import { isWithin, relativeTo } from "../../config/paths.ts";
import { PLACEHOLDER } from "../../config/placeholder.ts";
import { escapeRegExp, groupBy } from "../../model/collections.ts";
import type { DeclaredStacks } from "../../model/settings.ts";
import type { Configuration } from "../configuration.ts";
import type { Sources } from "../sources.ts";
import { VAR_FILE } from "../terraform-files.ts";
import { isEmptyBlock } from "./backends.ts";
import { withSettings } from "./declared.ts";
import { type Code, nameOf } from "./find-stacks.ts";
import { type EnvironmentFiles, environmentsOf, realEnvironments } from "./layouts.ts";
import { keysToAskFor } from "./needs-settings.ts";
import { StateLocation } from "./state-location.ts";

// Entries of `stacks` for roots that need settings. What the code does not show is a placeholder.

/** One stack that the files hint at, with the state that they would give it. */
interface Candidate extends EnvironmentFiles {
  hasOwnBackendFile: boolean;
  state: StateLocation;
}

type WorkspaceUse = "none" | "as-name" | "other";

/** Roots that are run alike share an entry. `roots` are all of the repository's. */
export function suggestedEntries(
  needy: string[],
  roots: ReadonlySet<string>,
  code: Code,
): DeclaredStacks[] {
  const entries = needy.flatMap((root) => entriesFor(root, code));
  // An entry that names a root outright takes it from every glob.
  const counts = groupBy(entries, (entry) => entry.directory);
  const shapeOf = ({ directory, ...rest }: DeclaredStacks): string => {
    const mayJoin = counts.get(directory)?.length === 1 && /^[\p{L}\d_./-]+$/u.test(directory);
    return JSON.stringify([
      mayJoin && directory !== "." ? posix.dirname(directory) : [directory],
      rest,
    ]);
  };
  return [...groupBy(entries, shapeOf).values()].flatMap(([first, ...others]) => {
    if (!first || others.length === 0) return first ?? [];
    const directories = [first, ...others].map((entry) => entry.directory);
    return { ...first, directory: globOf(directories, roots) };
  });
}

function globOf(siblings: string[], roots: ReadonlySet<string>): string {
  const parent = posix.dirname(siblings[0] ?? "");
  const all = [...roots].filter((root) => root !== "." && posix.dirname(root) === parent);
  const names = siblings.map((directory) => posix.basename(directory));
  return posix.join(parent, all.length === siblings.length ? "*" : `{${names.join(",")}}`);
}

function entriesFor(root: string, code: Code): DeclaredStacks[] {
  const { sources, configurations } = code;
  const candidates = candidatesIn(root, code);
  const backend = sources.backendOf(root);
  const isBlockEmpty = backend !== undefined && isEmptyBlock(backend);
  const use = workspaceUse(configurations.ofModule(root), sources);

  const entries = candidates.map((candidate): DeclaredStacks => {
    const { name, state } = candidate;
    const workspace = workspaceFor(candidate, candidates, use);
    const missing = state.type === "cloud" ? [] : keysToAskFor(state, isBlockEmpty);
    const asksForNames = name === "" && workspace !== undefined && missing.length === 0;
    const written = (path: string): string => asWritten(path, root, name);
    return {
      directory: root,
      environments: asksForNames ? [PLACEHOLDER] : [name].filter(Boolean),
      workspace: asksForNames ? "{environment}" : workspace,
      varFiles: candidate.varFiles.map(written),
      backendConfig: [
        ...candidate.backendFiles.map(written),
        ...missing.map((key) => `${key}=${PLACEHOLDER}`),
      ],
    };
  });
  const alike = groupBy(entries, ({ environments: _, ...rest }) => JSON.stringify(rest));
  return [...alike.values()].flatMap((group) =>
    group.slice(0, 1).map((first) => ({
      ...first,
      environments: group.flatMap((entry) => entry.environments),
    })),
  );
}

/** Code that takes the workspace apart, or knows `default`, shows that it is no environment. */
function workspaceUse(configuration: Configuration, sources: Sources): WorkspaceUse {
  const texts = configuration.directories
    .flatMap((directory) => sources.filesIn(directory))
    .filter((path) => sources.outline(path).readsWorkspace)
    .map((path) => sources.read(path).text);
  if (texts.length === 0) return "none";
  const isTranslated = /"default"|\[\s*\w+\.workspace|\w\([^()]*\.workspace/;
  return texts.some((text) => isTranslated.test(text)) ? "other" : "as-name";
}

function workspaceFor(own: Candidate, all: Candidate[], use: WorkspaceUse): string | undefined {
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
  const filesShowNames = use === "as-name" && all.length > 1 && someShare && !hasBackendFiles;
  return filesShowNames ? "{environment}" : PLACEHOLDER;
}

function candidatesIn(root: string, code: Code): Candidate[] {
  const { tree, sources, configurations, settings } = code;
  const own = environmentsOf(root, tree, sources);
  const environments = own.length > 0 ? own : environmentsElsewhere(root, tree.unownedValueFiles);
  const real = realEnvironments(environments);
  const shared = environments.filter((environment) => !real.includes(environment));
  const none = { name: "", varFiles: [], backendFiles: [], otherBackendFiles: [] };
  return (real.length > 0 ? real.flatMap(byState) : [none]).map((environment) => {
    const layers = [...shared, environment];
    const varFiles = layers.flatMap((layer) => layer.varFiles);
    // Which of several backend files is used, the code does not show.
    const backendFiles = layers.flatMap((layer) =>
      layer.backendFiles.length > 1 ? [posix.join(root, PLACEHOLDER)] : layer.backendFiles,
    );
    const found = { varFiles, backendConfig: backendFiles.map((file) => ({ file })) };
    const stack = withSettings(nameOf(root, environment.name, new Set()), settings, { found });
    return {
      ...environment,
      varFiles,
      backendFiles,
      hasOwnBackendFile: environment.backendFiles.length > 0,
      state: new StateLocation(stack, sources, configurations),
    };
  });
}

/** Such as `environments/prod/network.tfvars` or `environments/network/prod.tfvars`. */
function environmentsElsewhere(root: string, valueFiles: string[]): EnvironmentFiles[] {
  const component = posix.basename(root);
  const nameOfFile = (path: string): string | undefined => {
    const [stem, folder, above = ""] = path.replace(VAR_FILE, "").split("/").reverse();
    if (!VAR_FILE.test(path) || !/^(envs?|environments?)$/.test(above)) return undefined;
    if (stem === component) return folder;
    return folder === component ? stem : undefined;
  };
  return [...groupBy(valueFiles, nameOfFile)].flatMap(([name, varFiles]) =>
    name === undefined ? [] : { name, varFiles, backendFiles: [], otherBackendFiles: [] },
  );
}

/** An environment with a backend file in each of several folders (regions) is several stacks. */
function byState(environment: EnvironmentFiles): EnvironmentFiles[] {
  const { name, varFiles, backendFiles } = environment;
  const folders = new Set(backendFiles.map((file) => posix.dirname(file)));
  if (backendFiles.length < 2 || folders.size < backendFiles.length) return [environment];
  return backendFiles.map((file) => ({
    name: `${name}-${posix.basename(posix.dirname(file))}`,
    varFiles: varFiles
      .filter((path) => isWithin(file, posix.dirname(path)))
      .sort((one, other) => posix.dirname(one).length - posix.dirname(other).length),
    backendFiles: [file],
    otherBackendFiles: [],
  }));
}

/** With `{environment}` and `{name}`, so that entries come out alike. */
function asWritten(path: string, root: string, environment: string): string {
  const withName = (text: string, name: string, token: string): string =>
    name === ""
      ? text
      : text.replace(new RegExp(`(?<=^|[/._-])${escapeRegExp(name)}(?=[/._-])`, "g"), token);
  if (isWithin(path, root)) return withName(relativeTo(root, path), environment, "{environment}");
  const inAny = withName(path, posix.basename(root), "{name}");
  return `/${withName(inAny, environment, "{environment}")}`;
}
