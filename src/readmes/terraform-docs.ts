import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "yaml";
import { UserError } from "../model/errors.ts";
import { prose } from "../model/prose.ts";
import type { ProcessResult } from "../system/process.ts";
import { withScratch } from "../system/scratch.ts";
import { lastWords, runAt, type Workdir } from "../system/workdir.ts";
import type { DocsSettings } from "./docs-settings.ts";
import { LeftAlone } from "./left-alone.ts";

/** What terraform-docs has to say of the module. It writes no file. */
export function generateDocs(
  program: string,
  workdir: Workdir,
  settings: DocsSettings,
  mayReadLockFile: boolean,
): Promise<string> {
  const { config } = settings;
  // No flag switches `recursive` off, so it is given a copy of the settings.
  const own = {
    ...config,
    output: undefined,
    recursive: undefined,
    formatter: config.formatter || "markdown table",
  };
  return withScratch(async (scratch) => {
    await writeFile(join(scratch, "settings.yml"), stringify(own));
    const result = await runAt(workdir, program, [
      ...settings.args,
      `--config=${join(scratch, "settings.yml")}`,
      ...(mayReadLockFile ? [] : ["--lockfile=false"]),
      ".",
    ]);
    if (result.exitCode !== 0) throw failure(workdir.directory, settings, result);
    return result.stdout.replace(/\n$/, "");
  });
}

/** terraform-docs knows less of the language than Terraform does. */
function failure(directory: string, { file }: DocsSettings, result: ProcessResult): Error {
  const said = lastWords({ ...result, stdout: "" });
  if (!said.startsWith("Error:"))
    return new UserError(`terraform-docs crashed in ${directory}. ${said}`);
  // A flag comes from pre-commit's settings.
  if (file || /\bflag\b/.test(said)) {
    return new UserError(
      `terraform-docs failed in ${directory}. ${said}\nIf its settings and the code are valid, set \`docs: off\` in tfpr's settings.`,
    );
  }
  const text = prose`terraform-docs cannot read the code in ${directory}, so its README is left as it is: ${said}`;
  return new LeftAlone({ level: "warning", text });
}
