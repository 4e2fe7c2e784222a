import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import { UserError } from "../model/errors.ts";
import type { ChangedFile } from "../model/stack.ts";
import { withScratch } from "../system/scratch.ts";
import type { Git } from "./git.ts";

/** What to undo: `files` differ between `commit` and the checkout. */
export interface Undo {
  commit: string;
  files: ChangedFile[];
  /** A submodule that is not needed is left as it is, which spares a fetch. */
  needsSubmodule(path: string): boolean;
}

/**
 * Gives a copy of the checkout the files of an earlier commit. Unlike a new checkout, it keeps what
 * earlier steps have built or fetched. The folders above the files must be the copy's own.
 */
export async function undoInCopy(git: Git, copy: string, undo: Undo): Promise<void> {
  const { commit, files, needsSubmodule } = undo;
  const submodules = await submodulesAt(git, commit);
  const plain = files.filter(({ path }) => !submodules.has(path));
  for (const { path } of plain.filter(({ change }) => change === "added"))
    await rm(join(copy, path), { recursive: true, force: true });

  const earlier = plain.filter(({ change }) => change !== "added");
  await withScratch(async (scratch) => {
    const env = { GIT_INDEX_FILE: join(scratch, "index") };
    const input = earlier.map(({ path }) => `${path}\0`).join("");
    await git.run(["read-tree", commit], { env });
    await git.run(["checkout-index", "-f", `--prefix=${copy}${sep}`, "-z", "--stdin"], {
      env,
      input,
    });
  });

  for (const { path } of files) {
    const recorded = submodules.get(path);
    if (recorded === undefined || !needsSubmodule(path)) continue;
    if (!existsSync(join(git.directory, path, ".git")))
      throw new UserError(`The checkout no longer has the submodule ${path}.`);
    const inner = git.at(join(git.directory, path));
    await inner.ensureCommit(recorded);
    await undoInCopy(inner, join(copy, path), {
      commit: recorded,
      files: await inner.changedFiles(recorded, "HEAD"),
      needsSubmodule: (nested) => needsSubmodule(posix.join(path, nested)),
    });
  }
}

/** By path, the commit that each is at. */
async function submodulesAt(git: Git, commit: string): Promise<Map<string, string>> {
  const listing = await git.run(["ls-tree", "-r", "-d", "-z", commit]);
  const entries = listing.matchAll(/(?<=^|\0)160000 commit (\w+)\t([^\0]+)/g);
  return new Map([...entries].map(([, sha = "", path = ""]) => [path, sha]));
}
