// Makes a fresh clone ready. It imports nothing from node_modules, which may not be there yet.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./toolchain.js";

const changedAt = (path) => statSync(join(PROJECT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execFileSync("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"], {
    cwd: PROJECT,
    stdio: ["ignore", 2, 2],
  });
}
