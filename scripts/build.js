// Bundles src/ into dist/, or into the directory given.
import { rmSync } from "node:fs";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "dist";
// Chunk names carry hashes, so old ones would pile up.
rmSync(outdir, { recursive: true, force: true });
await build({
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
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // Bundled CommonJS packages call require().
  banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
});
