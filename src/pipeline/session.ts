import { rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Subject } from "../checks/checks.ts";
import { fixedStart } from "../config/patterns.ts";
import type { Driver, Target } from "../engines/engine.ts";
import type { TerraformEngines } from "../engines/terraform.ts";
import { environmentFor, wantsDebugLog } from "../engines/terraform-environment.ts";
import { prose } from "../model/prose.ts";
import type { Environment, StackSettings } from "../model/settings.ts";
import type { ModuleDetails } from "../model/stack.ts";
import { Cancelled } from "../system/process.ts";
import type { PipelineContext } from "./context.ts";
import { type Folders, foldersOf, privateFolder } from "./folders.ts";
import { Steps } from "./steps.ts";
import { makeWorkingCopy } from "./working-copy.ts";

export type SessionContext = Pick<
  PipelineContext,
  "workspace" | "tempDirectory" | "environment" | "repository" | "toolbox" | "output" | "signal"
>;

/** A stack or a module in its working copy, ready for init. */
export interface Opened extends Subject {
  driver: Driver;
}

/** What one stack or module holds from its first step to its last: a log, a copy and a driver. */
export class Session {
  readonly steps = new Steps();
  readonly folders: Folders;
  readonly #name: string;
  readonly #context: SessionContext;
  readonly #engines: TerraformEngines;
  #driver?: Driver;

  constructor(name: string, context: SessionContext, engines: TerraformEngines) {
    this.folders = foldersOf(context.tempDirectory, name);
    this.#name = name;
    this.#context = context;
    this.#engines = engines;
  }

  async open(
    details: ModuleDetails,
    settings: StackSettings,
    target: Omit<Target, "privateDirectory" | "providerRequirements">,
  ): Promise<Opened> {
    const { workspace, environment, repository, toolbox, signal } = this.#context;
    const { directory, modules, mentionedPaths, providerRequirements } = details;
    if (signal.aborted) throw new Cancelled();
    const { name, version, path: program, notes } = await toolbox.engine(details, settings);
    this.steps.engine = { name, version };
    this.steps.note(notes);

    await this.#removeFiles();
    const needed = [
      directory,
      ...modules,
      ...mentionedPaths,
      ...settings.watch.flatMap(fixedStart),
    ];
    const top = join(await privateFolder(this.folders.work), "repository");
    await makeWorkingCopy(workspace, top, { needed, roots: repository.roots });
    const env = await this.#withPrivateLog(
      environmentFor(environment, { settings, workspace: target.workspace }),
      directory,
    );
    const workdir = { top, directory, env, signal, log: this.steps.log };
    const privateDirectory = await privateFolder(this.folders.private);
    const driver = this.#engines
      .of({ name, version, program })
      .driver(workdir, { ...target, providerRequirements, privateDirectory });
    this.#driver = driver;
    return { details, settings, varFiles: target.varFiles, program, workdir, driver };
  }

  /** The debug log holds secrets that no plan marks, so it must never reach the standard error. */
  async #withPrivateLog(env: Environment, directory: string): Promise<Environment> {
    if (!wantsDebugLog(env)) return env;
    const isNamed = env.TF_LOG_PATH && !/^\/(dev|proc)\//.test(env.TF_LOG_PATH);
    const path = isNamed
      ? resolve(this.#context.workspace, directory, env.TF_LOG_PATH ?? "")
      : join(await privateFolder(this.folders.logs), "terraform.log");
    // Terraform logs to the standard error when it cannot open the file.
    await privateFolder(join(path, ".."));
    await writeFile(path, "", { flag: "a", mode: 0o600 });
    const text = prose`The debug log that \`TF_LOG\` asks for holds secrets in clear, so it is not shown. It is in ${path}, on the machine that ran tfpr.`;
    this.steps.note([{ level: "info", text }]);
    this.steps.log(`The debug log is in ${path}`);
    return { ...env, TF_LOG_PATH: path };
  }

  /** Writes the log, under a title that says how it ended, and removes the working copy. */
  async close(outcome: string): Promise<void> {
    this.#context.output.group(`${this.#name}: ${outcome}`, this.steps.text);
    await this.#removeFiles();
    await this.#driver?.close();
  }

  /** The saved plan and the data directory hold secrets. */
  async #removeFiles(): Promise<void> {
    await rm(this.folders.private, { recursive: true, force: true });
    await rm(this.folders.work, { recursive: true, force: true });
  }
}
