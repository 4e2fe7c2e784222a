import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { ancestorsOf } from "../config/paths.ts";

/** With no byte order mark. */
export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

/** False for a symlink that dangles or loops. */
export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The files so named in the directory or above it, nearest first, relative to `top`. */
export function filesAbove(top: string, directory: string, names: string[]): string[] {
  const candidates = [directory, ...ancestorsOf(directory)].flatMap((folder) =>
    names.map((name) => posix.join(folder, name)),
  );
  return candidates.filter((path) => isFile(join(top, path)));
}
