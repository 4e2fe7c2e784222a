import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { findOnPath } from "../install/path.ts";
import { UserError } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import type { Finding } from "../model/result.ts";
import type { CustomCommand, Environment } from "../model/settings.ts";
import { filesAbove, isFile, readText } from "../system/files.ts";
import { lastWords, reportedPath, runAt, type Workdir } from "../system/workdir.ts";
import { readSarif } from "./sarif.ts";
import { type Issue, SCANNERS, type Scanner } from "./scanners.ts";

/** Runs a scanner by its name, or a command. One that could not do its work throws. */
export function runCheck(check: string | CustomCommand, workdir: Workdir): Promise<Finding[]> {
  return typeof check === "string"
    ? scan(check, SCANNERS[check] as Scanner, workdir)
    : runCommand(check, workdir);
}

async function scan(name: string, scanner: Scanner, workdir: Workdir): Promise<Finding[]> {
  const [program] = findOnPath(name, workdir.env);
  if (!program)
    throw new UserError(
      `${name} is not on PATH. Install it in a step before tfpr, or take it out of \`checks\`.`,
    );
  const configFlags = Object.entries(scanner.configFiles).flatMap(([flag, names]) =>
    filesAbove(workdir.top, workdir.directory, names)
      .slice(0, 1)
      .map((file) => `${flag}=${join(workdir.top, file)}`),
  );
  const result = await runAt(workdir, program, [...scanner.args, ...configFlags], {
    env: { ...scanner.env, ...workdir.env },
  });
  const report = parseJson(result.stdout);
  if (!report || typeof report !== "object")
    throw new UserError(`${name} crashed. ${lastWords(result)}`);
  const { issues, scanned, skippedFiles } = scanner.read(report as never, result.stderr);
  if (skippedFiles)
    throw new UserError(
      `${name} could not parse a file in ${workdir.directory}, and so did not check it. Run it by hand there to see which.`,
    );
  if (scanned === 0)
    throw new UserError(
      `${name} scanned nothing in ${workdir.directory}. If it has no rules for this root, override \`checks\` for it.`,
    );
  if (result.exitCode !== 0 && issues.length === 0)
    throw new UserError(`${name} crashed. ${result.stderr}`);
  return issues.map((issue) => toFinding(name, issue, true, workdir));
}

/** The command may print SARIF, or write it to `$TFPR_SARIF`. With none, its exit code is its verdict. */
export async function runCommand(
  { name, run }: CustomCommand,
  workdir: Workdir,
  variables: Environment = {},
): Promise<Finding[]> {
  const sarifFile = join(workdir.top, "..", "check.sarif");
  await rm(sarifFile, { force: true });
  const env = { ...workdir.env, ...variables, TFPR_SARIF: sarifFile, TFPR_REPOSITORY: workdir.top };
  const result = await runAt(workdir, "bash", ["-eo", "pipefail", "-c", run], { env });
  const wroteFile = existsSync(sarifFile);
  const sarif = readSarif(parseJson(wroteFile ? readText(sarifFile) : result.stdout));
  workdir.log(sarif && !wroteFile ? result.stderr : result.stdout + result.stderr);
  if (wroteFile && !sarif)
    throw new UserError(
      `${name} wrote something other than SARIF 2.1 to $TFPR_SARIF. Check its output format.`,
    );
  if (sarif?.ranThrough === false)
    throw new UserError(
      `${name} says in its SARIF that it did not run through. See its output in the log.`,
    );

  const issues = sarif?.issues ?? [];
  const failed = result.exitCode !== 0;
  if (failed && issues.length === 0)
    throw new UserError(`${name} failed. ${lastWords(sarif ? { ...result, stdout: "" } : result)}`);
  // A command that fails with no error among its findings has a lower threshold of its own.
  const blocksAll = failed && !issues.some(({ severity }) => severity === "error");
  return issues.map((issue) =>
    toFinding(name, issue, blocksAll || issue.severity === "error", workdir),
  );
}

function toFinding(source: string, issue: Issue, blocking: boolean, workdir: Workdir): Finding {
  // Tools differ in what their paths are relative to.
  const file = [workdir, { ...workdir, directory: "." }]
    .map((base) => reportedPath(base, issue.file))
    .find((path) => path && isFile(join(workdir.top, path)));
  return { ...issue, source, blocking, file, line: file ? issue.line : undefined };
}
