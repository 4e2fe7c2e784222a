import type { Initialised } from "../engines/engine.ts";
import { type Note, prose } from "../model/prose.ts";
import type { Stack, StackDetails } from "../model/stack.ts";
import type { Repository } from "../stacks/repository.ts";

/** Set when Terragrunt names a dependency that tfpr's own reading has not put first. */
export function unorderedDependency(
  stack: Stack,
  details: StackDetails,
  { unit }: Initialised,
  { order, allStacks }: Pick<Repository, "order" | "allStacks">,
): Note | undefined {
  if (!unit) return undefined;
  const sure = details.unit?.dependencies.filter((one) => one.isEnabled && !one.isGuess) ?? [];
  const ordered = new Set([stack, ...sure, ...order.upstreamOf(stack)].map((one) => one.directory));
  const missed = allStacks.find(
    ({ directory }) =>
      !ordered.has(directory) && unit.dependencies.some((one) => one.directory === directory),
  );
  if (!missed) return undefined;
  const text = prose`Terragrunt says that ${stack.id} depends on ${missed.id}. tfpr could not tell that from the files, so it cannot put the two in order. Add ${missed.id} to \`depends-on\` of ${stack.id} in the settings, or write the path without \`run_cmd\` or a loop.`;
  return { level: "warning", text };
}
