import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { unique } from "../../model/collections.ts";
import type { Mode } from "../../model/settings.ts";
import type { Dependency, UnitDetails } from "../../model/stack.ts";
import { addMask } from "../../system/add-mask.ts";
import { Cancelled, type ProcessResult } from "../../system/process.ts";
import type { Workdir } from "../../system/workdir.ts";
import type { Target, UnitReading } from "../engine.ts";
import { pathsIn } from "./arguments.ts";
import { type Programs, runTerragrunt } from "./cli.ts";
import { DependencyOutputs } from "./dependency-outputs.ts";
import { notFound } from "./failures.ts";
import { addedSecrets, authSecrets } from "./given-secrets.ts";
import { withRendered } from "./mocks.ts";
import {
  FIND,
  type FoundUnit,
  foundUnit,
  inRepository,
  isLeftOut,
  RENDER,
  renderedBlocks,
} from "./questions.ts";
import { type Call, failed, type Serve } from "./relay.ts";

const NO_CALLS: Serve = async ({ command }) => failed(`tfpr did not ask for \`${command}\`.`);

/** Starts Terragrunt for one unit, answers its questions about other units, and asks its own. */
export class UnitRunner {
  readonly outputs: DependencyOutputs;
  /** What `auth-provider-cmd` printed. */
  readonly loginSecrets: string[] = [];
  readonly #programs: Programs;
  readonly #unit: UnitDetails;
  readonly #workdir: Workdir;
  readonly #privateDirectory: string;
  #found?: Promise<FoundUnit>;

  constructor(programs: Programs, unit: UnitDetails, workdir: Workdir, target: Target) {
    this.#programs = programs;
    this.#unit = unit;
    this.#workdir = workdir;
    this.#privateDirectory = target.privateDirectory;
    this.outputs = new DependencyOutputs(
      programs.terraform,
      workdir,
      unit.dependencies,
      target.plannedOutputs,
    );
  }

  /** Calls for this unit go to `serve`, and those for its dependencies are answered here. */
  run(args: string[], serve: Serve, directory = this.#workdir.directory): Promise<ProcessResult> {
    const { top, directory: own, env } = this.#workdir;
    return runTerragrunt({
      programs: this.#programs,
      workdir: { ...this.#workdir, directory },
      privateDirectory: this.#privateDirectory,
      args,
      onLogin: (printed) => {
        const secrets = authSecrets(printed);
        addMask(secrets);
        this.loginSecrets.push(...secrets);
      },
      serve: async (call) => {
        addMask(addedSecrets(call.env, env));
        const path = relative(realpathSync(top), call.cwd);
        const called = path.replace(/(^|\/)\.terragrunt-cache(\/.*)?$/s, "") || ".";
        if (this.#unit.upstream.includes(called)) return this.outputs.serve(called, call);
        if (called !== own || call.command === "output") return failed(notFound(called));
        return serve(call);
      },
    });
  }

  /** The directory of the unit whose `exclude` block leaves this one out of `run --all`. */
  async excludedBy(mode: Mode): Promise<string | undefined> {
    const { directory } = this.#workdir;
    if (isLeftOut(await this.#own(), mode)) return directory;
    for (const other of this.#unit.excluders) {
      const found = await this.#find(other);
      const reaches = found.exclude?.exclude_dependencies && found.dependencies.includes(directory);
      if (reaches && isLeftOut(found, mode)) return other;
    }
    return undefined;
  }

  /** `calls` are those for the unit's init and plan. */
  async reading(calls: Call[]): Promise<UnitReading> {
    const { files, dependencies } = await this.#own();
    const given = calls.flatMap((call) => [
      ...pathsIn(call, "var-file"),
      ...pathsIn(call, "backend-config"),
    ]);
    const { asked } = this.outputs;
    // `find` leaves out those of a file that is read.
    const unmerged = this.#unit.dependencies.flatMap(({ isUnmerged, directory = "" }) =>
      isUnmerged && asked.has(directory) ? [directory] : [],
    );
    const addressOf = (directory: string): string =>
      this.#unit.dependencies.find((one) => one.directory === directory)?.address ?? "dependencies";
    return {
      files: unique([...files, ...given.flatMap(this.#pathsFrom("."))]).filter(
        (path) => !path.includes(".terragrunt-cache/"),
      ),
      dependencies: unique([...dependencies, ...unmerged]).map((directory) => ({
        address: addressOf(directory),
        directory,
        readsOutputs: asked.has(directory),
      })),
    };
  }

  /** The unit's dependencies with their mocks, as Terragrunt has merged them. */
  async dependencies(): Promise<Dependency[]> {
    const { dependencies, mentionsMocks } = this.#unit;
    const blocks = mentionsMocks ? renderedBlocks(await this.run(RENDER, NO_CALLS)) : undefined;
    // tfpr's own reading counts a mock as used when in doubt.
    if (!blocks) return dependencies;
    return withRendered(dependencies, blocks, this.#pathsFrom(this.#workdir.directory));
  }

  #own(): Promise<FoundUnit> {
    this.#found ??= this.#find(this.#workdir.directory);
    return this.#found;
  }

  async #find(directory: string): Promise<FoundUnit> {
    const ended = await this.run(FIND, NO_CALLS, directory);
    if (this.#workdir.signal.aborted) throw new Cancelled();
    return foundUnit(ended, this.#pathsFrom(directory));
  }

  #pathsFrom(directory: string): (path: string) => string[] {
    return (path) => inRepository(realpathSync(this.#workdir.top), directory, path);
  }
}
