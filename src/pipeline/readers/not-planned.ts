import { unique } from "../../model/collections.ts";
import { type Prose, prose } from "../../model/prose.ts";
import type { StackResult } from "../../model/result.ts";
import type { Stack } from "../../model/stack.ts";
import { faultsOf } from "./faults.ts";

/** The verdict of a reader that cannot be planned before the merge. It gets no record. */
export const NOT_PLANNED = "not-planned";

/** How a reader goes on that nobody has reviewed. */
export function afterTheMerge({ settings }: Stack): Prose {
  if (settings.apply === "never")
    return prose`With \`apply: never\`, the merge does not plan such a reader either.`;
  const planned = prose`Once the outputs are applied, tfpr plans such a reader on them`;
  if (settings.apply === "always") return prose`${planned} and applies it.`;
  return prose`${planned}. If that plan changes anything, it needs \`approve\`.`;
}

/** A failed run as one that fails nothing, and says why it has no plan. */
export function notPlanned(stack: Stack, failed: StackResult, why: Prose): StackResult {
  const headlines = unique(faultsOf(failed).map(({ headline }) => headline));
  return {
    stack: failed.stack,
    takenBecause: failed.takenBecause,
    engine: failed.engine,
    status: "skipped",
    steps: failed.steps.filter(({ passed }) => passed),
    findings: failed.findings.filter(({ blocking }) => !blocking),
    notes: failed.notes,
    advice: [],
    verdict: {
      code: NOT_PLANNED,
      reason: prose`It cannot be planned beforehand: ${why}.`,
      differences: headlines.map((line) => prose`${line}`),
      wayOut: afterTheMerge(stack),
    },
  };
}
