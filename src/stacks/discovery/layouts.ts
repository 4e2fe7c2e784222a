import { posix } from "node:path";
import { relativeTo } from "../../config/paths.ts";
import { groupBy } from "../../model/collections.ts";
import type { FileTree } from "../file-tree.ts";
import type { Sources } from "../sources.ts";
import {
  AUTO_VAR_FILE,
  BACKEND_FILE,
  BARE_BACKEND_FILE,
  isBackendFile,
  VAR_FILE,
} from "../terraform-files.ts";
import { BACKEND_TYPES, backendType, isPartial, locatingKeys } from "./backends.ts";

/** The files of one environment. An empty name is the root's only stack. */
export interface EnvironmentFiles {
  name: string;
  varFiles: string[];
  backendFiles: string[];
  /** Files that look like backend settings, but that discovery does not use. */
  otherBackendFiles: string[];
  /** It shows how an environment's files are named, and not that the root is in this one. */
  isSample?: boolean;
}

const ENVIRONMENT_FOLDER = /^(?:env|envs|environments)\/([^/]+)\//;
const GENERIC_NAME = /^(backend|config|state)?$/;

export const SHARED_NAME =
  /^_?(common|shared|global|base|defaults?|all|secrets?|credentials|tags|versions)?$/i;
/** Such as `tfvars/backends/prod.tfvars`. */
const NESTED_BACKEND_FILE = /^[^/]+\/backends?(-configs?)?\/[^/]+$/;

/** The types that a backend file's name may end in: any, where the block cannot be read. */
export function typesOf(root: string, sources: Sources): string[] {
  const backend = sources.backendOf(root);
  if (!backend && sources.isUnreadable(root)) return BACKEND_TYPES;
  return [backendType(backend)];
}

/** The environment that a file is for, by its place and name: empty for all, unset for none. */
export function environmentOfFile(root: string, path: string, types: string[]): string | undefined {
  const inRoot = relativeTo(root, path);
  const folder = inRoot.match(ENVIRONMENT_FOLDER)?.[1];
  if (folder) return folder;
  const isBackend = isBackendFile(inRoot);
  if (!isBackend && !VAR_FILE.test(inRoot)) return undefined;
  const depth = inRoot.split("/").length - 1;
  if (depth > 2 || /^(tests?|examples?|\.\w+)\//.test(inRoot)) return undefined;
  if (depth === 0 && AUTO_VAR_FILE.test(inRoot)) return undefined;

  const stem = posix
    .basename(inRoot)
    .replace(/\.(tfvars(\.json)?|tfbackend|hcl|conf|config|backend)$/, "");
  const name = isBackend ? withoutBackendWords(stem, types) : stem;
  const generic = isBackend ? GENERIC_NAME : /^(terraform|inputs|variables)$/;
  if (generic.test(name)) return depth === 0 ? "" : posix.basename(posix.dirname(inRoot));
  return depth < 2 || NESTED_BACKEND_FILE.test(inRoot) ? name : undefined;
}

function withoutBackendWords(stem: string, types: string[]): string {
  const type = types.find((one) => `.${stem}`.endsWith(`.${one}`));
  const withoutType = type ? stem.slice(0, -type.length - 1) : stem;
  return withoutType.replace(/^backend[-._]|[-._]backend$/, "");
}

/** The environments that a root's variable and backend files show. */
export function environmentsOf(root: string, tree: FileTree, sources: Sources): EnvironmentFiles[] {
  const backend = sources.backendOf(root);
  const types = typesOf(root, sources);
  const needsFile = backend !== undefined && isPartial(backend);
  // Only its content tells `backend.tfvars` from the variables of an app called backend.
  const locatesState = (path: string): boolean =>
    sources.faultOf(path) !== undefined ||
    types.flatMap(locatingKeys).some((key) => sources.body(path).attributes.has(key));
  const counts = (path: string): boolean => {
    const inRoot = relativeTo(root, path);
    if (ENVIRONMENT_FOLDER.test(inRoot) && !BARE_BACKEND_FILE.test(inRoot)) return true;
    const isDoubtful = BARE_BACKEND_FILE.test(inRoot) || NESTED_BACKEND_FILE.test(inRoot);
    return !isDoubtful || (needsFile && locatesState(path));
  };

  const environments = byEnvironment(root, tree.valueFilesOf(root).filter(counts), types);
  // A complete block is the state of a root with one environment, whatever lies beside it.
  const usesOthers = needsFile || environments.filter(({ name }) => name !== "").length > 1;
  return environments.map((environment) => {
    if (!usesOthers || environment.backendFiles.length > 0) return environment;
    const backendFiles = environment.otherBackendFiles.filter(locatesState);
    const rest = environment.otherBackendFiles.filter((path) => !backendFiles.includes(path));
    return { ...environment, backendFiles, otherBackendFiles: rest };
  });
}

function byEnvironment(root: string, valueFiles: string[], types: string[]): EnvironmentFiles[] {
  const inFolders = valueFiles.filter((path) => ENVIRONMENT_FOLDER.test(relativeTo(root, path)));
  const nameOf = (path: string): string | undefined => environmentOfFile(root, path, types);
  const folders = new Set(inFolders.map(nameOf));
  const byName = groupBy(
    valueFiles.filter((path) => folders.size === 0 || folders.has(nameOf(path))),
    nameOf,
  );
  return [...byName].flatMap(([name, paths]) => {
    if (name === undefined) return [];
    const backendFiles = paths.filter((path) => BACKEND_FILE.test(path));
    const otherBackendFiles = paths.filter(
      (path) => isBackendFile(relativeTo(root, path)) && !backendFiles.includes(path),
    );
    const ofType = backendFiles.filter((path) =>
      types.some((type) => `.${posix.basename(path)}`.endsWith(`.${type}.tfbackend`)),
    );
    return {
      name,
      varFiles: paths
        .filter((path) => VAR_FILE.test(path) && !otherBackendFiles.includes(path))
        .sort(),
      backendFiles: backendFiles.length > 1 && ofType.length > 0 ? ofType : backendFiles,
      otherBackendFiles,
    };
  });
}

/** Without those that only hold what all environments share. */
export function realEnvironments(environments: EnvironmentFiles[]): EnvironmentFiles[] {
  return environments.filter(
    ({ name, backendFiles }) => name !== "" && (backendFiles.length > 0 || !SHARED_NAME.test(name)),
  );
}
