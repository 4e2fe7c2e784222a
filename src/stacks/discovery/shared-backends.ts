import { ancestorsOf, isWithin } from "../../config/paths.ts";
import { groupBy } from "../../model/collections.ts";
import type { Code } from "../code.ts";
import { isBackendFile } from "../terraform-files.ts";
import { backendKind, backendType, isPartial } from "./backends.ts";
import { type EnvironmentFiles, environmentOfFile, realEnvironments } from "./layouts.ts";
import { environmentsInPipelines } from "./pipelines.ts";

// Backend files outside the roots that give each environment its bucket. Only suggestions use them.

/** A file with one of these names a single state, so roots cannot share it. */
const NAMES_ONE_STATE = ["key", "prefix", "path", "address", "secret_suffix", "schema_name"];

export function withSharedBackendFiles(
  environments: EnvironmentFiles[],
  root: string,
  code: Pick<Code, "tree" | "sources">,
): EnvironmentFiles[] {
  if (environments.some(({ backendFiles }) => backendFiles.length > 0)) return environments;
  const shared = sharedEnvironments(root, code);
  const [sample] = shared;
  if (!sample) return environments;
  if (realEnvironments(environments).length > 0) {
    return environments.map((own) => ({
      ...own,
      backendFiles: shared.find(({ name }) => name === own.name)?.backendFiles ?? [],
    }));
  }
  const inPipelines = environmentsInPipelines(root, code);
  const paired = shared.filter(({ name }) => inPipelines.includes(name));
  if (paired.length > 0) return [...environments, ...paired];
  const roots = [...code.tree.directories].filter((one) => code.sources.backendOf(one));
  if (roots.length === 1) return [...environments, ...shared];
  // Each environment that the root is not in would get a new, empty state.
  return [...environments, { ...sample, isSample: true }];
}

function sharedEnvironments(
  root: string,
  { tree, sources }: Pick<Code, "tree" | "sources">,
): EnvironmentFiles[] {
  const backend = sources.backendOf(root);
  if (!backend || !isPartial(backend)) return [];
  const type = backendType(backend);
  const lacking = backendKind(type).required.filter((key) => !backend.attributes.has(key));
  const fits = (path: string): boolean => {
    const { attributes } = sources.body(path);
    const gives = (key: string): boolean => attributes.has(key);
    return lacking.some(gives) && !NAMES_ONE_STATE.some(gives);
  };
  const nameOf = (path: string): string | undefined => {
    const above = ancestorsOf(path).find((folder) => isWithin(root, folder)) ?? ".";
    return environmentOfFile(above, path, [type]);
  };
  const files = tree.unownedValueFiles.filter(isBackendFile).filter(fits);
  return [...groupBy(files, nameOf)].flatMap(([name, backendFiles]) =>
    name ? { name, backendFiles, varFiles: [], otherBackendFiles: [] } : [],
  );
}
