import { existsSync } from "node:fs";
import { chmod, mkdtemp, readdir, readFile, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isFile } from "../system/files.ts";
import { privateFolder } from "./folders.ts";

/**
 * Moves the states that were written into a working copy to a new folder below `safePlace`, and
 * returns where they are. Each may be the only record of real resources.
 */
export async function saveStrayStates(
  top: string,
  workspace: string,
  safePlace: string,
): Promise<string[]> {
  if (!existsSync(top)) return [];
  const saved: string[] = [];
  let folder: string | undefined;
  for (const path of await stateFilesIn(top, ".")) {
    const state = await readFile(join(top, path), "utf8");
    const original = join(workspace, path);
    if (holdsNothing(state)) continue;
    if (isFile(original) && (await readFile(original, "utf8")) === state) continue;
    folder ??= await mkdtemp(join(await privateFolder(safePlace), "copy-"));
    const target = join(folder, path);
    await privateFolder(dirname(target));
    await rename(join(top, path), target);
    await chmod(target, 0o600);
    saved.push(target);
  }
  return saved;
}

async function stateFilesIn(top: string, directory: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(join(top, directory), { withFileTypes: true })) {
    const path = join(directory, entry.name);
    // A data directory's `terraform.tfstate` only names the backend.
    if (entry.isDirectory() && entry.name !== ".terraform")
      found.push(...(await stateFilesIn(top, path)));
    if (entry.isFile() && entry.name.endsWith(".tfstate")) found.push(path);
  }
  return found;
}

/** A new local workspace starts with such a state. */
function holdsNothing(state: string): boolean {
  return state.trim() === "" || /^ {2}"resources": \[\]/m.test(state);
}
