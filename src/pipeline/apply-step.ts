import { existsSync } from "node:fs";
import { chmod, mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Terraform } from "../engines/terraform.ts";
import { type ApplyRun, applyPlan } from "../engines/terraform-apply.ts";
import { UserError } from "../model/errors.ts";
import type { Plan, ResourceChange } from "../model/plan.ts";
import { type Note, prose } from "../model/prose.ts";
import type { Applied, StackResult } from "../model/result.ts";
import { stateSecrets } from "../plan/secrets.ts";
import type { PipelineContext } from "./context.ts";
import type { Steps } from "./steps.ts";

export interface ApplyRequest {
  terraform: Terraform;
  steps: Steps;
  plan: Plan;
  planFile: string;
  args: string[];
  /** Where state that the backend refused is kept. */
  rescuePath: string;
}

const WITHHELD =
  "Terraform's messages are withheld: the new state could not be read, so the secrets in it could not be masked.";

/** Applies the saved plan, and notes in the result what was done. A failure is thrown. */
export async function applySavedPlan(
  context: PipelineContext,
  request: ApplyRequest,
  result: StackResult,
): Promise<void> {
  const { terraform, steps, plan, planFile, args, rescuePath } = request;
  const end = steps.begin("apply");
  const run = await applyPlan(terraform, {
    planFile,
    args,
    runningDirectory: join(context.tempDirectory, "running"),
    onProgress: (line) => plan.hasChanges && context.output.info(`[${result.stack.id}] ${line}`),
  });
  end(run.succeeded);

  const rescued = await rescueState(terraform, rescuePath);
  if (rescued) result.notes.push(howToSave(rescuePath, result.engine?.name ?? "terraform"));
  const hasText = run.errors.length + run.chatter.length > 0;
  const isMaskable =
    !hasText || (await learnSecrets(context, terraform, rescued ? rescuePath : undefined));
  const chatter = isMaskable ? run.chatter : [WITHHELD];
  steps.log(chatter.join("\n"));
  if (plan.hasChanges || !run.succeeded) {
    result.applied = {
      ...doneAndLeft(plan, run),
      output: [...run.progress, ...chatter].join("\n"),
    };
  }
  if (run.succeeded) return;
  if (context.signal.aborted)
    throw new UserError(
      "The run was cancelled in mid-apply. Terraform was asked to stop, and has done so. ",
    );
  throw new UserError(
    isMaskable
      ? (run.errors.length > 0 ? run.errors : run.chatter).join("\n\n") || "Terraform was killed."
      : WITHHELD,
  );
}

async function learnSecrets(
  { masker }: PipelineContext,
  terraform: Terraform,
  stateFile?: string,
): Promise<boolean> {
  try {
    masker.add(stateSecrets(await terraform.showJson(stateFile)));
    return true;
  } catch {
    return false;
  }
}

async function rescueState(terraform: Terraform, rescuePath: string): Promise<boolean> {
  const errored = join(terraform.cwd, "errored.tfstate");
  if (!existsSync(errored)) return false;
  await mkdir(dirname(rescuePath), { recursive: true });
  await rename(errored, rescuePath);
  await chmod(rescuePath, 0o600);
  return true;
}

function howToSave(rescuePath: string, engine: string): Note {
  return {
    level: "warning",
    text: prose`The backend did not take the new state, so **do not apply again before it is saved**. It holds secrets, and is kept at ${rescuePath} until the job ends: a later step with \`if: failure()\` can copy it to a private place. Then, in the stack's initialised directory:`,
    snippet: { language: "sh", code: `${engine} state push errored.tfstate` },
  };
}

function doneAndLeft(plan: Plan, { succeeded, finished }: ApplyRun): Omit<Applied, "output"> {
  const operations = new Set(finished.map(({ address, action }) => `${action} ${address}`));
  // Terraform reports no operation for a move, an import or a forget: they are done once the apply has begun.
  const isDone = ({ address, actions }: ResourceChange): boolean =>
    succeeded ||
    (finished.length > 0 &&
      actions.every(
        (action) => ["no-op", "forget"].includes(action) || operations.has(`${action} ${address}`),
      ));
  const addresses = (done: boolean): string[] =>
    plan.changes.filter((change) => isDone(change) === done).map((change) => change.address);
  const destroyed = finished
    .filter(({ action }) => action === "delete")
    .map(({ address }) => address);
  return { done: addresses(true), left: addresses(false), destroyed };
}
