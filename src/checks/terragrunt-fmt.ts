import { join } from "node:path";
import { terragruntEnvironment } from "../install/terragrunt-environment.ts";
import { UserError } from "../model/errors.ts";
import { readText } from "../system/files.ts";
import { runAt, type Workdir } from "../system/workdir.ts";
import { type FormatFault, firstDifferentLine } from "./fmt.ts";

const SYNTAX_ERROR = /stdin:(\d+),[\d,-]+: ([^;\n]+)/;

/** Runs `terragrunt hcl fmt` on one file's text. No line is quoted: it could hold a secret. */
export async function checkHclFormat(
  terragrunt: string,
  checkout: Workdir,
  file: string,
): Promise<FormatFault[]> {
  const input = readText(join(checkout.top, file));
  const env = terragruntEnvironment(checkout.env);
  const result = await runAt(checkout, terragrunt, ["hcl", "fmt", "--stdin"], { env, input });
  if (result.exitCode === 0) {
    const line = firstDifferentLine(input, result.stdout);
    return line ? [{ file, line }] : [];
  }
  const [, line, syntaxError] = result.stderr.match(SYNTAX_ERROR) ?? [];
  if (syntaxError) return [{ file, line: Number(line), syntaxError }];
  throw new UserError(
    `\`terragrunt hcl fmt\` ended with exit code ${result.exitCode}, so ${file} is not checked. Run it by hand to see why.`,
  );
}
