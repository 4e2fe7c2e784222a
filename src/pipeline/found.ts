import { posix } from "node:path";
import { isWithin, repositoryPath } from "../config/paths.ts";
import type { Initialised } from "../engines/engine.ts";
import { keyOfRead, remoteStatesPlanned } from "../engines/remote-states.ts";
import { fixedPart } from "../hcl/path-references.ts";
import { unique } from "../model/collections.ts";
import type { Found, FoundRead } from "../model/found.ts";
import { parseJson } from "../model/json.ts";
import type { Stack } from "../model/stack.ts";
import { configAddress } from "../plan/names.ts";
import type { FileTree } from "../stacks/file-tree.ts";
import { isRemoteStateRead } from "../stacks/readers/remote-states.ts";
import type { Repository } from "../stacks/repository.ts";
import type { Workdir } from "../system/workdir.ts";
import { type InitialisedCode, initialisedCode } from "./initialised-code.ts";

/** Past this, folders stand for their files. */
const MOST_FILES = 100;
/** A JSON string that starts as a path does. */
const PATH_VALUE = /"\.{0,2}\/(?:[^"\\]|\\.){1,500}"/g;
/** These hold what a module's code says, which does not start from the root. */
const AS_WRITTEN = ["source", "constant_value", "default"];
const LEAVES_MODULE = /\bpath\.(root|cwd)\b|"\.\.\//;

interface PlanInCopy {
  stack: Stack;
  /** The local modules that its code shows. */
  modules: string[];
  workdir: Workdir;
  initialised: Initialised;
  json: string;
}

/** The states and the files that a plan read. */
export function foundBy(planned: PlanInCopy, repository: Repository): Found {
  const { stack, workdir, initialised, json } = planned;
  const { sources, tree } = repository;
  const code = initialisedCode(workdir.top, initialised, sources.hcl);
  const paths = [
    ...(initialised.unit?.files ?? []),
    ...code.modules.values(),
    ...namedByDownloads(code),
    ...namedByValues(
      json,
      code.root,
      [code.sources.workspace, workdir.top, sources.workspace],
      tree,
    ),
  ];
  const own = [stack.directory, ...planned.modules];
  const isNews = (path: string): boolean => {
    // A path that merely leads up to the code says nothing of what is read.
    if (own.some((one) => isWithin(one, path.replace(/(^|\/)\*$/, "") || "."))) return false;
    const isOwnFile = stack.id === stack.directory && own.includes(tree.ownerOf(path) ?? "");
    return !isOwnFile && tree.has(fixedPart(path));
  };
  const reads = statesRead(planned, repository);
  const newUpstreams = newUpstreamsOf(stack, reads, repository);
  return {
    state: initialised.key,
    files: fewEnough(unique(paths).filter(isNews)).sort(),
    reads,
    ...(newUpstreams.length > 0 && { newUpstreams }),
  };
}

function statesRead({ stack, workdir, json }: PlanInCopy, { order }: Repository): FoundRead[] {
  const reads = remoteStatesPlanned(json).map((read): FoundRead => {
    const address = configAddress(read.address);
    const isShown = order
      .readsOf(stack)
      .some((one) => isRemoteStateRead(one) && configAddress(one.address) === address);
    return { address, state: keyOfRead(read, workdir), ...(!isShown && { isHidden: true }) };
  });
  return [...new Map(reads.map((read) => [JSON.stringify(read), read])).values()];
}

function newUpstreamsOf(
  stack: Stack,
  reads: FoundRead[],
  { order, ownersOf }: Repository,
): string[] {
  if (stack.settings.apply === "never") return [];
  const known = order.readsOf(stack).map(({ upstream }) => upstream);
  return unique(reads.flatMap(({ state }) => ownersOf(state)))
    .filter((one) => one !== stack && !known.includes(one) && !order.upstreamOf(one).has(stack))
    .map(({ id }) => id);
}

/** What the modules from elsewhere name from the root, as in `"${path.root}/../policy.json"`. */
function namedByDownloads({ sources, root, modules }: InitialisedCode): string[] {
  return unique(modules.values())
    .filter((directory) => /(^|\/)\.terraform\//.test(directory))
    .flatMap((directory) => sources.filesIn(directory))
    .filter((file) => LEAVES_MODULE.test(sources.read(file).text))
    .flatMap((file) => sources.outline(file).references)
    .filter(({ from }) => from === "path.root" || from === "")
    .map(({ path }) => path.replace(/[$%]\{.*\}/s, "*"))
    .flatMap((path) =>
      path.startsWith("*") ? [] : (repositoryPath(posix.join(root, path)) ?? []),
    );
}

/** The paths that variables, resources and data sources hold, however the code worked them out. */
function namedByValues(json: string, root: string, tops: string[], tree: FileTree): string[] {
  return [...json.matchAll(PATH_VALUE)].flatMap(({ 0: text, index }) => {
    const value = String(parseJson(text) ?? "/");
    const top = tops.find((one) => isWithin(value, one));
    if (posix.isAbsolute(value) && !top) return [];
    const path = repositoryPath(top ? posix.relative(top, value) : posix.join(root, value));
    if (!path || path.includes("*")) return [];
    const isAsWritten = AS_WRITTEN.some((key) => json.endsWith(`"${key}":`, index));
    return tree.paths.has(path) || !isAsWritten ? [path] : [];
  });
}

function fewEnough(paths: string[]): string[] {
  if (paths.length <= MOST_FILES) return paths;
  const depthOf = (path: string): number => path.split("/").length;
  const deepest = paths.reduce((most, path) => Math.max(most, depthOf(path)), 0);
  return fewEnough(
    unique(paths.map((path) => (depthOf(path) === deepest ? posix.dirname(path) : path))),
  );
}
