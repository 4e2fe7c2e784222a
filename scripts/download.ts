// Prints the path of a program, which tfpr's own installer downloads unless PATH has that version.
// Usage: node scripts/run.js download PROGRAM VERSION CACHE
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { STACK_DEFAULTS } from "../src/config/settings.ts";
import { Toolbox } from "../src/install/toolbox.ts";

const [name, version, cacheDirectory] = process.argv.slice(2);
mkdirSync(cacheDirectory, { recursive: true });
writeFileSync(
  join(cacheDirectory, ".tool-versions"),
  `${name === "tofu" ? "opentofu" : name} ${version}\n`,
);
const inputs = { downloadMirror: process.env.TFPR_DOWNLOAD_MIRROR };
const toolbox = new Toolbox({
  workspace: cacheDirectory,
  environment: process.env,
  inputs,
  cacheDirectory,
  log: console.error,
});
const needs = {
  directory: ".",
  requiredVersions: { terraform: [], tofu: [] },
};
try {
  console.log(
    name === "terraform" || name === "tofu"
      ? (await toolbox.engine(needs, STACK_DEFAULTS)).path
      : await toolbox.tool(name, "."),
  );
} catch (error) {
  console.error(`${error.message} Installing micromamba also works.`);
  process.exitCode = 1;
}
