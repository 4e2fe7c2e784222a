import type { Masker } from "../masking/masker.ts";
import type { Supplied } from "../masking/spans.ts";
import { unique } from "../model/collections.ts";
import type { Plan, Secret } from "../model/plan.ts";
import { replacedSecrets } from "../plan/replaced-secrets.ts";
import { type SecretInput, secretsByCode } from "./masking-inputs.ts";
import type { Code } from "./masking-literals.ts";

/**
 * A secret that reaches a stack unmarked, from the job or from another stack, is known only by its
 * present value. After a rotation the state still has the old one, and the plan would show it.
 */
export function oldSecretsOf(
  plan: Plan,
  code: Code,
  jobMasker: Masker,
  secrets: Secret[],
): Array<Secret | Supplied> {
  const masker = jobMasker.copy();
  // What an attribute marks has its old value marked too.
  masker.add(secrets.filter((secret) => typeof secret === "string" || !secret.attribute));
  return [
    ...replacedSecrets(plan, masker),
    ...secretsByCode(plan, code, secretInputs(jobMasker, secrets)),
  ];
}

/** Whether the plan deletes what the base's code may have filled from such a secret. */
export function mayDeleteOldSecrets(plan: Plan, jobMasker: Masker, secrets: Secret[]): boolean {
  const losesValues = plan.changes.some(({ before }) => before !== null);
  return losesValues && secretInputs(jobMasker, secrets).length > 0;
}

function secretInputs(jobMasker: Masker, secrets: Secret[]): SecretInput[] {
  const attributes = secrets.map((secret) => (typeof secret === "string" ? "" : secret.attribute));
  const fromUnits = unique(attributes.flatMap((one) => one?.match(/^var\.(.+)/)?.[1] ?? []));
  const fromJob = jobMasker.variables().flatMap(({ name, isSupplied }) => {
    const variable = name.match(/^TF_VAR_(.+)/)?.[1];
    return variable ? [{ variable, suppliedBy: isSupplied ? name : undefined }] : [];
  });
  return [...fromUnits.map((variable) => ({ variable })), ...fromJob];
}
