import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { advise } from "../advice/advise.ts";
import { type Subject as CheckSubject, Checks } from "../checks/checks.ts";
import { fixedStart } from "../config/patterns.ts";
import { Terraform } from "../engines/terraform.ts";
import { adviceOnError } from "../engines/terraform-diagnostics.ts";
import type { Masker } from "../masking/masker.ts";
import { environmentSecrets } from "../masking/secret-names.ts";
import { cached } from "../model/collections.ts";
import { messageOf } from "../model/errors.ts";
import { shortHash } from "../model/hash.ts";
import type { Plan } from "../model/plan.ts";
import { plainText } from "../model/prose.ts";
import {
  type Checked,
  type Finding,
  hasFailed,
  type ModuleResult,
  type StackResult,
} from "../model/result.ts";
import type { Mode, StackSettings } from "../model/settings.ts";
import type { ModuleDetails, Stack, StackDetails } from "../model/stack.ts";
import { planIdOf } from "../review/plan-id.ts";
import * as verdicts from "../review/verdicts.ts";
import { Cancelled } from "../system/process.ts";
import { applySavedPlan } from "./apply-step.ts";
import { applyArguments, environmentFor, initArguments, planArguments } from "./arguments.ts";
import { emptyResult, type PipelineContext, type SelectedStack } from "./context.ts";
import { makePlan } from "./plan-step.ts";
import { Providers } from "./providers.ts";
import { Steps } from "./steps.ts";
import { makeWorkingCopy } from "./working-copy.ts";

export interface StackOptions {
  mode: Mode;
  /** Only a plan that may be applied takes the state lock. */
  lock: boolean;
  /** Leaves out fmt, validate, tflint, scanners and policy. */
  planOnly?: boolean;
  /** Asked about a stack whose state was emptied. Without it, no stack is dormant. */
  isDormant?(stack: Stack): Promise<boolean>;
  /** Called with a plan whose checks have passed, while it can still be applied. It may change the result. */
  whenPlanned?(planned: Planned): Promise<void>;
}

interface Subject extends CheckSubject {
  terraform: Terraform;
  steps: Steps;
}

export interface Planned {
  result: StackResult;
  details: StackDetails;
  plan: Plan;
  planId: string;
  apply(): Promise<void>;
}

/** Takes stacks and modules through their steps. A fault ends up in the result, and is never thrown. */
export class Pipeline {
  readonly #context: PipelineContext;
  readonly #checks: Checks;
  readonly #providers: Providers;
  /** Knows the job's secrets, and no stack's. */
  readonly #jobMasker: Masker;
  readonly #details = new Map<Stack, StackDetails>();

  readonly #validations = new Map<string, Promise<Finding[]>>();

  private constructor(context: PipelineContext) {
    this.#context = context;
    this.#checks = new Checks(context);
    this.#providers = new Providers(join(context.tempDirectory, "providers"));
    this.#jobMasker = context.masker.copy();
  }

