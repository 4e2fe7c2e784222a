import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";

import { type Git, remoteFailure } from "./git.ts";

const NAME = "github-actions[bot]";
const EMAIL = "41898282+github-actions[bot]@users.noreply.github.com";

/**
 * Makes a commit on top of `parent` without touching the checkout. `edit` changes a copy of the parent's files, and
 * returns their paths. Unset when it changed none.
 */
export async function draftCommit(
  git: Git,
  tempDirectory: string,
  parent: string,
  message: string,
  edit: (top: string) => Promise<string[]>,
): Promise<string | undefined> {
  const scratch = await mkdtemp(join(tempDirectory, "draft-"));
  const top = join(scratch, "repository");
  const env = {
    GIT_INDEX_FILE: join(scratch, "index"),
    GIT_WORK_TREE: top,
    GIT_LITERAL_PATHSPECS: "1",
    GIT_LFS_SKIP_SMUDGE: "1",
    GIT_AUTHOR_NAME: NAME,
    GIT_AUTHOR_EMAIL: EMAIL,
    GIT_COMMITTER_NAME: NAME,
    GIT_COMMITTER_EMAIL: EMAIL,
  };
  const run = (...args: string[]): Promise<string> =>
    git.run(["-c", "core.sparseCheckout=false", ...args], { env });
  try {
    await mkdir(top);
    await run("read-tree", parent);
    await run("checkout-index", "--all");
    const paths = await edit(top);
    if (paths.length === 0) return undefined;
    await run("add", "--force", "--", ...paths);
    const tree = await run("write-tree");
    return tree === (await git.treeOf(parent))
      ? undefined
      : await run("commit-tree", "--no-gpg-sign", "-p", parent, "-m", message, tree);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** `behind` means that the branch has moved, and `refused` that its rules allow no push. */
export async function pushCommit(
  git: Git,
  commit: string,
  branch: string,
  force = false,
): Promise<"pushed" | "behind" | "refused"> {
  const { exitCode, stderr } = await git.attempt([
    "push",
    "--no-verify",
    "origin",
    `${force ? "+" : ""}${commit}:refs/heads/${branch}`,
  ]);
  if (exitCode === 0) return "pushed";
  if (/fetch first|non-fast-forward|cannot lock ref|failed to update ref/.test(stderr))
    return "behind";
  if (/GH006|GH013|\[remote rejected\]/.test(stderr)) return "refused";
  throw remoteFailure(
    "push the READMEs",
    "add `contents: write` to the workflow's `permissions`, or set `docs: off`",
    stderr,
  );
}
