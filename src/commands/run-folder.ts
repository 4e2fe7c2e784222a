import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * A folder below `parent` that is this process's alone until it exits. It is the first free one, so
 * that a lone run's working copies always have the same path.
 */
export function claimRunFolder(parent: string): string {
  for (let slot = 0; ; slot++) {
    const folder = join(parent, String(slot));
    const claim = join(folder, "pid");
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!tryToClaim(claim)) continue;
    process.on("exit", () => rmSync(claim, { force: true }));
    // What the run before left holds secrets. Other folders may hold a state, and stay.
    for (const name of ["plans", "logs", "ledgers"])
      rmSync(join(folder, name), { recursive: true, force: true });
    return folder;
  }
}

function tryToClaim(claim: string): boolean {
  try {
    writeFileSync(claim, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    // Freed for later runs only: two that found it now would both take it.
    if (isAbandoned(claim)) rmSync(claim, { force: true });
    return false;
  }
}

function isAbandoned(claim: string): boolean {
  try {
    const pid = Number(readFileSync(claim, "utf8"));
    return pid > 0 && !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
