import type { MarkedText } from "../model/plan.ts";
import type { Environment } from "../model/settings.ts";

/** Before the name of a variable of the job, where an attribute could stand. */
export const VARIABLE = "env:";

const SECRET_NAME =
  /token|secret|passw(or)?d|passphrase|credentials|(private|api|access|encryption|customer|account)_?key|conn(ection)?_str|(^|_)(pat|pass|auth)$/i;
/** These say where a secret is, or what it is like. */
const ABOUT_A_SECRET =
  /_(file|path|dir|url|uri|endpoint|name|arn|prefix|suffix|type|version)s?$|application_credentials$/i;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
}

export function environmentSecrets(environment: Environment): MarkedText[] {
  return Object.entries(environment).flatMap(([name, value]) =>
    value && isSecretName(name) ? [{ value, attribute: VARIABLE + name }] : [],
  );
}
