import { ancestorsOf } from "../../config/paths.ts";
import { fixedPart, wildcardPattern } from "../../hcl/path-references.ts";
import { groupBy } from "../../model/collections.ts";
import type { Found } from "../../model/found.ts";
import type { Stack } from "../../model/stack.ts";

/** Gives the stacks whose last plan read a file. Unless `isInert`, that of its folder counts too. */
export type FoundFiles = (path: string, isInert: boolean) => Stack[];

export function foundFiles(stacks: Stack[], found: ReadonlyMap<string, Found>): FoundFiles {
  const read = stacks.flatMap((stack) =>
    (found.get(stack.id)?.files ?? []).map((name) => ({ stack, name })),
  );
  const byStart = groupBy(read, ({ name }) => fixedPart(name));
  return (path, isInert) => {
    if (read.length === 0) return [];
    return (isInert ? [path] : [path, ...ancestorsOf(path)])
      .flatMap((start) => byStart.get(start) ?? [])
      .filter(({ name }) => !name.includes("*") || wildcardPattern(name).test(path))
      .map(({ stack }) => stack);
  };
}
