import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { UserError } from "../model/errors.ts";
import { codeList, type Prose, plainText, prose } from "../model/prose.ts";
import type { Change } from "../model/stack.ts";
import { Pen } from "../report/markdown.ts";
import { Cancelled } from "../tools/process.ts";
import { type Readme, regeneratedReadme } from "../tools/readme.ts";
import { deliverReadmes } from "./docs-delivery.ts";
import { isOnGitHub, type Run } from "./run.ts";

/** Regenerates the READMEs that a change has outdated. Returns the exit code. */
export async function docs(run: Run, change: Change | "all"): Promise<number> {
  const { settings, output, workspace } = run;
  const directories = settings.docs === "off" ? [] : run.repository.documented(change);
  const tell = (text: Prose): void => {
    if (run.workflow) output.info(plainText(text));
    output.summarize(() => new Pen(run.masker).prose(text));
  };
  if (directories.length === 0) {
    output.info(
      settings.docs === "off" ? "No README is touched: the settings say `docs: off`." : "No README to regenerate.",
    );
    return 0;
  }

  let exitCode = 0;
  // One module's fault does not keep the others' READMEs old.
  const outdated = (top: string, some: string[]): Promise<Readme[]> =>
    outdatedReadmes(run, top, some, (error) => {
      output.annotate({ severity: "error", title: "terraform-docs", message: error.message });
      exitCode = 1;
    });
  const rewrite = async (top: string, some: string[]): Promise<string[]> => write(top, await outdated(top, some));

  if (!isOnGitHub(run)) {
    const paths = await rewrite(workspace, directories);
    if (paths.length > 0) tell(prose`Regenerated ${codeList(paths, 50)}.`);
    else if (exitCode === 0) tell(prose`The READMEs are up to date.`);
    return exitCode;
  }
  const { branch } = run.workflow;
  if (settings.docs !== "check" && branch !== undefined && run.trigger.name !== "merge_group") {
    const outcome = await deliverReadmes(run, branch, directories, rewrite);
    if (outcome) tell(outcome);
    else if (exitCode === 0) output.info("The READMEs are up to date.");
    return exitCode;
  }

  const paths = (await outdated(workspace, directories)).map(({ path }) => path);
  if (paths.length === 0) return exitCode;
  if (settings.docs !== "check") {
    tell(prose`The merge will regenerate ${codeList(paths, 50)}.`);
    return exitCode;
  }
  tell(prose`:x: Out of date: ${codeList(paths, 50)}. Run \`tfpr docs\` and commit the result.`);
  for (const file of paths)
    output.annotate({
      severity: "error",
      title: "terraform-docs",
      file,
      message: "Out of date. Run `tfpr docs` and commit the result.",
    });
  return 1;
}

async function outdatedReadmes(
  run: Run,
  top: string,
  directories: string[],
  onFault: (error: UserError) => void,
): Promise<Readme[]> {
  const { environment: env, signal, output, repository, toolbox } = run;
  const present = directories.filter((directory) => existsSync(join(top, directory)));
  const readmes = await pLimit(run.inputs.maxParallel).map(present, (directory) =>
    regeneratedReadme({ top, directory, env, signal, log: output.info }, repository.roots.has(directory), () =>
      toolbox.tool("terraform-docs", directory),
    ).catch((error: unknown) => {
      if (!(error instanceof UserError) || error instanceof Cancelled) throw error;
      onFault(error);
      return undefined;
    }),
  );
  return readmes.filter((readme) => readme !== undefined);
}

async function write(top: string, readmes: Readme[]): Promise<string[]> {
  for (const { path, bytes } of readmes) {
    await mkdir(dirname(join(top, path)), { recursive: true });
    await writeFile(join(top, path), bytes);
  }
  return readmes.map(({ path }) => path);
}
