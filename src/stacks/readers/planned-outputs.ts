import type { Json } from "../../model/plan.ts";
import { isMarked } from "../../plan/leaves.ts";
import { readRawPlan } from "../../plan/parse.ts";

/** An output as a plan will leave it. */
export interface PlannedOutput {
  /** Each part that is unknown is null, or left out of its object. */
  value: Json;
  /** As a state file has it, such as `["set", "string"]`. */
  type: Json;
  /** False, true, or a tree with `true` at each unknown part. */
  unknown: Json;
  sensitive: boolean;
}

/** All outputs of a stack after its plan, unchanged ones too, by name. */
export type PlannedOutputs = ReadonlyMap<string, PlannedOutput>;

/** Unknown while planning, and of any type. */
const UNKNOWN_VALUE = "jsondecode(timestamp())";

/** From `show -json` of a plan. */
export function plannedOutputsOf(json: string): PlannedOutputs {
  const { output_changes: changes = {}, planned_values: planned } = readRawPlan(json);
  const outputs = new Map<string, PlannedOutput>();
  for (const [name, { after = null, after_unknown: marks = false }] of Object.entries(changes)) {
    const unknown = isMarked(marks) && marks;
    // A state keeps no output that is null, and a deleted one is null too.
    if (after === null && !unknown) continue;
    const { type = typeOf(after), sensitive = false } = planned?.outputs?.[name] ?? {};
    outputs.set(name, { value: after, type, unknown, sensitive });
  }
  return outputs;
}

/** A plan gives no type for a value with unknown parts. */
export function typeOf(value: Json): Json {
  if (Array.isArray(value)) return ["tuple", value.map(typeOf)];
  if (typeof value === "boolean") return "bool";
  if (typeof value === "number") return "number";
  if (value === null || typeof value === "string") return "string";
  const attributes = Object.entries(value).map(([key, inner]) => [key, typeOf(inner)]);
  return ["object", Object.fromEntries(attributes)];
}

/**
 * An expression for a value with unknown parts. `known` is an expression for the rest, so that the
 * value itself never becomes code.
 */
export function withUnknownParts(known: string, unknown: Json): string {
  if (unknown === true) return UNKNOWN_VALUE;
  if (!unknown || !isMarked(unknown)) return known;
  if (Array.isArray(unknown))
    return `[${unknown.map((inner, at) => withUnknownParts(`${known}[${at}]`, inner)).join(", ")}]`;
  const parts = Object.entries(unknown)
    .filter(([, inner]) => isMarked(inner))
    .map(
      ([key, inner]) => `${quoted(key)} = ${withUnknownParts(`${known}[${quoted(key)}]`, inner)}`,
    );
  return `merge(${known}, { ${parts.join(", ")} })`;
}

/** The text as an HCL string, in which nothing starts a template. */
export function quoted(text: string): string {
  const escaped = (sign: string): string =>
    `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${text.replace(/["\\$%\p{Cc}]/gu, escaped)}"`;
}
