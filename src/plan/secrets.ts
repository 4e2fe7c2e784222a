import { scalarsIn } from "../model/json.ts";
import type { Json } from "../model/plan.ts";
import type { ConfigModule, RawChange, RawPlan, StateModule, StateValues } from "./format.ts";
import { childOf } from "./leaves.ts";

function collectMarked(value: Json | undefined, marks: Json | undefined, found: Set<string>): void {
  if (marks === true) for (const scalar of scalarsIn(value)) found.add(scalar);
  if (!marks || typeof marks !== "object" || !value) return;
  for (const key in marks) collectMarked(childOf(value, key), childOf(marks, key), found);
}

function collectState(values: StateValues | undefined, found: Set<string>): void {
  const visit = (module: StateModule): void => {
    for (const resource of module.resources ?? [])
      collectMarked(resource.values, resource.sensitive_values, found);
    module.child_modules?.forEach(visit);
  };
  visit(values?.root_module ?? {});
  for (const output of Object.values(values?.outputs ?? {}))
    collectMarked(output.value, output.sensitive, found);
}

/** From `show -json` of a state. */
export function stateSecrets(json: string): string[] {
  const found = new Set<string>();
  collectState(JSON.parse(json).values, found);
  return [...found];
}

export function planSecrets(plan: RawPlan): string[] {
  const found = new Set<string>();
  // A value that becomes sensitive is marked on one side only.
  const collectChange = ({ before, after, before_sensitive, after_sensitive }: RawChange): void => {
    for (const marks of [before_sensitive, after_sensitive]) {
      collectMarked(before, marks, found);
      collectMarked(after, marks, found);
    }
  };
  const collectVariables = (
    module: ConfigModule | undefined,
    given: (name: string) => Json | undefined,
  ): void => {
    for (const [name, variable] of Object.entries(module?.variables ?? {}))
      collectMarked([variable.default ?? null, given(name) ?? null], variable.sensitive, found);
    for (const call of Object.values(module?.module_calls ?? {}))
      collectVariables(call.module, (name) => call.expressions?.[name]?.constant_value);
  };
  for (const { change } of [...(plan.resource_changes ?? []), ...(plan.resource_drift ?? [])])
    collectChange(change);
  Object.values(plan.output_changes ?? {}).forEach(collectChange);
  for (const action of plan.action_invocations ?? [])
    collectMarked(action.config_values, action.config_sensitive, found);
  collectVariables(plan.configuration?.root_module, (name) => plan.variables?.[name]?.value);
  collectState(plan.prior_state?.values, found);
  return [...found];
}
