import type { Json, Plan } from "../model/plan.ts";
import { childOf } from "./leaves.ts";

/** The address as the code has it, without instance keys. */
export function configAddress(address: string): string {
  return address.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, "");
}

/** Every address that a report on the plan may name. */
export function addressesOf(plan: Plan): string[] {
  return [
    ...plan.stateAddresses,
    ...[...plan.changes, ...plan.drift].flatMap(({ address, previousAddress }) => [
      address,
      previousAddress ?? "",
    ]),
    ...plan.invocations.map(({ address }) => address),
  ];
}

/** The names that providers give to attributes and blocks, and those of the outputs. */
export function attributeNames(plan: Plan): Set<string> {
  const names = new Set(plan.outputs.map(({ name }) => name));
  // The keys of a map are data. Only a resource, or a block in a list, has names for keys.
  const visit = (block: Json | undefined, marks: Json | undefined, hasBlocks: boolean): void => {
    if (!block || typeof block !== "object" || Array.isArray(block) || marks === true) return;
    for (const [name, value] of Object.entries(block)) {
      names.add(name);
      const inner = childOf(marks, name);
      if (!hasBlocks || !Array.isArray(value) || inner === true) continue;
      for (const [index, item] of value.entries()) visit(item, childOf(inner, index), true);
    }
  };
  for (const change of [...plan.changes, ...plan.drift]) {
    const hasBlocks = change.type !== "terraform_data";
    visit(change.before, change.beforeSensitive, hasBlocks);
    visit(change.after, change.afterSensitive, hasBlocks);
    visit(change.afterUnknown, change.afterSensitive, false);
  }
  return names;
}
