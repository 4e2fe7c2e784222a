import { join, posix } from "node:path";
import { UserError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Finding } from "../model/result.ts";
import { readText } from "./files.ts";
import type { ProcessOptions, ProcessResult } from "./process.ts";
import { runAt, type Site } from "./site.ts";
import { type Diagnostic, withoutValueSources } from "./terraform-diagnostics.ts";

/** Terraform or OpenTofu, in one directory. A command that fails throws its error text. */
export class Terraform {
  readonly program: string;
  readonly site: Site;
  readonly cwd: string;

  constructor(program: string, site: Site) {
    this.program = program;
    this.site = site;
    this.cwd = join(site.top, site.directory);
  }

  async #attempt(args: string[], options: Partial<ProcessOptions> = {}): Promise<ProcessResult> {
    const result = await runAt(this.site, this.program, args, options);
    return { ...result, stderr: withoutValueSources(result.stderr) };
  }

  async #run(args: string[], options: Partial<ProcessOptions> = {}): Promise<string> {
    const result = await this.#attempt(args, options);
    if (result.exitCode !== 0) throw failure(args[0], result);
    return result.stdout;
  }

  /** `targets` are files and directories, relative to the site's. No diff is taken, since it could hold secrets. */
  async fmt(targets: string[]): Promise<Finding[]> {
    const { stdout, stderr } = await this.#attempt([
      "fmt",
      "-check",
      "-no-color",
      ...targets.map((target) => `./${target}`),
    ]);
    const finding = (file: string, line: number, message: string): Finding => ({
      source: "fmt",
      severity: "error",
      blocking: true,
      message,
      file: posix.join(this.site.directory, file),
      line,
    });
    const findings = [...stderr.matchAll(/^Error: (.*)\n\n {2}on (.+?) line (\d+)/gm)].map(
      ([, summary, file = "", line]) => finding(file, Number(line), `Syntax error: ${summary}`),
    );
    for (const file of new Set(stdout.split("\n").filter(Boolean))) {
      const line = await this.#firstUnformattedLine(file);
      if (line) findings.push(finding(file, line, "Not formatted. Run `terraform fmt -recursive`."));
    }
    return findings;
  }

  /** 0 when only a byte order mark differs. */
  async #firstUnformattedLine(file: string): Promise<number> {
    const text = readText(join(this.cwd, file));
    const formatted = (await this.#run(["fmt", "-no-color", "-"], { input: text })).split("\n");
    return text.split("\n").findIndex((line, index) => line !== formatted[index]) + 1;
  }

  async init(args: string[], env = this.site.env): Promise<void> {
    this.site.log(withoutValueSources(await this.#run(["init", "-input=false", "-no-color", ...args], { env })));
  }

  async selectWorkspace(name: string): Promise<void> {
    await this.#run(["workspace", "select", "-no-color", "-or-create", name]);
  }

  async validate(): Promise<Finding[]> {
    const result = await this.#attempt(["validate", "-json", "-no-color"]);
    if (!result.stdout.startsWith("{")) throw failure("validate", result);
    const { diagnostics } = JSON.parse(result.stdout) as { diagnostics: Diagnostic[] };
    return diagnostics.map(({ severity, summary, detail, range }) => ({
      source: "validate",
      severity,
      blocking: severity === "error",
      message: detail ? `${summary}: ${detail}` : summary,
      file: range && posix.join(this.site.directory, range.filename),
      line: range?.start.line,
    }));
  }

  /** Returns the human plan. */
  async plan(planFile: string, args: string[]): Promise<string> {
    return withoutValueSources(await this.#run(["plan", "-input=false", "-no-color", ...args, `-out=${planFile}`]));
  }

  /** A plan file, a state file, or with neither the current state. */
  showJson(file?: string): Promise<string> {
    return this.#run(["show", "-json", "-no-color", ...(file ? [file] : [])], { maxOutputBytes: LIMITS.planJsonBytes });
  }

  /** Whether the state once held something and now holds nothing. */
  async stateWasEmptied(): Promise<boolean> {
    const text = await this.#run(["state", "pull"]);
    const state: { serial?: number; resources?: Array<{ mode: string; instances: unknown[] }> } = JSON.parse(
      text.trim() || "{}",
    );
    // Some backends write an empty state at init. An apply and a destroy take the serial to 2 at least.
    return (
      (state.serial ?? 0) >= 2 &&
      !state.resources?.some(({ mode, instances }) => mode === "managed" && instances.length > 0)
    );
  }
}

function failure(command: string | undefined, { exitCode, stderr }: ProcessResult): UserError {
  return new UserError(
    stderr.trim() || `${command} ended with exit code ${exitCode} and no message. It may have run out of memory.`,
  );
}
