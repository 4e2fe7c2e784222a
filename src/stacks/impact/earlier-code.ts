import { posix } from "node:path";
import { unique } from "../../model/collections.ts";
import type { Change } from "../../model/stack.ts";
import { Configurations } from "../configuration.ts";
import type { Code } from "../discovery/find-stacks.ts";
import { FileTree } from "../file-tree.ts";
import { Sources } from "../sources.ts";
import { type Content, contentOf, type Files } from "../work-tree.ts";

/** A file's text before a change. Unset where there was no such file. */
export type ReadBefore = (path: string) => Promise<string | undefined>;

/** git keeps a symlink as the path that it points to, which no HCL or JSON looks like. */
export async function readThroughLink(read: ReadBefore, path: string): Promise<string | undefined> {
  const blob = await read(path);
  if (!blob || /[\n={#]|^\//.test(blob)) return blob;
  return read(posix.join(posix.dirname(path), blob));
}

/** The checkout as it was before the change, in the files that `matters` picks. */
export async function codeBefore(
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
    const content: Content = text === undefined ? { text: "", fault: "absent" } : contentOf(text);
    for (const alias of aliases) earlier.set(alias, content);
  }
  const asBefore = (now: Iterable<string>, more: string[]): string[] =>
    unique([...now, ...more]).filter((path) => earlier.get(path)?.fault !== "absent");
  const files: Files = {
    read: (path) => earlier.get(path) ?? sources.files.read(path),
    list(directory) {
      const inside = [...earlier.keys()].filter((path) => posix.dirname(path) === directory);
      return asBefore(sources.files.list(directory), inside).sort();
    },
  };
  const tracked = asBefore(tree.paths, [...earlier.keys()]);
  const before = new Sources(sources.workspace, sources.hcl, files);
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
