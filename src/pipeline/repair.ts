import type { Repair } from "../engines/engine.ts";
import { UserError } from "../model/errors.ts";
import { shortHash } from "../model/hash.ts";
import type { Plan } from "../model/plan.ts";
import { splitPlanId } from "../review/plan-id.ts";

interface NamedPlan {
  plan: Plan;
  planId: string;
}

/** Gives a plan that replaces or targets something an id that no other request shares. */
export function withRepair({ plan, planId }: NamedPlan, repair: Repair | undefined): NamedPlan {
  const { replace = [], target = [] } = repair ?? {};
  if (replace.length + target.length === 0) return { plan, planId };
  const { stackId, digest } = splitPlanId(planId);
  const hash = shortHash(JSON.stringify([digest, replace.toSorted(), target.toSorted()]));
  return { plan, planId: `${stackId}@${hash}` };
}

/** For an address that names nothing, Terraform only warns, or finds no changes. */
export function requireKnownAddresses(plan: Plan, { replace, target }: Repair): void {
  const renewed = plan.changes.filter(({ kind }) => kind === "replace" || kind === "create");
  const unreplaced = replace.filter((one) => !renewed.some(({ address }) => address === one));
  if (unreplaced.length > 0) {
    throw new UserError(
      `The plan does not replace ${unreplaced.join(", ")}. Give \`replace\` the whole address of a resource instance of this stack, with its key if it has one, as \`state list\` prints it. With \`target\`, it must lie within a target.`,
    );
  }

  const planned = [...plan.changes, ...plan.drift].map(({ address }) => address);
  const known = [...plan.stateAddresses, ...planned];
  const unknown = target.filter((one) => !known.some((address) => liesWithin(address, one)));
  if (unknown.length > 0) {
    throw new UserError(
      `No resource of this stack is at or below ${unknown.join(", ")}. Give \`target\` the address of a managed resource or of a module, as \`state list\` prints it.`,
    );
  }
}

function liesWithin(address: string, target: string): boolean {
  return address === target || address.startsWith(`${target}.`) || address.startsWith(`${target}[`);
}
