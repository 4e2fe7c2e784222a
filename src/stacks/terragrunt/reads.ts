import { groupBy } from "../../model/collections.ts";
import { prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import type { Configurations } from "../configuration.ts";
import type { Read, ReadFinder } from "../readers/read.ts";

/** Finds what a unit's `dependency` and `dependencies` blocks name. */
export function dependencyFinder(stacks: Stack[], configurations: Configurations): ReadFinder {
  let byDirectory: Map<string, Stack[]> | undefined;
  return (stack) => {
    const dependencies = stack.isUnit ? configurations.of(stack).unit?.dependencies : undefined;
    return (dependencies ?? [])
      .filter(({ isEnabled }) => isEnabled)
      .flatMap(({ address, directory, readsOutputs }): Read[] => {
        if (directory === undefined)
          return [{ address, whyUnmatched: prose`its path cannot be worked out` }];
        byDirectory ??= groupBy(stacks, (one) => one.directory);
        const named = byDirectory.get(directory);
        if (!named) return [{ address, whyUnmatched: prose`${directory} is no stack` }];
        return named.map((upstream) => ({ address, upstream, onlyOrders: readsOutputs === false }));
      });
  };
}
