import * as z from "zod";
import { MASK } from "../masking/masker.ts";
import type { Plan } from "../model/plan.ts";
import type { RecordOptions } from "../review/effects.ts";
import { digestOf } from "../review/plan-id.ts";
import type { PlanRecord, StackRecord } from "../review/record.ts";
import { recordSchema } from "../review/record-schema.ts";
import {
  type ReviewedChange,
  type ReviewedLeaf,
  reviewedChanges,
  valuesOnly,
} from "../review/reviewed.ts";
import { HIDDEN, SHOWN, type Side } from "../review/sides.ts";
import { isFormat1Digest, maskersOfThen } from "./record-1-form.ts";

const format1Change = z.object({
  address: z.string(),
  action: z.string(),
  deposed: z.string().optional(),
  from: z.string().optional(),
  import: z.string().optional(),
  tainted: z.literal(true).optional(),
  leaves: z.array(z.union([z.tuple([z.string(), z.string(), z.string()]), z.tuple([z.string()])])),
});
const format1Stack = z.object({
  id: z.string(),
  passed: z.boolean(),
  digest: z.string().optional(),
  changes: z.array(format1Change).optional(),
});
const format1Record = z.object({
  head: z.string(),
  base: z.string(),
  stacks: z.array(format1Stack),
});
type Format1Change = z.infer<typeof format1Change>;

/** Unset for a format that no earlier release wrote. Throws when the JSON is not of that format. */
export function upgradeRecord(format: number, json: unknown): PlanRecord | undefined {
  if (format === 2) {
    // It is format 3 with fewer fields.
    const record = recordSchema.parse(json);
    return { ...record, stacks: record.stacks.map(stackOfFormat2) };
  }
  if (format !== 1) return undefined;
  const record = format1Record.parse(json);
  return { ...record, stacks: record.stacks.map(stackOfFormat1) };
}

function stackOfFormat2(stack: StackRecord): StackRecord {
  const isOfPlan = (plan: Plan, options: RecordOptions): boolean =>
    maskersOfThen(plan, options.masker).some((masker) => {
      const changes = reviewedChanges(plan, "normal", { ...options, masker }).map(valuesOnly);
      return stack.digest === digestOf(stack.id, "normal", changes);
    });
  return { ...stack, changes: stack.changes?.map(withAnyDrift), isOfPlan };
}

/** Before format 3, a masked value stood for any, also for one that was set by hand. */
function withAnyDrift(change: ReviewedChange): ReviewedChange {
  return { ...change, drifted: [""] };
}

function stackOfFormat1({ changes, ...stack }: z.infer<typeof format1Stack>): StackRecord {
  const { id, digest = "" } = stack;
  return {
    ...stack,
    changes: changes?.flatMap((change) => changesOfFormat1(change, changes)).map(withAnyDrift),
    isOfPlan: (plan, options) => isFormat1Digest(digest, id, plan, options),
  };
}

function changesOfFormat1(old: Format1Change, all: Format1Change[]): ReviewedChange[] {
  const change = { ...old, leaves: old.leaves.map(leafOfFormat1) };
  if (change.action === "output")
    return possibleEvents(change.leaves).map((event) => ({ ...change, event }));
  if (change.action !== "invoke") return [change];
  // An action was listed as often as it is invoked.
  const same = all.filter(({ address, from }) => address === old.address && from === old.from);
  return [{ ...change, times: same.length }];
}

/** Format 1 does not say whether an output is added, changed or removed. */
function possibleEvents(leaves: ReviewedLeaf[]): string[] {
  const mayBeAbsent = (side: Side): boolean => side === "" || side === HIDDEN;
  const events = ["update"];
  if (leaves.every(([, before]) => mayBeAbsent(before))) events.push("create");
  if (leaves.every(([, , after]) => mayBeAbsent(after))) events.push("delete");
  return events;
}

/** A path alone stood for any values, and a value had its secrets masked before it was hashed. */
function leafOfFormat1([
  path,
  before = HIDDEN,
  after = HIDDEN,
]: Format1Change["leaves"][number]): ReviewedLeaf {
  const sideOf = (side: string): Side =>
    side.startsWith("#") || side.includes(MASK) ? SHOWN + side : side;
  return [path, sideOf(before), sideOf(after)];
}
