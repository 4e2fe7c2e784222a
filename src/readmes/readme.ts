import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { repositoryPath } from "../config/paths.ts";
import { UserError } from "../model/errors.ts";
import { isReadme } from "../stacks/terraform-files.ts";
import type { Workdir } from "../system/workdir.ts";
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

export interface ReadmeTarget {
  path: string;
  config: DocsConfig;
  /** One character for each byte, so that the text outside the markers stays as it is in any encoding. */
  old: string;
  template: string;
  mode: "replace" | "inject" | "append";
}

/** Unset when the README is not tfpr's to touch: a symlink, or a root's with no markers. */
export function readmeOf(workdir: Workdir, isRoot: boolean): ReadmeTarget | undefined {
  const config = docsConfig(workdir);
  const path = readmePath(workdir, config);
  const file = lstatSync(join(workdir.top, path), { throwIfNoEntry: false });
  if (file && !file.isFile()) return undefined;
  const old = file ? readFileSync(join(workdir.top, path), "latin1") : "";
  const own = config.output?.template?.replaceAll("\\n", "\n").trim();
  const templates = own ? [own, ...TEMPLATES] : TEMPLATES;
  const marked = templates.find((template) =>
    markersOf(template).some((marker) => old.includes(marker)),
  );
  const mode = config.output?.mode === "replace" ? "replace" : marked ? "inject" : "append";
  if (isRoot && !marked) return undefined;
  return {
    path,
    config,
    old,
    mode,
    template: (mode === "inject" ? marked : templates[0]) as string,
  };
}

/** The README as it should be. Unset when it is up to date. */
export async function regenerated(
  { path, config, old, mode, template }: ReadmeTarget,
  program: string,
  workdir: Workdir,
): Promise<Readme | undefined> {
  if (old.includes("\0")) throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  const content = await generateDocs(program, workdir, config);
  const lineEnd = old.match(/\r?\n/)?.[0] ?? "\n";
  const section = asBytes(template.replace(CONTENT, () => content)).replace(/\r?\n/g, lineEnd);
  const text = {
    replace: () => section + (old.match(/\r?\n$/)?.[0] ?? ""),
    inject: () => injected(path, old, markersOf(template), section),
    append: () => appended(old, section, lineEnd),
  }[mode]();
  return text === old ? undefined : { path, bytes: Buffer.from(text, "latin1") };
}

function readmePath({ top, directory }: Workdir, { output }: DocsConfig): string {
  const name = output?.file || readdirSync(join(top, directory)).sort().find(isReadme);
  const inside = repositoryPath(posix.join(directory, name ?? "README.md"));
  if (!inside)
    throw new UserError(
      `terraform-docs' \`output.file\` for ${directory} leads out of the repository. Give a path relative to the module.`,
    );
  return inside;
}

function asBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

function markersOf(template: string): string[] {
  const lines = asBytes(template).split("\n");
  return [lines[0] ?? "", lines.at(-1) ?? ""].map((line) => line.trim());
}

function injected(
  path: string,
  old: string,
  [begin = "", end = ""]: string[],
  section: string,
): string {
  const [from, to] = [old.indexOf(begin), old.indexOf(end)];
  if (from === -1 || to < from)
    throw new UserError(
      `${path} must have \`${begin}\` and after it \`${end}\`. Add the marker that is missing.`,
    );
  return old.slice(0, from) + section + old.slice(to + end.length);
}

function appended(old: string, section: string, lineEnd: string): string {
  const gap = old === "" ? "" : old.endsWith("\n") ? lineEnd : lineEnd + lineEnd;
  return old + gap + section + lineEnd;
}
