import { posix } from "node:path";
import { unique } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import type { Change } from "../../model/stack.ts";
import type { Code } from "../code.ts";
import { Configurations } from "../configuration.ts";
import { type FoundStack, findStacks } from "../discovery/find-stacks.ts";
import { backendFilesOf } from "../discovery/state-location.ts";
import { FileTree } from "../file-tree.ts";
import { isBackendFile, isTerraformFile, VAR_FILE } from "../terraform-files.ts";
import { isStackFile, isUnitFile } from "../terragrunt/files.ts";
import { otherSources } from "../terragrunt/generate.ts";
import { ABSENT, type Content, contentOf, type Files } from "../work-tree.ts";

/** A file's text before a change. Unset where there was no such file. */
export type ReadBefore = (path: string) => Promise<string | undefined>;

/** git keeps a symlink as the path that it points to, which no HCL or JSON looks like. */
export async function readThroughLink(read: ReadBefore, path: string): Promise<string | undefined> {
  const blob = await read(path);
  if (!blob || /[\n={#]|^\//.test(blob)) return blob;
  return read(posix.join(posix.dirname(path), blob));
}

/** The checkout as it was before the change, in the files that `matters` picks. */
async function codeBefore(
  { tree, sources, configurations, settings, engine }: Code,
  change: Change,
  readBefore: ReadBefore,
  matters: (path: string) => boolean,
): Promise<Code> {
  const earlier = new Map<string, Content>();
  for (const { path, change: kind } of change.files) {
    const aliases = tree.aliasesOf(path);
    if (!aliases.some(matters)) continue;
    const text = kind === "added" ? undefined : await readThroughLink(readBefore, path);
    const content = text === undefined ? ABSENT : contentOf(text);
    for (const alias of aliases) earlier.set(alias, content);
  }
  const asBefore = (now: Iterable<string>, more: string[]): string[] =>
    unique([...now, ...more]).filter((path) => earlier.get(path)?.fault !== "absent");
  const { checkout } = sources.generated;
  const files: Files = {
    read: (path) => earlier.get(path) ?? checkout.read(path),
    list(directory) {
      const inside = [...earlier.keys()].filter((path) => posix.dirname(path) === directory);
      return asBefore(checkout.list(directory), inside).sort();
    },
  };
  const tracked = asBefore(tree.paths, [...earlier.keys()]);
  const before = await otherSources(sources, files, new Set(tracked));
  return {
    tree: new FileTree(
      sources.workspace,
      tracked.map((path) => ({ path, isSymlink: false })),
    ),
    sources: before,
    configurations: new Configurations(before, configurations.environment),
    settings: change.settings?.before ?? settings,
    engine,
  };
}

/** The stacks that the directories held before the change, and the code to read them in. */
export async function stacksBefore(
  code: Code & { stacks: FoundStack[] },
  directories: ReadonlySet<string>,
  change: Change,
  readBefore: ReadBefore,
): Promise<{ before: Code; earlier: FoundStack[] }> {
  const hasUnits =
    code.tree.unitFiles.length > 0 || change.files.some(({ path }) => isUnitFile(path));
  const origins = [...directories].map((one) => code.sources.generated.originOf(one));
  const withCode = new Set([...directories, ...origins]);
  const loaded = new Set(code.stacks.flatMap(backendFilesOf));
  const matters = (path: string): boolean => {
    if (isTerraformFile(path)) return withCode.has(posix.dirname(path));
    // A unit's backend may be built from any file that it reads.
    if (hasUnits && /\.(hcl|ya?ml|json)$/.test(path)) return true;
    return loaded.has(path) || VAR_FILE.test(path) || isBackendFile(path);
  };
  const before = await codeBefore(code, change, readBefore, matters);
  return { before, earlier: findStacksIn(before, directories) };
}

/** All that says how a stack is run, as it was before the change. */
export function allCodeBefore(code: Code, change: Change, readBefore: ReadBefore): Promise<Code> {
  const matters = (path: string): boolean =>
    isTerraformFile(path) ||
    VAR_FILE.test(path) ||
    isBackendFile(path) ||
    /\.(hcl|ya?ml|json)$/.test(path);
  return codeBefore(code, change, readBefore, matters);
}

/** Whether the change may add or remove a unit of a stack file. */
export function mayRegenerate({ files }: Change, { generated }: Code["sources"]): boolean {
  return files.some(({ path }) => isStackFile(path) || generated.decidingFiles.has(path));
}

export async function generatedUnitsBefore(
  code: Code,
  change: Change,
  readBefore: ReadBefore,
): Promise<string[]> {
  const unitsIn = ({ sources }: Code): string[] =>
    sources.generated.units.map(({ directory }) => directory);
  if (!mayRegenerate(change, code.sources)) return unitsIn(code);
  return unitsIn(await allCodeBefore(code, change, readBefore));
}

/** The units that stack files made before the change, and no longer do. */
export async function removedUnits(
  code: Code,
  change: Change,
  readBefore: ReadBefore,
): Promise<string[]> {
  const earlier = await generatedUnitsBefore(code, change, readBefore);
  return earlier.filter((directory) => !code.sources.generated.unitAt(directory));
}

function findStacksIn(code: Code, directories: ReadonlySet<string>): FoundStack[] {
  try {
    return findStacks(code, directories).stacks;
  } catch (error) {
    // Settings that tfpr refused named no state.
    if (error instanceof UserError) return [];
    throw error;
  }
}
