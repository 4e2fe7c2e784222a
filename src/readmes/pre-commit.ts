import { join } from "node:path";
import * as z from "zod";
import { parseYaml } from "../config/yaml.ts";
import { messageOf, UserError } from "../model/errors.ts";
import { isFile, readText } from "../system/files.ts";
import type { Markers } from "./markdown.ts";

const FILE = ".pre-commit-config.yaml";

/** How pre-commit-terraform's `terraform_docs` hook is set up. */
export interface Hook {
  /** terraform-docs' settings, relative to the repository. */
  configFile?: string;
  /** Those of its arguments that shape the text. */
  args: string[];
  readmeName?: string;
  markers?: Markers;
  /** It adds its section to a README with no markers. */
  appends?: boolean;
  /** It gives a README to a module with none. */
  creates?: boolean;
}

const hook = z.object({ id: z.string(), args: z.array(z.coerce.string()).default([]) });
const schema = z.object({ repos: z.array(z.object({ hooks: z.array(hook).default([]) })) });

/** Flags that say where to write, which is tfpr's business. */
const OUTPUT_FLAG = /^--(config|output-(file|mode|template|check)|recursive[a-z-]*)(=|$)/;

/** Unset when the repository does not use the hook. */
export function preCommitHook(top: string): Hook | undefined {
  const text = isFile(join(top, FILE)) ? readText(join(top, FILE)) : "";
  if (!text.includes("terraform_docs")) return undefined;
  const given = hooksIn(text).find(({ id }) => id === "terraform_docs")?.args;
  if (!given) return undefined;

  const valuesOf = (flag: string): string[] =>
    given.flatMap((arg) => arg.match(`^${flag}[= ](.*)`)?.[1] ?? []);
  const setting = (name: string): string | undefined =>
    valuesOf(`--hook-config=--${name}`)[0]?.replace(/^(["'])(.*)\1$/, "$2");
  const args = valuesOf("--args")
    .join(" ")
    .replaceAll("__GIT_WORKING_DIR__/", "")
    .replace(/(--config|--output-file|--output-mode) +/g, "$1=")
    .split(/\s+/)
    .filter(Boolean);
  const [begin, end] = [setting("custom-marker-begin"), setting("custom-marker-end")];
  return {
    configFile: args.find((arg) => arg.startsWith("--config="))?.slice("--config=".length),
    args: args.filter((arg) => !OUTPUT_FLAG.test(arg)),
    readmeName: setting("path-to-file"),
    appends: setting("add-to-existing-file") === "true",
    creates: setting("create-file-if-not-exist") === "true",
    markers: begin && end ? [begin, end] : undefined,
  };
}

function hooksIn(text: string): Array<z.output<typeof hook>> {
  try {
    return schema.parse(parseYaml(text, { merge: true })).repos.flatMap(({ hooks }) => hooks);
  } catch (error) {
    throw new UserError(`${FILE} is not a valid settings file for pre-commit: ${messageOf(error)}`);
  }
}
