// Renders the golden comments as one page, for a look. Names given as arguments pick some of them.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commentsPage } from "../__tests__/support/markdown.ts";
import { install, PROJECT } from "./toolchain.js";

install("main", ["cmark-gfm"]);
const golden = join(PROJECT, "__tests__/golden");
const picked = process.argv.slice(2);
const names =
  picked.length > 0 ? picked : readdirSync(golden).map((file) => file.replace(/\.md$/, ""));
const page = join(PROJECT, ".out", "comments.html");
writeFileSync(
  page,
  commentsPage(
    names.map((title) => ({ title, body: readFileSync(join(golden, `${title}.md`), "utf8") })),
  ),
);
console.log(page);
