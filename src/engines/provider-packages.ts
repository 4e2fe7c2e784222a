import {
  constants,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
} from "node:fs";
import { cp, rm } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";

// In `.terraform/providers`, a package is a folder, or a symlink to one in a mirror or a cache.

/** Gives `to` the same packages, with no second copy on disk. */
export function linkPackages(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkPackages(source, target);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    // OpenTofu's inits take turns by these files.
    else if (!/^\w+_\w+\.lock$/.test(entry.name)) linkFile(source, target);
  }
}

function linkFile(source: string, target: string): void {
  try {
    linkSync(source, target);
  } catch {
    // Not every file system has hard links.
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
  }
}

export function linksInto(directory: string, folder: string): boolean {
  const starts = [folder, realpathSync(folder)].map((path) => path + sep);
  return linksIn(directory).some((link) => starts.some((one) => targetOf(link).startsWith(one)));
}

/** Replaces the links below the directory with copies of their targets. */
export async function copyLinked(directory: string): Promise<void> {
  if (!existsSync(directory)) return;
  for (const link of linksIn(directory)) {
    const target = targetOf(link);
    await rm(link);
    await cp(target, link, {
      recursive: true,
      dereference: true,
      mode: constants.COPYFILE_FICLONE,
    });
  }
}

function linksIn(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) return linksIn(path);
    return entry.isSymbolicLink() ? [path] : [];
  });
}

function targetOf(link: string): string {
  return resolve(dirname(link), readlinkSync(link));
}
