import { codeList, type Prose, plainText, prose } from "../model/prose.ts";
import type { Change } from "../model/stack.ts";
import { Pen } from "../report/markdown.ts";
import { deliverReadmes } from "./docs-delivery.ts";
import { Readmes } from "./readmes.ts";
import { isOnGitHub, type Run } from "./run.ts";

/** Regenerates the READMEs that a change has outdated. Returns the exit code. */
export async function docs(run: Run, change: Change | "all"): Promise<number> {
  if (run.settings.docs === "off") {
    run.output.info("No README is touched: the settings say `docs: off`.");
    return 0;
  }
  const readmes = new Readmes(run);
  const directories = await readmes.managed(run.repository.documented(change));
  const outcome = directories.length > 0 ? await regenerate(run, readmes, directories) : undefined;
  if (outcome) {
    if (run.workflow) run.output.info(plainText(outcome));
    run.output.summarize(() => new Pen(run.masker).prose(outcome));
  } else if (!readmes.hasFaults) {
    run.output.info("The READMEs are up to date.");
  }
  return Number(readmes.hasFaults);
}

/** Unset when there was nothing to do. */
async function regenerate(run: Run, readmes: Readmes, directories: string[]): Promise<Prose | undefined> {
  const { workspace, settings } = run;
  if (!isOnGitHub(run)) {
    const paths = await readmes.rewrite(workspace, directories);
    return paths.length > 0 ? prose`Regenerated ${codeList(paths, 50)}.` : undefined;
  }
  const { branch } = run.workflow;
  if (settings.docs !== "check" && branch !== undefined && run.trigger.name !== "merge_group") {
    return deliverReadmes(run, branch, directories, readmes);
  }

  const paths = (await readmes.outdated(workspace, directories)).map(({ path }) => path);
  if (paths.length === 0) return undefined;
  if (settings.docs !== "check") return prose`The merge will regenerate ${codeList(paths, 50)}.`;
  for (const path of paths) readmes.fault("Out of date. Run `tfpr docs` and commit the result.", path);
  return prose`Out of date: ${codeList(paths, 50)}. Run \`tfpr docs\` and commit the result.`;
}
