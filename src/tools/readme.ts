import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { repositoryPath } from "../config/paths.ts";
import { UserError } from "../model/errors.ts";
import type { Site } from "./site.ts";
import { type DocsConfig, docsConfig, generateDocs } from "./terraform-docs.ts";

const CONTENT = /\{\{-?\s*\.Content\s*-?\}\}/;
const TEMPLATES = [
  "<!-- BEGIN_TF_DOCS -->\n{{ .Content }}\n<!-- END_TF_DOCS -->",
  "<!-- BEGINNING OF PRE-COMMIT-TERRAFORM DOCS HOOK -->\n{{ .Content }}\n<!-- END OF PRE-COMMIT-TERRAFORM DOCS HOOK -->",
];

export interface Readme {
  /** Relative to the repository. */
  path: string;
  bytes: Buffer;
}

/** The directory's README as it should be. Unset when it is up to date, or not tfpr's to touch. */
export async function regeneratedReadme(
  site: Site,
  isRoot: boolean,
  program: () => Promise<string>,
): Promise<Readme | undefined> {
  const config = docsConfig(site);
  const path = readmePath(site, config);
  const file = lstatSync(join(site.top, path), { throwIfNoEntry: false });
  if (file && !file.isFile()) return undefined;
  // One character for each byte, so that the text outside the markers stays as it is in any encoding.
  const old = file ? readFileSync(join(site.top, path), "latin1") : "";
  if (old.includes("\0")) throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);

  const own = config.output?.template?.replaceAll("\\n", "\n").trim();
  const templates = own ? [own, ...TEMPLATES] : TEMPLATES;
  const marked = templates.find((template) => markersOf(template).some((marker) => old.includes(marker)));
  const replacesAll = config.output?.mode === "replace";
  if (isRoot && !(replacesAll ? file : marked)) return undefined;

  const template = (replacesAll ? undefined : marked) ?? (templates[0] as string);
  const content = await generateDocs(await program(), site, config);
  const lineEnd = old.match(/\r?\n/)?.[0] ?? "\n";
  const section = asBytes(template.replace(CONTENT, () => content)).replace(/\r?\n/g, lineEnd);
  const text = replacesAll
    ? section + (old.match(/\r?\n$/)?.[0] ?? "")
    : marked
      ? injected(path, old, markersOf(template), section)
      : appended(old, section, lineEnd);
  return text === old ? undefined : { path, bytes: Buffer.from(text, "latin1") };
}

function readmePath({ top, directory }: Site, { output, path }: DocsConfig): string {
  const name =
    output?.file ||
    readdirSync(join(top, directory))
      .sort()
      .find((entry) => /^readme\.md$/i.test(entry));
  const inside = repositoryPath(posix.join(directory, name ?? "README.md"));
  if (!inside)
    throw new UserError(`\`output.file\` in ${path} leads out of the repository. Give a path relative to the module.`);
  return inside;
}

function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function markersOf(template: string): string[] {
  const lines = asBytes(template).split("\n");
  return [lines[0] ?? "", lines.at(-1) ?? ""].map((line) => line.trim());
}

function injected(path: string, old: string, [begin = "", end = ""]: string[], section: string): string {
  const [from, to] = [old.indexOf(begin), old.indexOf(end)];
  if (from === -1 || to < from)
    throw new UserError(`${path} must have \`${begin}\` and after it \`${end}\`. Add the marker that is missing.`);
  return old.slice(0, from) + section + old.slice(to + end.length);
}

function appended(old: string, section: string, lineEnd: string): string {
  const gap = old === "" ? "" : old.endsWith("\n") ? lineEnd : lineEnd + lineEnd;
  return old + gap + section + lineEnd;
}
