import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { cached } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Finding } from "../model/result.ts";
import type { CustomCommand, StackSettings } from "../model/settings.ts";
import type { ModuleDetails } from "../model/stack.ts";
import { runCheck } from "../tools/checks.ts";
import { runPolicy } from "../tools/policy.ts";
import { Cancelled } from "../tools/process.ts";
import { Terraform } from "../tools/terraform.ts";
import { type LintOptions, Tflint } from "../tools/tflint.ts";
import type { PipelineContext } from "./context.ts";
import type { Steps } from "./steps.ts";

/** A stack, or a module that no stack calls, in its working copy. */
export interface Subject {
  details: ModuleDetails;
  settings: StackSettings;
  varFiles: string[];
  terraform: Terraform;
  steps: Steps;
}

/** The steps that judge code. What does not depend on the stack runs once for a root or a module. */
export class Checks {
  readonly #context: PipelineContext;
  readonly #tflint: Tflint;
  readonly #shared = new Map<string, Promise<Finding[]>>();

  constructor(context: PipelineContext) {
    this.#context = context;
    this.#tflint = new Tflint(context.toolbox);
  }

  /** Starts the downloads that later steps will wait for. A failure is theirs to report. */
  prepare(directory: string, { tflint, policy }: StackSettings): void {
    const { toolbox } = this.#context;
    if (tflint !== "off") toolbox.tool("tflint", directory).catch(() => {});
    if (policy.some((entry) => typeof entry === "string")) toolbox.tool("conftest", directory).catch(() => {});
  }

  #once(key: unknown[], find: () => Promise<Finding[]>): Promise<Finding[]> {
    return cached(this.#shared, JSON.stringify(key), find);
  }

  async fmt({ details, varFiles, terraform, steps }: Subject): Promise<void> {
    const { workspace, repository } = this.#context;
    const siblings = repository.stacks.filter((stack) => stack.directory === details.directory);
    const allVarFiles = new Set(siblings.flatMap((stack) => stack.varFiles).filter((file) => file.endsWith(".tfvars")));
    const targets = [details.directory, ...details.modules, ...allVarFiles].filter((path) =>
      existsSync(join(workspace, path)),
    );
    // It writes nothing, so it can run in the checkout, where every environment's files are.
    const inCheckout = new Terraform(terraform.program, { ...terraform.site, top: workspace, directory: "." });
    const isAnothers = ({ file = "" }: Finding): boolean => allVarFiles.has(file) && !varFiles.includes(file);
    await steps.check("fmt", async () => {
      const findings = await this.#once(["fmt", terraform.program, details.directory], () => inCheckout.fmt(targets));
      return findings.filter((finding) => !isAnothers(finding));
    });
  }

  /** Returns whether it passed. */
  validate({ details, terraform, steps }: Subject): Promise<boolean> {
    return steps.check("validate", () =>
      this.#once(["validate", terraform.program, details.directory], () => terraform.validate()),
    );
  }

  async lint({ details, settings, varFiles, terraform: { site }, steps }: Subject): Promise<void> {
    const failsAt = settings.tflint;
    if (failsAt === "off") return;
    const lint = (directory: string, options: Omit<LintOptions, "failsAt">, env?: object): Promise<Finding[]> =>
      this.#once(["tflint", directory, options, failsAt, env], () =>
        this.#tflint.lint({ ...site, directory }, { ...options, failsAt }),
      );
    await judge(steps, "tflint", async () => {
      const findings = [...(await lint(details.directory, { varFiles, isCalled: false }, settings.env))];
      // tflint does not look into the modules that a root calls.
      for (const module of details.modules.filter((path) => existsSync(join(site.top, path))))
        findings.push(...(await lint(module, { varFiles: [], isCalled: true })));
      return findings;
    });
  }

  async scan({ details, settings, terraform, steps }: Subject): Promise<void> {
    for (const check of settings.checks) {
      // A command of the user's own may judge by the stack's variables.
      await judge(steps, nameOf(check), () =>
        this.#once(["check", details.directory, check, typeof check === "string" || settings.env], () =>
          runCheck(check, terraform.site),
        ),
      );
    }
  }

  async policy({ settings, terraform, steps }: Subject, planJsonPath: string): Promise<void> {
    for (const policy of settings.policy) {
      const name = typeof policy === "string" ? `policy ${posix.basename(policy)}` : policy.name;
      await judge(steps, name, () => runPolicy(policy, planJsonPath, terraform.site, this.#context.toolbox));
    }
  }
}

function nameOf(check: string | CustomCommand): string {
  return typeof check === "string" ? check : check.name;
}

/** A program that could not do its work blocks the apply like a finding, and like a finding lets the plan go on. */
async function judge(steps: Steps, name: string, find: () => Promise<Finding[]>): Promise<void> {
  await steps.check(name, () =>
    find().catch((error: unknown): Finding[] => {
      if (!(error instanceof UserError) || error instanceof Cancelled) throw error;
      return [{ source: name, severity: "error", blocking: true, message: error.message }];
    }),
  );
}
