// Bundles src/ into dist/, or into the directory given.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "dist";
// Chunk names carry hashes, so old ones would pile up.
rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: {
    index: "src/main.ts",
    post: "src/post.ts",
    cli: "src/cli.ts",
    "web-tree-sitter": "web-tree-sitter/web-tree-sitter.wasm",
    "tree-sitter-hcl": "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
  },
  loader: { ".wasm": "copy" },
  outdir,
  bundle: true,
  metafile: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // Bundled CommonJS packages call require().
  banner: {
    js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);",
  },
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  ),
);
const notices = [...packages].sort().map((directory) => {
  const { name, version, license } = JSON.parse(
    readFileSync(join(directory, "package.json"), "utf8"),
  );
  const file = readdirSync(directory)
    .sort()
    .find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(directory, file), "utf8").trim() : ""}\n`;
});
writeFileSync(join(outdir, "licenses.txt"), notices.join(`\n${"-".repeat(80)}\n\n`));
