import type { GitHub } from "../github/client.ts";
import type { Masker } from "../masking/masker.ts";
import { codeList, type Prose, plainText, prose } from "../model/prose.ts";
import type { Change } from "../model/stack.ts";
import { MarkdownWriter } from "../report/markdown.ts";
import { type DeliveryContext, deliverReadmes } from "./delivery.ts";
import { documentedDirectories } from "./documented.ts";
import { Readmes, type ReadmesContext } from "./readmes.ts";

export interface UpdateContext extends ReadmesContext, Omit<DeliveryContext, "github"> {
  masker: Masker;
  /** Unset in the CLI, which rewrites the work tree. */
  github?: GitHub;
}

/**
 * Regenerates the READMEs that a change has outdated. Returns the exit code.
 * `branch` is where they are committed; without one, outdated READMEs are only named.
 */
export async function updateReadmes(
  context: UpdateContext,
  change: Change | "all",
  branch?: string,
): Promise<number> {
  if (context.settings.docs === "off") {
    context.output.info("No README is touched: the settings say `docs: off`.");
    return 0;
  }
  const readmes = new Readmes(context);
  const directories = await readmes.managed(documentedDirectories(context.repository, change));
  const outcome =
    directories.length > 0 ? await regenerate(context, readmes, directories, branch) : undefined;
  if (outcome) {
    if (context.github) context.output.info(plainText(outcome));
    context.output.summarize(() => new MarkdownWriter(context.masker).prose(outcome));
  } else if (!readmes.hasFaults) {
    context.output.info("The READMEs are up to date.");
  }
  return Number(readmes.hasFaults);
}

/** Unset when there was nothing to do. */
async function regenerate(
  context: UpdateContext,
  readmes: Readmes,
  directories: string[],
  branch?: string,
): Promise<Prose | undefined> {
  const { workspace, settings, github } = context;
  if (!github) {
    const paths = await readmes.rewrite(workspace, directories);
    return paths.length > 0 ? prose`Regenerated ${codeList(paths, 50)}.` : undefined;
  }
  if (settings.docs !== "check" && branch !== undefined) {
    return deliverReadmes({ ...context, github }, branch, directories, readmes);
  }

  const paths = (await readmes.outdated(workspace, directories)).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  if (settings.docs !== "check") return prose`The merge will regenerate ${codeList(paths, 50)}.`;
  for (const path of paths)
    readmes.fault("Out of date. Run `tfpr docs` and commit the result.", path);
  return prose`Out of date: ${codeList(paths, 50)}. Run \`tfpr docs\` and commit the result.`;
}
