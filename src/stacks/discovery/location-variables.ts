import { UNKNOWN, type Value } from "../../hcl/evaluate.ts";
import { unique } from "../../model/collections.ts";
import type { Stack } from "../../model/stack.ts";
import { Configurations } from "../configuration.ts";
import type { UnitEnvironment } from "../terragrunt/config-file.ts";
import { Unit } from "../terragrunt/unit.ts";
import { locatingKeys } from "./backends.ts";
import type { Code } from "./find-stacks.ts";
import { StateLocation } from "./state-location.ts";

// Which environment variables decide where a state is. Each is found by taking it away.

type Reading = Pick<Code, "sources" | "configurations">;

/** The variables that a unit reads with `get_env` to locate its state, whether set or not. */
export function unitLocationVariables(
  stack: Stack,
  { sources, configurations }: Reading,
): string[] {
  const { unit } = configurations.of(stack);
  if (!unit) return [];
  const environment = { ...configurations.environment, ...stack.settings.env };
  const locationWith = (variables: UnitEnvironment): string =>
    JSON.stringify(locationOf(new Unit(sources, stack.directory, variables)));
  const read = unit.configFiles
    .flatMap((path) => [...sources.read(path).text.matchAll(/\bget_env\(\s*"([^"$]+)"/g)])
    .map(([, name = ""]) => name);
  return unique(read).filter(
    (name) =>
      locationWith({ [name]: name, ...environment }) !==
      locationWith({ ...environment, [name]: UNKNOWN }),
  );
}

function locationOf(unit: Unit): Array<Value | undefined> {
  const { type = "", config = {} } = unit.backend ?? {};
  return [type, ...locatingKeys(type).map((key) => config[key])];
}

/** The job's variables without which the stack would have another state. */
export function jobLocationVariables(stack: Stack, { sources, configurations }: Reading): string[] {
  const { environment } = configurations;
  const identityWithout = (left?: string): string => {
    const rest = Object.fromEntries(Object.entries(environment).filter(([name]) => name !== left));
    return new StateLocation(stack, sources, new Configurations(sources, rest)).identity;
  };
  const identity = identityWithout();
  return Object.keys(environment).filter((name) => identityWithout(name) !== identity);
}
