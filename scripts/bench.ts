// Runs tfpr and a baseline by turns, and prints ratios. docs/performance.md gives the method.
// Usage: npm run bench [-- CASE...]
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { cleanUp } from "../__tests__/support/scratch.ts";
import { oneStack, threeEnvironments } from "./bench/aws.ts";
import { largePlan } from "./bench/large-plan.ts";
import { longHistory } from "./bench/long-history.ts";
import { manyRoots } from "./bench/many-roots.ts";
import { install, PROJECT } from "./toolchain.js";

const CASES = {
  "three-environments": threeEnvironments,
  "one-stack": oneStack,
  "many-roots": manyRoots,
  "long-history": longHistory,
  "large-plan": largePlan,
};
const picked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES);
if (!picked.every((name) => name in CASES)) {
  console.error(`The cases are: ${Object.keys(CASES).join(", ")}.`);
  process.exit(1);
}

install("main");
execFileSync(process.execPath, ["scripts/build.js"], { cwd: PROJECT });
console.log(`${availableParallelism()} cores, Node ${process.version}`);
for (const name of picked) {
  for (const { what, value, target, detail } of await CASES[name]().finally(cleanUp)) {
    console.log(
      `${value <= target ? "met   " : "MISSED"} ${name}: ${what} ${value.toFixed(2)} (at most ${target}); ${detail}`,
    );
    if (value > target) process.exitCode = 1;
  }
}
