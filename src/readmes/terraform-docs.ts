import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import * as z from "zod";
import { messageOf, UserError } from "../model/errors.ts";
import { filesAbove, readText } from "../system/files.ts";
import { lastWords, runAt, type Workdir } from "../system/workdir.ts";

/** In the order in which terraform-docs looks for them. */
export const DOCS_CONFIG_FILES = [
  ".terraform-docs.yml",
  ".terraform-docs.yaml",
  ".config/.terraform-docs.yml",
  ".config/.terraform-docs.yaml",
];

const text = z.string().nullish();
const configSchema = z.looseObject({
  formatter: text,
  output: z.object({ file: text, mode: text, template: text }).nullish(),
});

export type DocsConfig = z.output<typeof configSchema>;

/** The nearest settings of terraform-docs, which itself does not look above a module. */
export function docsConfig({ top, directory }: Workdir): DocsConfig {
  const [path] = filesAbove(top, directory, DOCS_CONFIG_FILES);
  if (!path) return {};
  try {
    return configSchema.parse(parse(readText(join(top, path))) ?? {});
  } catch (error) {
    throw new UserError(
      `${path} is not a valid settings file for terraform-docs: ${messageOf(error)}`,
    );
  }
}

/** What terraform-docs has to say of the module. It writes no file. */
export async function generateDocs(
  program: string,
  workdir: Workdir,
  config: DocsConfig,
): Promise<string> {
  // No flag switches `recursive` off, so it is given a copy of the settings. With the lock file, the text would depend on whether init has run.
  const own = {
    ...config,
    output: undefined,
    recursive: undefined,
    formatter: config.formatter || "markdown table",
    settings: { ...(config.settings as object), lockfile: false },
  };
  const scratch = await mkdtemp(join(tmpdir(), "tfpr-docs-"));
  try {
    await writeFile(join(scratch, "settings.yml"), stringify(own));
    const result = await runAt(workdir, program, [
      `--config=${join(scratch, "settings.yml")}`,
      ".",
    ]);
    if (result.exitCode !== 0)
      throw new UserError(`terraform-docs failed in ${workdir.directory}. ${lastWords(result)}`);
    return result.stdout.replace(/\n$/, "");
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
