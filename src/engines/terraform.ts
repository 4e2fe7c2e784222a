import { join, posix } from "node:path";
import { UserError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Finding } from "../model/result.ts";
import type { ProcessOptions, ProcessResult } from "../system/process.ts";
import { runAt, type Workdir } from "../system/workdir.ts";
import { type Diagnostic, withoutValueSources } from "./terraform-diagnostics.ts";

/** Terraform or OpenTofu, in one directory. A command that fails throws its error text. */
export class Terraform {
  readonly program: string;
  readonly workdir: Workdir;
  readonly cwd: string;

  constructor(program: string, workdir: Workdir) {
    this.program = program;
    this.workdir = workdir;
    this.cwd = join(workdir.top, workdir.directory);
  }

  async #attempt(args: string[], options: Partial<ProcessOptions> = {}): Promise<ProcessResult> {
    const result = await runAt(this.workdir, this.program, args, options);
    return { ...result, stderr: withoutValueSources(result.stderr) };
  }

  async #run(args: string[], options: Partial<ProcessOptions> = {}): Promise<string> {
    const result = await this.#attempt(args, options);
    if (result.exitCode !== 0) throw failure(args[0], result);
    return result.stdout;
  }

  async init(args: string[], env = this.workdir.env): Promise<void> {
    this.workdir.log(
      withoutValueSources(await this.#run(["init", "-input=false", "-no-color", ...args], { env })),
    );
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
      file: range && posix.join(this.workdir.directory, range.filename),
      line: range?.start.line,
    }));
  }

  /** Returns the human plan. */
  async plan(planFile: string, args: string[]): Promise<string> {
    return withoutValueSources(
      await this.#run(["plan", "-input=false", "-no-color", ...args, `-out=${planFile}`]),
    );
  }

  /** A plan file, a state file, or with neither the current state. */
  showJson(file?: string): Promise<string> {
    return this.#run(["show", "-json", "-no-color", ...(file ? [file] : [])], {
      maxOutputBytes: LIMITS.planJsonBytes,
    });
  }

  /** Whether the state once held something and now holds nothing. */
  async stateWasEmptied(): Promise<boolean> {
    const text = await this.#run(["state", "pull"]);
    const state: { serial?: number; resources?: Array<{ mode: string; instances: unknown[] }> } =
      JSON.parse(text.trim() || "{}");
    // Some backends write an empty state at init. An apply and a destroy take the serial to 2 at least.
    return (
      (state.serial ?? 0) >= 2 &&
      !state.resources?.some(({ mode, instances }) => mode === "managed" && instances.length > 0)
    );
  }
}

function failure(command: string | undefined, { exitCode, stderr }: ProcessResult): UserError {
  return new UserError(
    stderr.trim() ||
      `${command} ended with exit code ${exitCode} and no message. It may have run out of memory.`,
  );
}
