import { shortHash } from "../model/hash.ts";
import type { Plan } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import type { RecordOptions } from "./effects.ts";
import { eachReviewedChange, type ReviewedChange } from "./reviewed.ts";

/** Changes when an id comes to stand for other plans, so that no earlier id is taken for one. */
const FORMAT = 2;

/** `<stack id>@<hash>`. The masker must know no other stack, or the id would depend on them. */
export function planIdOf(
  stackId: string,
  plan: Plan,
  mode: Mode,
  recordOptions: RecordOptions,
): string {
  return `${stackId}@${digestOf(stackId, mode, eachReviewedChange(plan, mode, recordOptions))}`;
}

export function digestOf(stackId: string, mode: Mode, changes: Iterable<ReviewedChange>): string {
  return shortHash(jsonInPieces([FORMAT, stackId, mode], changes));
}

/** The JSON of `[...start, [...items]]`, which is never held whole. */
function* jsonInPieces(start: unknown[], items: Iterable<unknown>): Generator<string> {
  yield `${JSON.stringify(start).slice(0, -1)},[`;
  let comma = "";
  for (const item of items) {
    yield comma + JSON.stringify(item);
    comma = ",";
  }
  yield "]]";
}

export function splitPlanId(planId: string): { stackId: string; digest: string } {
  const at = planId.lastIndexOf("@");
  return { stackId: planId.slice(0, at), digest: planId.slice(at + 1) };
}
