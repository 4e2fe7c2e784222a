import { posix } from "node:path";

/** The path as tfpr spells it (`./a/b/` is `a/b`), or undefined when it leaves the repository. */
export function repositoryPath(path: string): string | undefined {
  const normal = posix.normalize(path).replace(/(?<=.)\/$/, "");
  return posix.isAbsolute(normal) || normal === ".." || normal.startsWith("../") ? undefined : normal;
}
