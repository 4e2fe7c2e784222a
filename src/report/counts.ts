import type { Counts } from "../model/plan.ts";

/** Such as `1 create, 2 update`. Empty when no resource changes. */
export function countsText(counts: Counts): string {
  return Object.entries(counts)
    .filter(([, number]) => number > 0)
    .map(([kind, number]) => `${number} ${kind}`)
    .join(", ");
}
