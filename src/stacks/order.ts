import { stackMatcher } from "../config/patterns.ts";
import { cached } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Stack, StackName } from "../model/stack.ts";

export interface Order {
  /** The stacks that it depends on, directly or not. */
  upstreamOf(stack: Stack): ReadonlySet<Stack>;
}

const TIERS = [
  /^(dev|develop|development|test|qa|sandbox)$/,
  /^(stg|stage|staging|preprod|preprd|preproduction)$/,
  /^(prod|prd|production)$/,
];

/** By its name alone: 2 for production, 1 for staging, 0 for the rest. */
export function ownTier({ id, environment }: StackName): number {
  // `prod-tools:dev` is the dev environment of something.
  const namesEnvironment =
    id.endsWith(`:${environment}`) || TIERS.some((words) => words.test(environment.toLowerCase()));
  const ofEnvironment = tierIn(environment);
  if (namesEnvironment && ofEnvironment !== undefined) return ofEnvironment;
  return Math.max(tierIn(id) ?? 0, ofEnvironment ?? 0);
}

function tierIn(name: string): number | undefined {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase()
    // `non-prod` and `pre-prod` are one word.
    .replace(/(?<![a-z])(non|not|no|pre)[-_. ](?=prod|prd)/g, "$1")
    .split(/[^a-z]+/);
  const tier = TIERS.findLastIndex((pattern) => words.some((word) => pattern.test(word)));
  return tier === -1 ? undefined : tier;
}

/** Follows `depends-on`. A cycle is an error. */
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

  for (const stack of stacks) visit(stack, []);
  return { upstreamOf: (stack) => upstream.get(stack) ?? new Set() };
}
