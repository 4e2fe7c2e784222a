import { existsSync, realpathSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { Masker } from "../../masking/masker.ts";
import { UserError } from "../../model/errors.ts";
import { codeList, plainText } from "../../model/prose.ts";
import type { Finding, StateSummary } from "../../model/result.ts";
import type { Environment, Mode } from "../../model/settings.ts";
import type { UnitDetails } from "../../model/stack.ts";
import { markedSecrets } from "../../plan/secrets.ts";
import { addMask } from "../../system/add-mask.ts";
import { Cancelled, type ProcessResult } from "../../system/process.ts";
import { lastWords, type Workdir } from "../../system/workdir.ts";
import type {
  ApplyOptions,
  ApplyRun,
  Driver,
  Engine,
  HeldLock,
  Initialised,
  InitOptions,
  OtherStates,
  PlanFile,
  PlanOptions,
  Target,
} from "../engine.ts";
import { Attempts } from "./attempts.ts";
import { environmentOf, runTerragrunt } from "./cli.ts";
import { DependencyOutputs } from "./dependency-outputs.ts";
import { addedSecrets, authSecrets, secretInputs } from "./given-secrets.ts";
import { mocksUsed } from "./mocks.ts";
import { type Places, withOwnFile, withOwnPaths } from "./paths.ts";
import { failed, type Serve, SUCCEEDED } from "./relay.ts";
import {
  holdsPlaceholder,
  knownOnlyAfterApply,
  makeInputsUnknown,
  refuseComputed,
  withoutPlaceholders,
} from "./unknown-inputs.ts";

/** The engine that runs a unit: Terragrunt, over Terraform or OpenTofu. */
export function terragruntEngine(program: string, inner: Engine, unit: UnitDetails): Engine {
  return {
    ...inner,
    driver: (workdir, target) => new TerragruntDriver({ program, inner, unit }, workdir, target),
  };
}

interface Setup {
  program: string;
  inner: Engine;
  unit: UnitDetails;
}

/** A `terragrunt run -- plan` that has come as far as calling Terraform, and waits. */
interface WaitingPlan {
  /** Serves that call and any that Terragrunt repeats, and waits for Terragrunt to end. */
  resume(serve: Serve): Promise<ProcessResult>;
}

/**
 * Terragrunt prepares the unit and runs its hooks, and Terraform's own driver does the rest in
 * Terragrunt's copy of the module. Init is the one that `terragrunt plan` does by itself: mocks are
 * often allowed for `plan` alone.
 */
class TerragruntDriver implements Driver {
  readonly #setup: Setup;
  readonly #workdir: Workdir;
  readonly #target: Target;
  readonly #outputs: DependencyOutputs;
  /** Terraform's driver holds this object. It is filled anew for each of Terragrunt's calls. */
  readonly #env: Record<string, string | undefined> = {};
  readonly #loginSecrets: string[] = [];
  readonly #closing = new AbortController();
  #copy?: { driver: Driver; directory: string };
  #waiting?: WaitingPlan;

  constructor(setup: Setup, workdir: Workdir, target: Target) {
    this.#setup = setup;
    this.#workdir = workdir;
    this.#target = target;
    this.#outputs = new DependencyOutputs(
      setup.inner.program,
      workdir,
      setup.unit.dependencies,
      target.plannedOutputs,
    );
  }

  get #terraform(): Driver {
    if (!this.#copy) throw new UserError("Terragrunt has not initialised the unit.");
    return this.#copy.driver;
  }

  get #places(): Places {
    const { top, directory } = this.#workdir;
    return { top, directory, module: this.#setup.unit.module, copy: this.#copy?.directory };
  }

  async init(options?: InitOptions): Promise<Initialised> {
    refuseComputed(this.#setup.unit.dependencies, this.#target.plannedOutputs);
    const init = new Attempts(async (call) => {
      this.#useEnvironment(withoutPlaceholders(environmentOf(call)));
      await this.#copy?.driver.close();
      const directory = relative(realpathSync(this.#workdir.top), call.cwd);
      const workdir = { ...this.#workdir, directory, env: this.#env };
      this.#copy = { driver: this.#setup.inner.driver(workdir, this.#target), directory };
      return this.#copy.driver.init(options);
    });
    const ended = await this.#startPlan(this.#target.mode ?? "normal", init.serve);
    const initialised = this.#outcomeOf("init", init, ended);
    if (ended) throw this.#notRun("plan");
    return initialised;
  }

  /** Resolves when Terragrunt calls for the plan, or else with how it ended. */
  #startPlan(mode: Mode, serveInit: Serve): Promise<ProcessResult | undefined> {
    return new Promise((resolve, reject) => {
      let resume: (serve: Serve) => void;
      const resumed = new Promise<Serve>((use) => {
        resume = use;
      });
      // `prevent_destroy` goes by this flag.
      const words = mode === "destroy" ? ["plan", "-destroy"] : ["plan"];
      const ended = this.#run(words, async (call) => {
        if (call.command === "init") return serveInit(call);
        this.#waiting = {
          resume(serve) {
            resume(serve);
            return ended;
          },
        };
        resolve(undefined);
        return (await resumed)(call);
      });
      ended.then(resolve, reject);
    });
  }

  async plan(options: PlanOptions): Promise<PlanFile> {
    const waiting = this.#waiting;
    if (!waiting || options.mode !== (this.#target.mode ?? "normal"))
      throw new Error("A unit is planned once, in the mode of its target.");
    if (this.#outputs.missing.length > 0) throw noOutputsYet(this.#outputs.missing);
    const plan = new Attempts(async (call) => {
      this.#useEnvironment(environmentOf(call));
      await makeInputsUnknown(call.cwd, call.env);
      return this.#terraform.plan(options);
    });
    const file = this.#outcomeOf("plan", plan, await waiting.resume(plan.serve));
    this.#waiting = undefined;
    if (holdsPlaceholder(file.text))
      throw knownOnlyAfterApply("An output that reaches Terraform by another way than `inputs`");

    const mocked = mocksUsed(this.#setup.unit.dependencies, this.#outputs.given);
    const isForReading = mocked.length > 0 || (this.#target.plannedOutputs?.size ?? 0) > 0;
    const lockFile = join(this.#workdir.top, this.#copy?.directory ?? "", ".terraform.lock.hcl");
    const lock = existsSync(lockFile) ? await readFile(lockFile) : undefined;
    const apply = async (applyOptions: ApplyOptions): Promise<ApplyRun> => {
      if (isForReading)
        throw new UserError("A plan that was made on mocks or planned outputs is never applied.");
      return this.#apply(async () => {
        // Terragrunt may have copied another over the one that the plan was made with.
        if (lock) await writeFile(lockFile, lock);
        return file.apply(applyOptions);
      });
    };
    return { ...file, apply, ...(mocked.length > 0 && { mocked }) };
  }

  async #apply(applyPlan: () => Promise<ApplyRun>): Promise<ApplyRun> {
    let applying: Promise<ApplyRun> | undefined;
    const ended = await this.#run(["apply"], async (call) => {
      if (call.command === "init") return SUCCEEDED;
      this.#useEnvironment(environmentOf(call));
      // A saved plan is good for one try, whatever an `errors` block says.
      applying ??= applyPlan();
      const { succeeded, errors } = await applying;
      return succeeded ? SUCCEEDED : failed(errors.join("\n\n"));
    });
    const run = await applying;
    if (!run) throw this.#failureOf(ended) ?? this.#notRun("apply");
    if (!run.succeeded) return run;
    const said = [ended.stdout, ended.stderr].map((text) => text.trim()).filter(Boolean);
    if (ended.exitCode === 0) return { ...run, chatter: [...run.chatter, ...said] };
    const error = `Terraform applied the plan, and then Terragrunt failed.\n${lastWords(ended)}`;
    return { ...run, succeeded: false, errors: [error] };
  }

  /** Calls for this unit go to `serve`, and those for its dependencies are answered here. */
  #run(words: string[], serve: Serve): Promise<ProcessResult> {
    const { program, inner, unit } = this.#setup;
    const { top, directory: own, signal } = this.#workdir;
    return runTerragrunt({
      programs: { terragrunt: program, terraform: inner.program },
      workdir: { ...this.#workdir, signal: AbortSignal.any([signal, this.#closing.signal]) },
      privateDirectory: this.#target.privateDirectory,
      words,
      onLogin: (printed) => {
        const secrets = authSecrets(printed);
        addMask(secrets);
        this.#loginSecrets.push(...secrets);
      },
      serve: async (call) => {
        addMask(addedSecrets(call.env, this.#workdir.env));
        const path = relative(realpathSync(top), call.cwd);
        const directory = path.replace(/(^|\/)\.terragrunt-cache(\/.*)?$/s, "") || ".";
        if (unit.upstream.includes(directory)) return this.#outputs.serve(directory, call);
        if (directory !== own || call.command === "output") return failed(notFound(directory));
        return serve(call);
      },
    });
  }

  #useEnvironment(env: Environment): void {
    for (const name of Object.keys(this.#env)) delete this.#env[name];
    Object.assign(this.#env, env);
  }

  /** Terraform's own failure comes first: Terragrunt may have been told to ignore it. */
  #outcomeOf<T>(command: string, { last }: Attempts<T>, ended: ProcessResult | undefined): T {
    if (this.#workdir.signal.aborted) throw new Cancelled();
    if (last && "error" in last) {
      if (last.error instanceof Error) last.error.message = this.#shown(last.error.message);
      throw last.error;
    }
    const failure = ended && this.#failureOf(ended);
    if (failure) throw failure;
    if (!last) throw this.#notRun(command);
    if (ended) this.#workdir.log(this.#shown(`${ended.stdout}${ended.stderr}`));
    return last.value;
  }

  #failureOf(ended: ProcessResult): UserError | undefined {
    if (this.#workdir.signal.aborted) return new Cancelled();
    if (ended.exitCode === 0) return undefined;
    const said = this.#shown(lastWords(ended));
    const { given, missing } = this.#outputs;
    if (missing.length > 0 && said.includes("dependency.")) return noOutputsYet(missing);
    const empty = [...given].filter(([, outputs]) => Object.keys(outputs).length === 0);
    if (empty.length > 0 && said.includes("detected no outputs")) {
      return noOutputsYet(empty.map(([directory]) => directory));
    }
    // A placeholder is a string, so an object that lacks an attribute is a real fault.
    const isAboutOutputs = said.includes("dependency.") && !said.includes("does not have an attr");
    if (isAboutOutputs && holdsPlaceholder(JSON.stringify([...given.values()])))
      return knownOnlyAfterApply("An output that Terragrunt needs");
    return new UserError(`Terragrunt failed.\n${said}`);
  }

  #notRun(command: string): UserError {
    return new UserError(
      `Terragrunt ended without running \`${command}\`, as an \`exclude\` block or an ignored error makes it. If the unit is not to be run, list \`${this.#workdir.directory}\` under \`exclude\` in tfpr's settings.`,
    );
  }

  /** Until there is a plan, the run's masker does not know the dependencies' secrets. */
  #shown(text: string): string {
    const masker = new Masker();
    masker.add(this.#outputs.sensitive.flatMap((value) => markedSecrets(value)));
    return withOwnPaths(masker.mask(text), this.#places);
  }

  async validate(): Promise<Finding[]> {
    const findings = await this.#terraform.validate();
    return findings.map((finding) => withOwnFile(finding, this.#places));
  }

  async readOtherStates(json: string): Promise<OtherStates> {
    const { sensitive, notes } = await this.#terraform.readOtherStates(json);
    const given = [...this.#outputs.sensitive, ...this.#loginSecrets];
    return { sensitive: [...sensitive, ...given], inputs: secretInputs(this.#env, given), notes };
  }

  workspaces(): Promise<string[]> {
    return this.#terraform.workspaces();
  }

  hasResourcesIn(workspace: string): Promise<boolean> {
    return this.#terraform.hasResourcesIn(workspace);
  }

  showFailedPlan(): Promise<string | undefined> {
    return this.#terraform.showFailedPlan();
  }

  showState(file?: string): Promise<string> {
    return this.#terraform.showState(file);
  }

  readState(): Promise<StateSummary> {
    return this.#terraform.readState();
  }

  storedState(): Promise<string> {
    return this.#terraform.storedState();
  }

  readLock(): Promise<HeldLock | undefined> {
    return this.#terraform.readLock();
  }

  unlock(lockId: string): Promise<void> {
    return this.#terraform.unlock(lockId);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#waiting?.resume(async () => failed("tfpr did not plan the unit."));
    await this.#copy?.driver.close();
  }
}

function noOutputsYet(directories: string[]): UserError {
  const names = plainText(codeList(directories));
  return knownOnlyAfterApply(`${names} has no outputs yet, so what this unit takes from it`);
}

function notFound(directory: string): string {
  return `Terragrunt asks for the outputs of \`${directory}\`, which tfpr did not find among the unit's dependencies, so it cannot order the two. Put that \`dependency\` block in the unit or in a file that it includes.`;
}
