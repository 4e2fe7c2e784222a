import { join } from "node:path";
import { parse } from "yaml";
import * as z from "zod";
import { messageOf, UserError } from "../model/errors.ts";
import { filesAbove, readText } from "./files.ts";
import { lastWords, runAt, type Site } from "./site.ts";

/** In the order in which terraform-docs looks for them. */
export const DOCS_CONFIG_FILES = [
  ".terraform-docs.yml",
  ".terraform-docs.yaml",
  ".config/.terraform-docs.yml",
  ".config/.terraform-docs.yaml",
];

const text = z.string().nullish();
const configSchema = z.object({
  formatter: text,
  output: z.object({ file: text, mode: text, template: text }).nullish(),
});

export type DocsConfig = z.output<typeof configSchema> & { path?: string };

/** The nearest settings of terraform-docs, which itself does not look above a module. */
export function docsConfig({ top, directory }: Site): DocsConfig {
  const [path] = filesAbove(top, directory, DOCS_CONFIG_FILES);
  if (!path) return {};
  try {
    return { ...configSchema.parse(parse(readText(join(top, path))) ?? {}), path };
  } catch (error) {
    throw new UserError(`${path} is not a valid settings file for terraform-docs: ${messageOf(error)}`);
  }
}

/** What terraform-docs has to say of the module. It writes no file. */
export async function generateDocs(program: string, site: Site, { path, formatter }: DocsConfig): Promise<string> {
  const args = [
    ...(formatter ? [] : ["markdown", "table"]),
    ...(path ? [`--config=${join(site.top, path)}`] : []),
    // With the lock file, the text would depend on whether init has run.
    "--lockfile=false",
    "--recursive=false",
    "--output-file=",
    ".",
  ];
  const result = await runAt(site, program, args);
  if (result.exitCode !== 0) throw new UserError(`terraform-docs failed in ${site.directory}. ${lastWords(result)}`);
  return result.stdout.replace(/\n$/, "");
}
