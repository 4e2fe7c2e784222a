import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { relativeTo } from "../config/paths.ts";
import type { Toolbox } from "../install/toolbox.ts";
import { cached } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import type { Finding } from "../model/result.ts";
import { SEVERITIES, type Severity } from "../model/settings.ts";
import { filesAbove, readText } from "../system/files.ts";
import { lastWords, reportedPath, runAt, type Workdir } from "../system/workdir.ts";

interface Range {
  filename: string;
  start: { line: number };
}

interface TflintReport {
  issues: Array<{ rule: { name: string; severity: string }; message: string; range?: Range }>;
  errors: Array<{ summary?: string; message: string; range?: Range }>;
}

export interface LintOptions {
  /** Relative to the repository. */
  varFiles: string[];
  failsAt: Severity;
  /** It is a module of a root, and has neither been initialised nor any variable file. */
  isCalled: boolean;
}

/** A plugin with no `source` is built in, or installed by hand. */
const DECLARES_PLUGIN = /^[^#/\n]*\bsource\s*=/m;

export class Tflint {
  readonly #toolbox: Toolbox;
  readonly #inits = new Map<string, Promise<void>>();
  /** Two settings files may declare one plugin, and its folder is shared. */
  readonly #oneAtATime = pLimit(1);

  constructor(toolbox: Toolbox) {
    this.#toolbox = toolbox;
  }

  async lint(workdir: Workdir, { varFiles, failsAt, isCalled }: LintOptions): Promise<Finding[]> {
    const program = await this.#toolbox.tool("tflint", workdir.directory);
    // tflint itself does not look above the directory.
    const [config] = workdir.env.TFLINT_CONFIG_FILE
      ? []
      : filesAbove(workdir.top, workdir.directory, [".tflint.hcl"]);
    const configFlags = config ? [`--config=${join(workdir.top, config)}`] : [];
    const configText = config ? readText(join(workdir.top, config)) : "";
    if (DECLARES_PLUGIN.test(configText) || workdir.env.TFLINT_CONFIG_FILE) {
      await cached(this.#inits, program + configText, () =>
        this.#oneAtATime(installPlugins, workdir, program, configFlags),
      );
    }

    const flags = isCalled
      ? await moduleFlags(workdir, configText)
      : [
          ...configFlags,
          ...varFiles.map((file) => `--var-file=${relativeTo(workdir.directory, file)}`),
        ];
    const result = await runAt(workdir, program, ["--format=json", "--no-color", ...flags]);
    const report = parseJson(result.stdout) as TflintReport | undefined;
    if (!report?.issues) throw new UserError(`tflint could not run. ${lastWords(result)}`);
    const place = (range?: Range): Pick<Finding, "file" | "line"> => ({
      file: reportedPath(workdir, range?.filename),
      line: range?.start.line || undefined,
    });
    const errors = report.errors.map(({ summary, message, range }): Finding => {
      const text = [summary, message].filter(Boolean).join(": ");
      return {
        source: "tflint",
        severity: "error",
        blocking: true,
        message: text,
        ...place(range),
      };
    });
    const issues = report.issues.map(({ rule, message, range }): Finding => {
      const severity = SEVERITIES.find((known) => known === rule.severity) ?? "notice";
      const blocking = SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failsAt);
      return { source: "tflint", severity, blocking, message, rule: rule.name, ...place(range) };
    });
    return [...errors, ...issues];
  }
}

async function installPlugins(
  workdir: Workdir,
  program: string,
  configFlags: string[],
): Promise<void> {
  const result = await runAt(workdir, program, ["--init", "--no-color", ...configFlags]);
  if (result.exitCode === 0) return;
  throw new UserError(
    `tflint could not install its plugins. If GitHub's rate limit is the cause, set GITHUB_TOKEN in the step's \`env\`. ${lastWords(result)}`,
  );
}

/** The settings were written for roots. No flag unsets `varfile`, so tflint gets a copy without it. */
async function moduleFlags(workdir: Workdir, configText: string): Promise<string[]> {
  const copy = join(workdir.top, "..", "module.tflint.hcl");
  await writeFile(copy, configText.replace(/^\s*varfile\s*=\s*\[[^\]]*\]/m, ""));
  return ["--call-module-type=none", ...(configText ? [`--config=${copy}`] : [])];
}
