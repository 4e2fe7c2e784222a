import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Git } from "./git.ts";

/** The submodules, and those inside them, that are checked out at another commit than is recorded. */
export async function staleSubmodules(git: Git, submodules: string[]): Promise<string[]> {
  const stale: string[] = [];
  for (const path of submodules.filter((one) => existsSync(join(git.directory, one, ".git")))) {
    const inner = git.at(join(git.directory, path));
    const [recorded, head] = await Promise.all([
      git.run(["rev-parse", `:0:${path}`]),
      inner.attempt(["rev-parse", "HEAD"]),
    ]);
    if (recorded.trim() !== head.stdout.trim()) {
      stale.push(path);
      continue;
    }
    const nested = (await inner.trackedFiles()).filter((file) => file.isSubmodule);
    const inside = await staleSubmodules(
      inner,
      nested.map((file) => file.path),
    );
    stale.push(...inside.map((one) => posix.join(path, one)));
  }
  return stale;
}
