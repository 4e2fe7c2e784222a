import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { COMMITTER } from "./draft.ts";
import type { Git } from "./git.ts";

/** Most branches are a few commits old. The last depth is git's own word for all of the history. */
export const DEPTHS = [50, 1000, 2 ** 31 - 1];

/** Fetches as much history as it takes. Empty when the commits share none. */
export async function fetchMergeBases(git: Git, one: string, other: string): Promise<string[]> {
  let bases: string[] = [];
  for (const depth of DEPTHS) {
    await git.fetch([one, other], depth);
    const { stdout } = await git.attempt(["merge-base", "--all", one, other]);
    bases = stdout.split("\n").filter(Boolean);
    // A line of history that the clone cuts short may hide a newer base.
    const cutShort = await git.revisions("--max-parents=0", one, other, "--not", ...bases);
    if (bases.length > 0 && cutShort.length === 0) break;
  }
  return bases;
}

/** Merges two commits without touching the checkout. The result's parents are in their order. */
export async function mergeCommits(
  git: Git,
  tempDirectory: string,
  [into, from]: [string, string],
  bases: string[],
): Promise<{ commit: string } | { conflicts: string[] }> {
  const scratch = await mkdtemp(join(tempDirectory, "merge-"));
  const top = join(scratch, "repository");
  const env = {
    ...COMMITTER,
    GIT_INDEX_FILE: join(scratch, "index"),
    GIT_WORK_TREE: top,
    GIT_LFS_SKIP_SMUDGE: "1",
  };
  // A new file in a folder that the other side renamed stays where its author put it.
  const config = ["-c", "core.sparseCheckout=false", "-c", "merge.directoryRenames=false"];
  const run = (...args: string[]): Promise<string> => git.run([...config, ...args], { env });
  try {
    await mkdir(top);
    await run("read-tree", into);
    // `merge-tree --write-tree` takes git 2.38. This writes only the files that the merge changes.
    const merge = [...config, "merge-recursive", ...bases, "--", into, from];
    const { exitCode, stderr } = await git.attempt(merge, { env });
    if (exitCode !== 0) {
      const unmerged = (await run("ls-files", "--unmerged", "-z")).split("\0").filter(Boolean);
      if (unmerged.length === 0) throw new UserError(`git could not merge: ${stderr.trim()}`);
      return { conflicts: unique(unmerged.map((entry) => entry.slice(entry.indexOf("\t") + 1))) };
    }
    const tree = await run("write-tree");
    const parents = ["-p", into, "-p", from];
    const message = `Merge ${from} into ${into}`;
    return { commit: await run("commit-tree", "--no-gpg-sign", ...parents, "-m", message, tree) };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Checks a commit out, and keeps what earlier steps changed. Returns what puts the checkout back. */
export async function moveCheckout(git: Git, commit: string): Promise<() => Promise<void>> {
  const before =
    (await git.run(["branch", "--show-current"])) || (await git.run(["rev-parse", "HEAD"]));
  // The run's result stands, and later steps rarely need the checkout.
  const putBack = (): Promise<void> => git.checkOut([before, "--"]).catch(() => {});
  try {
    await git.checkOut(["--detach", commit]);
  } catch (error) {
    await putBack();
    throw error;
  }
  return putBack;
}
