import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import * as z from "zod";
import { isWithin } from "../config/paths.ts";
import { parseYaml } from "../config/yaml.ts";
import { messageOf, UserError } from "../model/errors.ts";
import { isTerraformFile } from "../stacks/terraform-files.ts";
import { filesAbove, readText } from "../system/files.ts";
import { headingsOf } from "./markdown.ts";
import type { Hook } from "./pre-commit.ts";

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
  recursive: z
    .object({ enabled: z.boolean().nullish(), path: text, exclude: z.array(z.string()).nullish() })
    .nullish(),
  settings: z.looseObject({ lockfile: z.boolean().nullish() }).nullish(),
});

export type DocsConfig = z.output<typeof configSchema>;

/** How terraform-docs is run for one directory. */
export interface DocsSettings {
  /** Where `config` comes from, relative to the repository. */
  file?: string;
  config: DocsConfig;
  /** The file is not the directory's own. */
  isInherited: boolean;
  args: string[];
}

/** The folder whose settings this file holds. Unset for any other file. */
export function folderConfiguredBy(path: string): string | undefined {
  const name = DOCS_CONFIG_FILES.findLast((candidate) => `/${path}`.endsWith(`/${candidate}`));
  if (!name) return undefined;
  return path.slice(0, -name.length - 1) || ".";
}

/** The nearest settings that are meant for the directory. */
export function nearestSettings(top: string, directory: string): DocsSettings {
  for (const file of filesAbove(top, directory, DOCS_CONFIG_FILES)) {
    const folder = folderConfiguredBy(file) as string;
    const config = readConfig(top, file);
    // Beside code, settings describe that code. In a folder with none they are for those below.
    const hasCode = readdirSync(join(top, folder)).some(isTerraformFile);
    if (folder === directory || !hasCode || recursesInto(directory, folder, config))
      return { file, config, isInherited: folder !== directory, args: [] };
  }
  return { config: {}, isInherited: false, args: [] };
}

/** Settings above the directory that are not meant for it, but may have been used on it. */
export function passedOverSettings(
  top: string,
  directory: string,
  chosen: DocsSettings,
): DocsSettings | undefined {
  const [file] = filesAbove(top, directory, DOCS_CONFIG_FILES);
  if (!file || file === chosen.file) return undefined;
  return { file, config: readConfig(top, file), isInherited: true, args: [] };
}

/**
 * Many teams give terraform-docs flags in a script, to show only the inputs and outputs. Unset
 * unless the generated section looks like that.
 */
export function interfaceOnlySettings(section: string): DocsSettings | undefined {
  const titles = headingsOf(section).map(({ title }) => title);
  const isInterfaceOnly = titles.every((title) => title === "Inputs" || title === "Outputs");
  if (!isInterfaceOnly || !section.includes("| Name | Description |")) return undefined;
  const settings = { anchor: section.includes("<a name="), "hide-empty": titles.length < 2 };
  const config = { sections: { show: ["inputs", "outputs"] }, settings };
  return { config, isInherited: false, args: [] };
}

/** The hook runs in the directory, and so sees no settings above it unless it names them. */
export function hookSettings(top: string, directory: string, hook: Hook): DocsSettings {
  const { configFile, args } = hook;
  if (configFile) {
    const isInherited = folderConfiguredBy(posix.normalize(configFile)) !== directory;
    return { file: configFile, config: readConfig(top, configFile), isInherited, args };
  }
  const file = filesAbove(top, directory, DOCS_CONFIG_FILES).find(
    (path) => folderConfiguredBy(path) === directory,
  );
  const config = file ? readConfig(top, file) : {};
  const output = { template: config.output?.template };
  return { file, config: { ...config, output }, isInherited: false, args: ["markdown", ...args] };
}

function recursesInto(directory: string, folder: string, { recursive }: DocsConfig): boolean {
  if (!recursive?.enabled) return false;
  const start = posix.join(folder, recursive.path || "modules", ".").replace(/\/$/, "");
  const isExcluded = (name: string): boolean => isWithin(directory, posix.join(start, name));
  return isWithin(directory, start) && !recursive.exclude?.some(isExcluded);
}

function readConfig(top: string, file: string): DocsConfig {
  try {
    return configSchema.parse(parseYaml(readText(join(top, file))) ?? {});
  } catch (error) {
    throw new UserError(
      `${file} is not a valid settings file for terraform-docs: ${messageOf(error)}`,
    );
  }
}
