// Sets up what the tests need, and runs them. Usage: node scripts/test.js unit|all [JEST ARGUMENT...]
import "./setup.js";
import { spawnSync } from "node:child_process";
import { install, PROJECT } from "./toolchain.js";

const [tier, ...rest] = process.argv.slice(2);
const node = (...args) => spawnSync(process.execPath, args, { cwd: PROJECT, stdio: "inherit" }).status ?? 1;

if (tier === "unit") {
  install("main", ["cmark-gfm"]);
} else {
  for (const group of ["main", "moto", "scanners", "old-terraform", "node24"]) install(group);
  if (node("scripts/build.js") !== 0) process.exit(1);
}
const projects = tier === "unit" ? ["--selectProjects", "unit"] : [];
process.exitCode = node(
  "--experimental-vm-modules",
  "--disable-warning=ExperimentalWarning",
  "node_modules/jest/bin/jest.js",
  ...rest,
  ...projects,
);
