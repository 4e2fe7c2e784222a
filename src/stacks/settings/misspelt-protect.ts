import { blocksOf } from "../../hcl/hcl.ts";
import { type Prose, prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import { addressMatcher } from "../../review/address-patterns.ts";
import { lifecyclesOf } from "../details.ts";
import type { Code } from "../discovery/find-stacks.ts";

/**
 * For an entry of `protect` that matches nothing in the stack's code, and nearly matches something
 * unprotected. An entry may be there for other stacks, so matching nothing is no mistake.
 */
export function misspeltProtect(
  stack: Stack,
  { sources, configurations }: Pick<Code, "sources" | "configurations">,
): Prose | undefined {
  const { protect } = stack.settings;
  if (protect.length === 0) return undefined;
  const { root, directories } = configurations.of(stack);
  const bodies = directories.flatMap((one) => sources.bodiesIn(one));
  const modules = blocksOf(bodies, "module").map(({ labels }) => `module.${labels[0]}`);
  const addresses = [...lifecyclesOf(sources, root).keys(), ...modules];
  const isProtected = addressMatcher(protect);
  const unprotected = addresses.filter((address) => !isProtected(address));

  const meantBy = (entry: string): string | undefined => {
    const [first] = entry.split(/[.[]/);
    if (modules.includes(`module.${first}`) && !isProtected(`module.${entry}`))
      return `module.${entry}`;
    const inAnyCase = addressMatcher([entry.toLowerCase()]);
    return unprotected.find((one) => inAnyCase(one.toLowerCase()) || one.endsWith(`.${entry}`));
  };
  for (const entry of protect) {
    // The code shows no instance's key.
    const withoutKeys = entry.replace(/\[.*?\]/g, "");
    const meant = addresses.some(addressMatcher([withoutKeys])) ? undefined : meantBy(entry);
    if (meant)
      return prose`${entry} in \`protect\` matches nothing in ${stack.id}. Did you mean ${meant}? Correct it. If it is for other stacks, move it to an override for those.`;
  }
  return undefined;
}
