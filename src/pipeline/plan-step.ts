import type { Driver, PlanFile, PlanOptions } from "../engines/engine.ts";
import type { Masker } from "../masking/masker.ts";
import type { Plan, Secret } from "../model/plan.ts";
import type { Note } from "../model/prose.ts";
import type { Mode } from "../model/settings.ts";
import { parsePlan } from "../plan/parse.ts";
import { markedSecrets, stateSecrets } from "../plan/secrets.ts";

export interface MadePlan {
  file: PlanFile;
  json: string;
  plan: Plan;
  /** Those of the other states that it reads too. */
  secrets: Secret[];
  notes: Note[];
}

/** Plans. The masker learns the plan's secrets before any text is handed on, an error's too. */
export async function makePlan(
  driver: Driver,
  options: PlanOptions,
  masker: Masker,
): Promise<MadePlan> {
  const file = await driver.plan(options).catch(async (error: unknown) => {
    // The error is worth more than whatever goes wrong here. A state that cannot be read was not
    // echoed either.
    await learnAfterFailure(driver, options.mode, masker).catch(() => {});
    throw error;
  });
  const json = await file.showJson();
  const { plan, secrets } = parsePlan(json, options.mode);
  masker.add(secrets);
  const others = await learnFromOtherStates(driver, json, masker);
  return { file, json, plan, secrets: [...secrets, ...others.secrets], notes: others.notes };
}

/** Most failed plans leave a partial one, which also knows the data sources that were read. */
async function learnAfterFailure(driver: Driver, mode: Mode, masker: Masker): Promise<void> {
  const partial = await driver.showFailedPlan();
  if (!partial) return void (await learnFromState(driver, masker));
  masker.add(parsePlan(partial, mode).secrets);
  await learnFromOtherStates(driver, partial, masker);
}

/** Teaches the masker the secrets of a state file, or with none of the current state. Returns its JSON. */
export async function learnFromState(
  driver: Driver,
  masker: Masker,
  file?: string,
): Promise<string> {
  const json = await driver.showState(file);
  masker.add(stateSecrets(json));
  await learnFromOtherStates(driver, json, masker);
  return json;
}

async function learnFromOtherStates(
  driver: Driver,
  json: string,
  masker: Masker,
): Promise<Pick<MadePlan, "secrets" | "notes">> {
  const { sensitive, inputs = [], notes } = await driver.readOtherStates(json);
  const secrets = [...sensitive.flatMap((value) => markedSecrets(value)), ...inputs];
  masker.add(secrets);
  return { secrets, notes };
}
