import { delimiter, isAbsolute, join } from "node:path";
import type { Environment } from "../model/settings.ts";
import { isFile } from "../system/files.ts";

/** Every program of that name on PATH, in its order. */
export function findOnPath(name: string, environment: Environment): string[] {
  // A relative entry would lead into the repository.
  const candidates = (environment.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((directory) => join(directory, name));
  // The setup actions put a wrapper in the program's place, which changes exit codes and copies
  // the plan to outputs.
  return candidates.filter(isFile).map((path) => (isFile(`${path}-bin`) ? `${path}-bin` : path));
}
