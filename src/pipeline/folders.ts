import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { shortHash } from "../model/hash.ts";

/** Where one stack's or module's files go. Each path is the same on every run. */
export interface Folders {
  /** Holds the working copy. */
  work: string;
  /** The saved plan and the like. It goes away with the working copy. */
  private: string;
  /** These three stay until the job ends. */
  plans: string;
  logs: string;
  errored: string;
}

export function foldersOf(tempDirectory: string, id: string): Folders {
  const readable = `${id.replace(/[^\w-]+/g, "_").slice(-40)}-${shortHash(id, 8)}`;
  // Code may search `path.cwd` for a folder's name or a number, so this is capital letters only.
  const opaque = shortHash(id, 12)
    .replace(/\d/g, (digit) => "GHJKLMNPQR".charAt(Number(digit)))
    .toUpperCase();
  return {
    work: join(tempDirectory, "work", opaque),
    private: join(tempDirectory, "private", readable),
    plans: join(tempDirectory, "plans", readable),
    logs: join(tempDirectory, "logs", readable),
    errored: join(tempDirectory, "errored", readable),
  };
}

/** Makes a folder that only this user can enter, and returns it. */
export async function privateFolder(path: string): Promise<string> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  return path;
}
