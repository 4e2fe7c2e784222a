import { constants, type Dirent } from "node:fs";
import { copyFile, mkdir, readdir, readlink, symlink } from "node:fs/promises";
import { basename, dirname, join, posix, resolve, sep } from "node:path";
import { ancestorsOf } from "../config/paths.ts";

export interface CopyPlan {
  /** Files and folders that Terraform may write to or archive, relative to the repository. */
  needed: string[];
  /** Every root of the repository. One inside a needed folder is not needed for that. */
  roots: ReadonlySet<string>;
}

/**
 * Mirrors the checkout at `top`, without its git directory. What is needed is copied, tracked or
 * not, so that what a plan writes stays with its stack. Everything else is a symlink, so that any
 * relative path still leads where it does by hand. Returns the paths of those links.
 */
export async function makeWorkingCopy(
  workspace: string,
  top: string,
  { needed, roots }: CopyPlan,
): Promise<string[]> {
  const links: string[] = [];
  const copied = new Set(needed);
  const onTheWay = new Set(needed.flatMap(ancestorsOf));

  const mirror = async (directory: string, isCopied: boolean): Promise<void> => {
    await mkdir(join(top, directory), { recursive: true });
    const entries = await readdir(join(workspace, directory), { withFileTypes: true });
    await Promise.all(
      entries.map((entry) => place(entry, posix.join(directory, entry.name), isCopied)),
    );
  };
  const place = async (entry: Dirent, path: string, inCopied: boolean): Promise<void> => {
    const [from, to] = [join(workspace, path), join(top, path)];
    // A data directory left by an earlier step may point at another state.
    if (entry.name === ".terraform" || path === ".git") return;
    if (entry.isSymbolicLink()) return symlink(await linkTarget(workspace, from), to);
    // The CLI's cache may lie inside the repository, and must not be copied into itself.
    const holdsTheCopy = top.startsWith(from + sep) && !onTheWay.has(path);
    const isWanted = copied.has(path) || (inCopied && !roots.has(path) && entry.name !== ".git");
    const isCopied = isWanted && !holdsTheCopy;
    if (entry.isDirectory() && (isCopied || onTheWay.has(path))) return mirror(path, isCopied);
    if (entry.isFile() && isCopied) return copyFile(from, to, constants.COPYFILE_FICLONE);
    links.push(path);
    return symlink(from, to);
  };

  await mirror(".", copied.has("."));
  return links;
}

/** Puts links to what lies beside the checkout beside its copy, which has the same name. */
export async function linkSiblings(workspace: string, top: string): Promise<void> {
  // A folder may be entered and yet not be listed.
  const names = await readdir(dirname(workspace)).catch(() => []);
  const siblings = names.filter((name) => name !== basename(workspace));
  await Promise.all(
    siblings.map((name) => symlink(join(dirname(workspace), name), join(dirname(top), name))),
  );
}

/** A link within the repository stays within the copy. */
async function linkTarget(workspace: string, link: string): Promise<string> {
  const target = await readlink(link);
  const absolute = resolve(dirname(link), target);
  return `${absolute}${sep}`.startsWith(`${workspace}${sep}`) ? target : absolute;
}
