import { stackMatcher } from "../config/patterns.ts";
import { cached } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Stack } from "../model/stack.ts";

export interface Order {
  /** The stacks that it depends on, directly or not. */
  upstreamOf(stack: Stack): ReadonlySet<Stack>;
  precedes(earlier: Stack, later: Stack): boolean;
}

/** By its name alone: 2 for production, 1 for staging, 0 for the rest. */
export function ownTier({ environment }: Stack): number {
  if (/^(prod|prd|production)$/i.test(environment)) return 2;
  return /^(stg|stage|staging|preprod)$/i.test(environment) ? 1 : 0;
}

/** `depends-on` decides; otherwise staging waits for the rest, and production for staging. */
export function orderOf(stacks: Stack[]): Order {
  const matches = new Map<string, Stack[]>();
  const upstream = new Map<Stack, Set<Stack>>();
  const visit = (stack: Stack, path: Stack[]): Set<Stack> => {
    if (path.includes(stack)) {
      const cycle = [...path.slice(path.indexOf(stack)), stack].map(({ id }) => id).join(" -> ");
      throw new UserError(
        `\`depends-on\` has a cycle: ${cycle}. Remove one of these dependencies.`,
      );
    }
    return cached(upstream, stack, () => {
      const direct = stack.settings.dependsOn
        .flatMap((pattern) =>
          cached(matches, pattern, () => stacks.filter(stackMatcher([pattern]))),
        )
        .filter((other) => other !== stack);
      return new Set(direct.flatMap((other) => [other, ...visit(other, [...path, stack])]));
    });
  };

  // What an early stack depends on is early too, whatever its name, so that the two rules never contradict.
  const tiers = new Map(stacks.map((stack) => [stack, ownTier(stack)]));
  const tierOf = (stack: Stack): number => tiers.get(stack) ?? 0;
  for (const stack of stacks) {
    for (const other of visit(stack, [])) tiers.set(other, Math.min(tierOf(other), ownTier(stack)));
  }
  return {
    upstreamOf: (stack) => upstream.get(stack) ?? new Set(),
    precedes: (earlier, later) =>
      tierOf(earlier) < tierOf(later) || Boolean(upstream.get(later)?.has(earlier)),
  };
}