  static async with<T>(
    context: PipelineContext,
    selected: SelectedStack[],
    use: (pipeline: Pipeline) => Promise<T>,
  ): Promise<T> {
    const pipeline = new Pipeline(context);
    const clean = (): Promise<void> =>
      rm(join(context.tempDirectory, "providers"), { recursive: true, force: true });
    await clean();
    // Stacks share steps, so one's log can echo another's variables.
    await Promise.allSettled(
      selected.map(async (selectedStack) => pipeline.#inspect(selectedStack.stack)),
    );
    return use(pipeline).finally(clean);
  }

  #inspect(stack: Stack): StackDetails {
    const { repository, environment, masker } = this.#context;
    return cached(this.#details, stack, () => {
      const details = repository.inspect(stack, environment);
      details.secrets.push(...environmentSecrets(stack.settings.env));
      masker.add(details.secrets);
      return details;
    });
  }

  async runStack(selectedStack: SelectedStack, options: StackOptions): Promise<StackResult> {
    const result = emptyResult(selectedStack);
    const steps = new Steps(result);
    try {
      await this.#stackSteps(selectedStack.stack, options, result, steps);
    } catch (error) {
      if (error instanceof Cancelled)
        Object.assign(result, { status: "skipped", verdict: verdicts.CANCELLED });
      else result.status = fail(result, steps, error);
    }
    this.#context.output.group(`${selectedStack.stack.id}: ${result.status}`, steps.text);
    return result;
  }

  async #stackSteps(
    stack: Stack,
    options: StackOptions,
    result: StackResult,
    steps: Steps,
  ): Promise<void> {
    const details = this.#inspect(stack);
    if (details.problem) {
      result.notes.push(details.problem);
      return steps.log([plainText(details.problem.text), details.problem.snippet?.code].join("\n"));
    }
    result.notes.push(...details.notes);
    if (!options.planOnly) this.#checks.prepare(stack.directory, stack.settings);
    await this.#inWorkingCopy(stack.id, stack, details, result, steps, async (subject) => {
      if (!options.planOnly) await steps.checkAll(this.#checks.beforeInit(subject));
      await this.#initialised(subject, initArguments(stack), stack.workspace, async () => {
        if (!options.planOnly) {
          if (!(await this.#validate(subject))) return;
          await steps.checkAll(this.#checks.linters(subject));
          await steps.checkAll(this.#checks.scanners(subject));
        }
        const planned = await this.#plan(stack, details, subject, options, result);
        if (planned && result.status !== "failed") await options.whenPlanned?.(planned);
      });
    });
  }

  async #plan(
    stack: Stack,
    details: StackDetails,
    subject: Subject,
    options: StackOptions,
    result: StackResult,
  ): Promise<Planned | undefined> {
    const { terraform, steps } = subject;
    const { mode } = options;
    const planFile = join(terraform.workdir.top, "..", "plan");
    const planJsonPath = await this.#privateFile("plans", stack.id, "plan.json");
    const end = steps.begin("plan");
    const request = {
      mode,
      args: planArguments(stack, mode, options.lock),
      backend: details.backend,
      planFile,
      planJsonPath,
    };
    const isDormant = async (): Promise<boolean> =>
      Boolean(
        options.isDormant &&
          (await terraform.stateWasEmptied()) &&
          (await options.isDormant(stack)),
      );
    const made = await makePlan(terraform, request, this.#context.masker).catch(
      async (error: unknown) => {
        // What a destroyed environment's code looks up is often gone too.
        if (!(await isDormant().catch(() => false))) throw error;
        steps.log(messageOf(error));
      },
    );
    end();
    if (!made) {
      result.state = "dormant";
      if (!hasFailed(result))
        Object.assign(result, { status: "skipped", verdict: verdicts.dormant() });
      return undefined;
    }
    const { plan, text, secrets } = made;
    steps.log(text);

    const masker = this.#jobMasker.copy();
    masker.add([...details.secrets, ...secrets]);
    const planId = planIdOf(stack.id, plan, mode, { masker, volatile: stack.settings.volatile });
    Object.assign(result, { plan, planText: text, planId, planJsonPath });
    if (plan.stateAddresses.size === 0 && plan.counts.create > 0) {
      result.state = (await isDormant()) ? "dormant" : "new";
    }
    if (result.engine && result.state !== "dormant" && mode !== "refresh-only") {
      result.advice = advise({
        plan,
        lifecycles: details.lifecycles,
        engine: result.engine,
        enabled: stack.settings.advice,
      });
    }
    if (!options.planOnly && result.state !== "dormant")
      await steps.checkAll(this.#checks.policies(subject, planJsonPath));

    if (!hasFailed(result)) {
      result.status = plan.hasChanges ? "changes" : "no-changes";
      if (result.state === "dormant")
        Object.assign(result, { status: "skipped", verdict: verdicts.dormant(planId) });
    }
    const rescuePath = join(
      this.#context.tempDirectory,
      "errored",
      folderName(stack.id),
      "errored.tfstate",
    );
    const args = applyArguments(stack, details);
    const apply = (): Promise<void> =>
      applySavedPlan(this.#context, { terraform, steps, plan, planFile, args, rescuePath }, result);
    return { result, details, plan, planId, apply };
  }

  /** For a module that no stack calls. */
  async checkModule(directory: string, settings: StackSettings): Promise<ModuleResult> {
    const result: ModuleResult = { directory, steps: [], findings: [], notes: [] };
    const steps = new Steps(result);
    try {
      const details = this.#context.repository.inspectModule(directory);
      const target = { settings, varFiles: [] };
      await this.#inWorkingCopy(
        `module ${directory}`,
        target,
        details,
        result,
        steps,
        async (subject) => {
          await steps.checkAll(this.#checks.beforeInit(subject));
          await this.#initialised(subject, ["-backend=false"], undefined, async () => {
            if (!details.needsCaller && !(await this.#validate(subject))) return;
            await steps.checkAll(this.#checks.linters(subject));
          });
        },
      );
    } catch (error) {
      fail(result, steps, error);
    }
    this.#context.output.group(
      `module ${directory}: ${hasFailed(result) ? "failed" : "checked"}`,
      steps.text,
    );
    return result;
  }

  async #inWorkingCopy(
    name: string,
    target: Pick<Stack, "settings" | "workspace" | "varFiles">,
    details: ModuleDetails,
    result: Checked,
    steps: Steps,
    use: (subject: Subject) => Promise<void>,
  ): Promise<void> {
    const { workspace, environment, toolbox, signal } = this.#context;
    if (signal.aborted) throw new Cancelled();
    const { settings, varFiles } = target;
    const { path, notes, ...engine } = await toolbox.engine(details, settings);
    result.engine = engine;
    result.notes.push(...notes);

    const top = await this.#privateFile("work", name, "repository");
    try {
      const needed = [
        details.directory,
        ...details.modules,
        ...details.mentionedPaths,
        ...settings.watch.flatMap(fixedStart),
      ];
      await makeWorkingCopy(workspace, top, { needed, roots: this.#context.repository.roots });
      const workdir = {
        top,
        directory: details.directory,
        env: environmentFor(environment, target),
        signal,
        log: steps.log,
      };
      await use({
        details,
        settings,
        varFiles,
        program: path,
        workdir,
        terraform: new Terraform(path, workdir),
        steps,
      });
    } finally {
      // The saved plan and the data directory hold secrets.
      await rm(join(top, ".."), { recursive: true, force: true });
    }
  }

  /** Runs once for a root or a module. Returns whether it passed. */
  #validate({ details, terraform, steps }: Subject): Promise<boolean> {
    const key = `${terraform.program}\n${details.directory}`;
    return steps.check("validate", () =>
      cached(this.#validations, key, () => terraform.validate()),
    );
  }

  #initialised(
    { terraform, details, steps }: Subject,
    args: string[],
    workspace: string | undefined,
    use: () => Promise<void>,
  ): Promise<void> {
    const end = steps.begin("init");
    return this.#providers.withInit(terraform, args, details.providerRequirements, async () => {
      if (workspace) await terraform.selectWorkspace(workspace);
      end();
      await use();
    });
  }

  async #privateFile(kind: string, owner: string, name: string): Promise<string> {
    const directory = join(this.#context.tempDirectory, kind, folderName(owner));
    await mkdir(directory, { recursive: true, mode: 0o700 });
    return join(directory, name);
  }
}

function fail(result: Checked, steps: Steps, error: unknown): "failed" {
  result.error = messageOf(error);
  result.notes.push(...adviceOnError(result.error, result.engine?.name ?? "terraform"));
  steps.log(result.error);
  return "failed";
}

/** Readable, safe in any shell, and the same on every run. */
function folderName(id: string): string {
  return `${id.replace(/[^\w-]+/g, "_").slice(-40)}-${shortHash(id, 8)}`;
}
