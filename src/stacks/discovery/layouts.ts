import { posix } from "node:path";
import { relativeTo } from "../../config/paths.ts";
import type { Block } from "../../hcl/hcl.ts";
import { groupBy } from "../../model/collections.ts";
import { OTHER_BACKEND_FILE } from "../file-tree.ts";
import { AUTO_VAR_FILE, BACKEND_FILE, VAR_FILE } from "../terraform-files.ts";

/** The files of one environment. An empty name is the root's only stack. */
export interface EnvironmentFiles {
  name: string;
  varFiles: string[];
  backendFiles: string[];
  /** Files that look like backend settings, but that discovery does not use unless told to. */
  otherBackendFiles: string[];
}

const ENVIRONMENT_FOLDER = /^(?:env|envs|environments)\/([^/]+)\//;
const GENERIC_NAME = /^(backend|config|state)?$/;

export function backendType(backend: Block | undefined): string {
  return backend?.type === "cloud" ? "cloud" : (backend?.labels[0] ?? "local");
}

/** The environment that a file is for, judged by its place and name: empty for all of them, unset for none. */
export function environmentOfFile(root: string, path: string, type: string): string | undefined {
  const inRoot = relativeTo(root, path);
  const folder = inRoot.match(ENVIRONMENT_FOLDER)?.[1];
  if (folder) return folder;
  const depth = inRoot.split("/").length - 1;
  if (
    depth > 2 ||
    /^(tests?|examples?|\.\w+)\//.test(inRoot) ||
    (depth === 0 && AUTO_VAR_FILE.test(inRoot))
  )
    return undefined;
  const base = posix.basename(inRoot);
  const isBackend = BACKEND_FILE.test(base) || OTHER_BACKEND_FILE.test(inRoot);
  if (!isBackend && !VAR_FILE.test(base)) return undefined;
  const stem = base.replace(/\.(tfvars(\.json)?|tfbackend|hcl|conf|config)$/, "");
  const withoutType =
    isBackend && `.${stem}`.endsWith(`.${type}`) ? stem.slice(0, -type.length - 1) : stem;
  const name = isBackend ? withoutType.replace(/^backend[-._]|[-._]backend$/, "") : withoutType;
  if (isBackend ? GENERIC_NAME.test(name) : /^(terraform|inputs|variables)$/.test(name))
    return depth === 0 ? "" : posix.basename(posix.dirname(inRoot));
  return depth === 2 ? undefined : name;
}

/** The environments that a root's variable and backend files show. */
export function environmentsOf(
  root: string,
  valueFiles: string[],
  type: string,
): EnvironmentFiles[] {
  const inFolders = valueFiles.filter((path) => ENVIRONMENT_FOLDER.test(relativeTo(root, path)));
  const nameOf = (path: string): string | undefined => environmentOfFile(root, path, type);
  const folders = new Set(inFolders.map(nameOf));
  const byName = groupBy(
    valueFiles.filter((path) => folders.size === 0 || folders.has(nameOf(path))),
    nameOf,
  );
  return [...byName].flatMap(([name, paths]) => {
    if (name === undefined) return [];
    const otherBackendFiles = paths.filter((path) =>
      OTHER_BACKEND_FILE.test(relativeTo(root, path)),
    );
    const backendFiles = paths.filter((path) => BACKEND_FILE.test(path));
    const ofType = backendFiles.filter((path) =>
      `.${posix.basename(path)}`.endsWith(`.${type}.tfbackend`),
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
