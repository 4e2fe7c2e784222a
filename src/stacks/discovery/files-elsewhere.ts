import { posix } from "node:path";
import { ancestorsOf, isWithin } from "../../config/paths.ts";
import { pathMatcher } from "../../config/patterns.ts";
import { blocksOf } from "../../hcl/hcl.ts";
import { cached, groupBy, unique } from "../../model/collections.ts";
import { codeList, prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import type { Code } from "../code.ts";
import { isBackendFile, VAR_FILE } from "../terraform-files.ts";
import { valueGiven } from "../variables.ts";
import { type EnvironmentFiles, environmentsOf, realEnvironments, SHARED_NAME } from "./layouts.ts";
import { type Need, needsSettings } from "./needs-settings.ts";
import { EXAMPLE_FILE } from "./notes.ts";
import { environmentsInPipelines } from "./pipelines.ts";
import { withSharedBackendFiles } from "./shared-backends.ts";

// Variable files that lie outside a root and seem made for it. Only suggestions use them.

interface PlacedFile {
  path: string;
  /** Empty for all. */
  environment: string;
  /** Named for this root, named for an environment, or `common` and its kin. */
  kind: "root" | "environment" | "common";
}

interface SharedVarFiles {
  files: string[];
  rootNames: Set<string>;
}

const VALUES_FOLDER = /^(envs?|environments?|(tf)?vars|variables|configs?|params|accounts)$/;
const outsides = new WeakMap<Code["tree"], SharedVarFiles>();

/** The root's own environments with the files from outside, or else those that these show. */
export function environmentsWithOutside(root: string, code: Code): EnvironmentFiles[] {
  const own = environmentsOf(root, code.tree, code.sources);
  const ownNames = realEnvironments(own).map(({ name }) => name);
  const placed = filesFor(root, ownNames, code);
  const pathsOf = (name: string): string[] =>
    placed.filter(({ environment }) => environment === name).map(({ path }) => path);
  const added = ownNames.length > 0 ? [] : namesShownBy(placed, root, code);
  const outside = ["", ...added]
    .map((name) => ({ name, varFiles: pathsOf(name), backendFiles: [], otherBackendFiles: [] }))
    .filter(({ varFiles }) => varFiles.length > 0);
  const withOutside = (one: EnvironmentFiles): EnvironmentFiles => {
    if (!ownNames.includes(one.name)) return one;
    return { ...one, varFiles: [...pathsOf(one.name), ...one.varFiles] };
  };
  return withSharedBackendFiles([...outside, ...own.map(withOutside)], root, code);
}

/** Set when a variable has no default and no value, and a file outside the root gives it one. */
export function needOfOutsideFiles(stack: Stack, code: Code): Need | undefined {
  const { sources, configurations } = code;
  const files = filesFor(stack.directory, [], code).map(({ path }) => path);
  if (files.length === 0) return undefined;
  const lacking = blocksOf(sources.bodiesIn(stack.directory), "variable")
    .filter(({ attributes }) => !attributes.has("default"))
    .flatMap(({ labels }) => labels)
    .filter((name) => valueGiven(name, configurations.of(stack).inputs, sources) === undefined);
  const giving = files.filter((path) =>
    variablesIn(path, code).some((one) => lacking.includes(one)),
  );
  if (giving.length === 0) return undefined;
  const why = prose`it needs variables that only ${codeList(giving, 2)} can give it`;
  return needsSettings(stack.directory, why);
}

function namesShownBy(placed: PlacedFile[], root: string, code: Code): string[] {
  const namesOf = (kind: PlacedFile["kind"]): string[] =>
    unique(placed.filter((file) => file.kind === kind).map((file) => file.environment)).filter(
      Boolean,
    );
  const forEveryRoot = namesOf("environment");
  // Such files do not show which environments this root is in.
  const inPipelines = environmentsInPipelines(root, code);
  const paired = forEveryRoot.filter((name) => inPipelines.includes(name));
  return unique([...namesOf("root"), ...(paired.length > 0 ? paired : forEveryRoot)]);
}

/** In the order in which they load: the most general first. */
function filesFor(root: string, ownNames: string[], code: Code): PlacedFile[] {
  const { files, rootNames } = outsideOf(code);
  const isLinkedIn = (path: string): boolean =>
    code.tree.aliasesOf(path).some((alias) => isWithin(alias, root));
  const placed = files
    .flatMap((path) => placeOf(path, root, rootNames) ?? [])
    .filter(({ path }) => !isLinkedIn(path));
  if (placed.length === 0) return [];
  const declared = code.sources.variablesOf(root);
  const fitting = placed.filter(
    ({ path, kind }) =>
      kind === "root" || variablesIn(path, code).some((name) => declared.includes(name)),
  );
  // `live/prod/db` is in one environment already.
  const inPath = fitting.find(({ environment }) => root.split("/").includes(environment));
  const isForAll = (file: PlacedFile): boolean =>
    file.environment === inPath?.environment ||
    (!ownNames.includes(file.environment) && isLayer(file, fitting, root, code));
  const rankOf = ({ path, kind }: PlacedFile): number =>
    path.split("/").length * 3 + ["common", "environment", "root"].indexOf(kind);
  return fitting
    .map((file) => (isForAll(file) ? { ...file, environment: "" } : file))
    .filter(({ environment }) => !inPath || environment === "")
    .sort((one, other) => rankOf(one) - rankOf(other));
}

/** Environments set the same variables. `account.tfvars` and `region.tfvars` above a root do not. */
function isLayer(
  { path }: PlacedFile,
  all: PlacedFile[],
  root: string,
  code: Pick<Code, "sources">,
): boolean {
  if (!isWithin(root, posix.dirname(path))) return false;
  const own = variablesIn(path, code);
  return !all
    .filter((other) => other.path !== path && other.environment !== "")
    .filter((other) => posix.dirname(other.path) === posix.dirname(path))
    .some((other) => variablesIn(other.path, code).some((name) => own.includes(name)));
}

function placeOf(path: string, root: string, rootNames: Set<string>): PlacedFile | undefined {
  const own = posix.basename(root);
  const stem = posix.basename(path.replace(VAR_FILE, ""), ".auto");
  const isCommon = SHARED_NAME.test(stem) || stem === "terraform";
  const [parent = ".", grandparent = "."] = ancestorsOf(path);
  const holdsValues = (folder: string): boolean => VALUES_FOLDER.test(posix.basename(folder));
  const isNear = (folder: string): boolean => isWithin(root, posix.dirname(folder));
  const placed = (kind: PlacedFile["kind"], environment = ""): PlacedFile => ({
    path,
    kind,
    environment,
  });

  if (isWithin(root, parent) || (holdsValues(parent) && isNear(parent))) {
    if (stem === own) return placed("root");
    if (isCommon) return placed("common");
    const isNamedFor = (name: string): boolean =>
      stem.startsWith(name) && /^($|[-_.])/.test(stem.slice(name.length));
    const [owner] = [...rootNames].filter(isNamedFor).sort((a, b) => b.length - a.length);
    if (owner === undefined) return placed("environment", stem);
    if (owner !== own) return undefined;
    return placed("root", stem.slice(own.length + 1));
  }
  if (!holdsValues(grandparent)) return undefined;
  const folder = posix.basename(parent);
  if (folder === own) return placed("root", isCommon || stem === own ? "" : stem);
  if (stem === own) return placed("root", folder);
  if (!isNear(grandparent) || isWithin(root, grandparent) || rootNames.has(folder))
    return undefined;
  if (SHARED_NAME.test(folder)) return isCommon ? placed("common") : undefined;
  if (stem === folder || stem === "terraform") return placed("environment", folder);
  return isCommon ? placed("common", folder) : undefined;
}

function outsideOf({ tree, sources, settings }: Code): SharedVarFiles {
  return cached(outsides, tree, () => {
    const byKind = groupBy(tree.directories, (one) => sources.backendOf(one) !== undefined);
    const roots = byKind.get(true) ?? [];
    // Such a folder may also hold the declarations that roots share.
    const holders = (byKind.get(false) ?? []).filter(
      (one) => VALUES_FOLDER.test(posix.basename(one)) || roots.some((root) => isWithin(root, one)),
    );
    const rootNames = new Set(roots.map((root) => posix.basename(root)));
    // `mobile-backend.tfvars` may hold the variables of a root of that name.
    const holdsVariables = (path: string): boolean =>
      !isBackendFile(path) ||
      (rootNames.has(posix.basename(path, ".tfvars")) &&
        !["key", "prefix", "bucket"].some((key) => sources.body(path).attributes.has(key)));
    const isExcluded = pathMatcher(settings.exclude);
    const files = [...tree.unownedValueFiles, ...holders.flatMap((one) => tree.valueFilesOf(one))]
      .filter((path) => VAR_FILE.test(path) && holdsVariables(path) && !isExcluded(path))
      // `test` is an environment here.
      .filter((path) => !EXAMPLE_FILE.test(path.replace(/(?<=\/)test(?=[./])/g, "_")));
    return { files, rootNames };
  });
}

function variablesIn(path: string, { sources }: Pick<Code, "sources">): string[] {
  return [...sources.body(path).attributes.keys()];
}
