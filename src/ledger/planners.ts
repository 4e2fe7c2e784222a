import * as z from "zod";
import { parseJson } from "../model/json.ts";
import { refPart } from "./entry.ts";
import type { Ledger } from "./ledger.ts";

// Who asked for a destroy or a repair. It has a ref of its own: a plan must not disturb an apply.

const MOST_PLANS = 20;
const plansSchema = z.object({
  format: z.literal(1),
  plans: z.array(z.object({ planId: z.string(), by: z.string(), at: z.string() })),
});

type Planned = z.infer<typeof plansSchema>["plans"][number];

const refOf = (stackId: string): string => `refs/tfpr/plans/${refPart(stackId)}`;

/** Newest first. A file that cannot be read vouches for nobody. */
function plansOf(ledger: Ledger, stackId: string): Planned[] {
  return (
    plansSchema.safeParse(parseJson(ledger.stored(refOf(stackId))?.text ?? "")).data?.plans ?? []
  );
}

/** A plan from before the stack's last apply was another request, though its id may be the same. */
export function plannerOf(ledger: Ledger, stackId: string, planIds: string[]): string | undefined {
  const { lastChange, unfinished } = ledger.read(stackId).entry ?? {};
  const since = lastChange && !unfinished ? Date.parse(lastChange.at) : 0;
  return plansOf(ledger, stackId).find(
    ({ planId, at }) => planIds.includes(planId) && Date.parse(at) > since,
  )?.by;
}

export async function recordPlanner(
  ledger: Ledger,
  stackId: string,
  planned: Planned,
): Promise<void> {
  const ref = refOf(stackId);
  const plans = [planned, ...plansOf(ledger, stackId)].slice(0, MOST_PLANS);
  const version = await ledger.write({
    ref,
    parent: ledger.stored(ref)?.version,
    text: `${JSON.stringify({ format: 1, plans }, null, 2)}\n`,
    message: `${planned.planId} planned by ${planned.by}`,
  });
  if (version === undefined) await recordPlanner(ledger, stackId, planned);
}
