import { existsSync } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import type { Terraform } from "../engines/terraform.ts";
import type { Masker } from "../masking/masker.ts";
import { messageOf, UserError } from "../model/errors.ts";
import type { Plan } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { parsePlan } from "../plan/parse.ts";
import { stateSecrets } from "../plan/secrets.ts";

export interface PlanRequest {
  mode: Mode;
  args: string[];
  backend: string;
  planFile: string;
  planJsonPath: string;
}

const REMOTE_BACKENDS = new Set(["cloud", "remote"]);
const REMOTE_REFUSAL = /currently not supported|not allowed for workspaces with a VCS connection/;

/** Plans, and teaches the masker the plan's secrets before any of its text is handed on, an error's too. */
export async function makePlan(
  terraform: Terraform,
  request: PlanRequest,
  masker: Masker,
): Promise<{ plan: Plan; text: string; secrets: string[] }> {
  const { mode, args, planFile, planJsonPath } = request;
  const mayRunRemotely = REMOTE_BACKENDS.has(request.backend);
  const text = await terraform.plan(planFile, args).catch(async (error: unknown) => {
    if (mayRunRemotely && REMOTE_REFUSAL.test(messageOf(error))) throw remoteExecution();
    // The error is worth more than whatever goes wrong here. A state that cannot be read was not echoed either.
    masker.add(await secretsAfterFailure(terraform, request).catch(() => []));
    throw error;
  });
  if (mayRunRemotely && !(await isZip(planFile))) throw remoteExecution();

  const json = await terraform.showJson(planFile);
  const { plan, secrets } = parsePlan(json, mode);
  masker.add(secrets);
  await writeFile(planJsonPath, json, { mode: 0o600 });
  return { plan, text, secrets };
}

/** Most failed plans leave a partial one, which also knows the data sources that were read. */
async function secretsAfterFailure(
  terraform: Terraform,
  { mode, planFile }: PlanRequest,
): Promise<string[]> {
  const partial = existsSync(planFile)
    ? await terraform.showJson(planFile).catch(() => undefined)
    : undefined;
  return partial ? parsePlan(partial, mode).secrets : stateSecrets(await terraform.showJson());
}

/** A real plan is a zip file. After a remote run, the file only points at that run. */
async function isZip(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2)).finally(() => file.close());
  return buffer.toString() === "PK";
}

function remoteExecution(): UserError {
  return new UserError(
    "This workspace runs Terraform remotely, so there is no plan here that tfpr could check and apply. Set the workspace's execution mode to Local, or put the stack under `exclude`.",
  );
}
