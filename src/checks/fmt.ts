import { join, posix } from "node:path";
import { UserError } from "../model/errors.ts";
import type { Finding } from "../model/result.ts";
import { readText } from "../system/files.ts";
import { lastWords, runAt, type Workdir } from "../system/workdir.ts";

/** `targets` are files and directories in the workdir. No diff is taken: it could hold secrets. */
export async function checkFormat(
  program: string,
  workdir: Workdir,
  targets: string[],
): Promise<Finding[]> {
  const args = ["fmt", "-check", "-no-color", ...targets.map((target) => `./${target}`)];
  const { stdout, stderr } = await runAt(workdir, program, args);
  const finding = (file: string, line: number, message: string): Finding => ({
    source: "fmt",
    severity: "error",
    blocking: true,
    message,
    file: posix.join(workdir.directory, file),
    line,
  });
  const findings = [...stderr.matchAll(/^Error: (.*)\n\n {2}on (.+?) line (\d+)/gm)].map(
    ([, summary, file = "", line]) => finding(file, Number(line), `Syntax error: ${summary}`),
  );
  for (const file of new Set(stdout.split("\n").filter(Boolean))) {
    const line = await firstUnformattedLine(program, workdir, file);
    if (line) findings.push(finding(file, line, "Not formatted. Run `terraform fmt -recursive`."));
  }
  return findings;
}

/** 0 when only a byte order mark differs. */
async function firstUnformattedLine(
  program: string,
  workdir: Workdir,
  file: string,
): Promise<number> {
  const text = readText(join(workdir.top, workdir.directory, file));
  const result = await runAt(workdir, program, ["fmt", "-no-color", "-"], { input: text });
  if (result.exitCode !== 0) throw new UserError(lastWords({ ...result, stdout: "" }));
  const formatted = result.stdout.split("\n");
  return text.split("\n").findIndex((line, index) => line !== formatted[index]) + 1;
}
