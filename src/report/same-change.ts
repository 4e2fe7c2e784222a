import { groupBy } from "../model/collections.ts";
import type { ResourceChange } from "../model/plan.ts";
import { leavesWithPrior } from "../plan/leaves.ts";

/** A piece of Terraform's text, with the change that it is about. */
export interface Diff {
  /** The same for the same resources in every stack. */
  key: string;
  text: string;
  change?: ResourceChange;
}

const SMALLEST_GROUP = 3;

/** Updates that change the same attributes from and to the same values become one diff. */
export function withSameChangesOnce(diffs: Diff[]): Diff[] {
  // The actions that a change invokes are printed in its diff.
  const groups = groupBy(diffs, (diff) =>
    diff.text.includes("# Actions to be invoked") ? diff : (contentOf(diff.change) ?? diff),
  );
  return [...groups.values()].flatMap((same) => {
    const [first] = same;
    if (!first || same.length < SMALLEST_GROUP) return same;
    const addresses = same.map(({ change }) => `  #   ${change?.address}`).join("\n");
    const heading = `  # These ${same.length} resources get the same change, shown for the first:`;
    return { ...first, key: addresses, text: `${heading}\n${addresses}\n${first.text}` };
  });
}

function contentOf(change: ResourceChange | undefined): string | undefined {
  if (change?.kind !== "update" || change.previousAddress || change.importId) return undefined;
  const leaves = leavesWithPrior(change, false);
  // Of a sensitive value, nobody can say that it is the same.
  if (leaves.length === 0 || leaves.some((leaf) => leaf.sensitive)) return undefined;
  return JSON.stringify(leaves);
}
