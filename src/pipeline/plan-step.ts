import type { Driver, PlanFile, PlanOptions } from "../engines/engine.ts";
import type { Masker } from "../masking/masker.ts";
import type { Plan, Secret } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import { parsePlan } from "../plan/parse.ts";
import { stateSecrets } from "../plan/secrets.ts";

export interface MadePlan {
  file: PlanFile;
  json: string;
  plan: Plan;
  secrets: Secret[];
}

/** Plans, and teaches the masker the plan's secrets before any text is handed on, an error's too. */
export async function makePlan(
  driver: Driver,
  options: PlanOptions,
  masker: Masker,
): Promise<MadePlan> {
  const file = await driver.plan(options).catch(async (error: unknown) => {
    // The error is worth more than whatever goes wrong here. A state that cannot be read was not
    // echoed either.
    masker.add(await secretsAfterFailure(driver, options.mode).catch(() => []));
    throw error;
  });
  const json = await file.showJson();
  const { plan, secrets } = parsePlan(json, options.mode);
  masker.add(secrets);
  return { file, json, plan, secrets };
}

/** Most failed plans leave a partial one, which also knows the data sources that were read. */
async function secretsAfterFailure(driver: Driver, mode: Mode): Promise<Secret[]> {
  const partial = await driver.showFailedPlan();
  return partial ? parsePlan(partial, mode).secrets : stateSecrets(await driver.showState());
}
