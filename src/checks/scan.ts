import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { parseYaml } from "../config/yaml.ts";
import { findOnPath } from "../install/path.ts";
import { messageOf, UserError } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import type { Finding } from "../model/result.ts";
import { AUTO_VAR_FILE } from "../stacks/terraform-files.ts";
import { filesAbove, readText } from "../system/files.ts";
import type { ProcessResult } from "../system/process.ts";
import { withScratch } from "../system/scratch.ts";
import { lastWords, runAt, type Workdir } from "../system/workdir.ts";
import { toFinding } from "./issue.ts";
import type { Scanner } from "./scanner.ts";
import { SCANNERS } from "./scanners.ts";

/** Runs a scanner by its name on a root. One that could not do its work throws. */
export async function scan(name: string, workdir: Workdir, varFiles: string[]): Promise<Finding[]> {
  const scanner = SCANNERS[name] as Scanner;
  const [program] = findOnPath(name, workdir.env);
  if (!program) {
    throw new UserError(
      `${name} is not on PATH. Install it in a step before tfpr, or take it out of \`checks\`.`,
    );
  }
  const { cwd, ...result } = await runScanner(program, scanner, workdir, varFiles);
  const report = parseJson(result.stdout);
  if (!report || typeof report !== "object")
    throw new UserError(`${name} crashed. ${lastWords(result)}`);

  const { issues, scanned, unread } = scanner.read(report as never, result.stderr, cwd);
  if (unread) {
    throw new UserError(
      `${name} could not parse ${unread} when it scanned ${workdir.directory}, and went on without it. Run it by hand to see why.`,
    );
  }
  if (scanned === 0) {
    throw new UserError(
      `${name} scanned nothing in ${workdir.directory}. If it has no rules for this root, override \`checks\` for it.`,
    );
  }
  if (result.exitCode !== 0 && issues.length === 0)
    throw new UserError(`${name} crashed. ${lastWords({ ...result, stdout: "" })}`);
  return issues.map((issue) => toFinding(name, issue, true, workdir));
}

/** It runs beside its settings, so that their paths mean what they do by hand. */
async function runScanner(
  program: string,
  scanner: Scanner,
  workdir: Workdir,
  varFiles: string[],
): Promise<ProcessResult & { cwd: string }> {
  const { top, directory } = workdir;
  const [configFile] = filesAbove(top, directory, scanner.configFiles);
  const folder = configFile ? posix.dirname(configFile) : directory;
  const loaded = [...(await autoVarFiles(workdir)), ...varFiles];
  return withScratch(async (scratch) => {
    const args = scanner.args({
      top,
      directory,
      folder,
      configFile: configFile && join(top, configFile),
      config: configFile && readConfig(top, configFile),
      varFiles: loaded.map((file) => join(top, file)),
      scratch,
    });
    const env = { ...scanner.env, ...workdir.env };
    const result = await runAt({ ...workdir, directory: folder }, program, args, { env });
    return { ...result, cwd: join(top, folder) };
  });
}

/** In Terraform's order. */
async function autoVarFiles({ top, directory }: Workdir): Promise<string[]> {
  const names = (await readdir(join(top, directory))).filter((name) => AUTO_VAR_FILE.test(name));
  const rank = (name: string): number => Number(name.includes(".auto."));
  return names
    .sort()
    .sort((one, other) => rank(one) - rank(other))
    .map((name) => posix.join(directory, name));
}

function readConfig(top: string, file: string): unknown {
  try {
    return parseYaml(readText(join(top, file)), { uniqueKeys: false, logLevel: "error" });
  } catch (error) {
    throw new UserError(`${file} is not valid YAML: ${messageOf(error)}`);
  }
}
