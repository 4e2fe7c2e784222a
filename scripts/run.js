// Runs a TypeScript script of this folder, which Node 20 cannot do alone.
// Usage: node scripts/run.js NAME [ARGUMENT...]
import "./setup.js";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PROJECT } from "./toolchain.js";

const [name] = process.argv.splice(2, 1);
const outfile = join(PROJECT, ".out", `${name}.js`);
const { build } = await import("esbuild");
await build({
  entryPoints: [join(PROJECT, "scripts", `${name}.ts`)],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
});
await import(pathToFileURL(outfile));
