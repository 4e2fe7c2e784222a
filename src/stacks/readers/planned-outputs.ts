import type { Json } from "../../model/plan.ts";

/** An output as a plan will leave it. */
export interface PlannedOutput {
  /** With null for each part that is unknown. */
  value: Json;
  /** As a state file has it, such as `["set", "string"]`. */
  type: Json;
  /** False, true, or a sparse tree with `true` at each unknown part. */
  unknown: Json;
  sensitive: boolean;
}

/** All outputs of a stack after its plan, unchanged ones too, by name. */
export type PlannedOutputs = ReadonlyMap<string, PlannedOutput>;
