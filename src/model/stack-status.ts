import type { Prose } from "./prose.ts";
import type { Reason, StackState } from "./standing.ts";

/** A row of `status`. */
export interface StackStatus {
  id: string;
  state: StackState;
  reason?: Reason;
  needsPerson: boolean;
  detail: Prose;
  branch?: string;
  /** The commit that the state last matched. */
  appliedCommit?: string;
  // The rest is of the run that left it in this state.
  commit?: string;
  at?: string;
  run?: string;
  pulls: number[];
  approvedBy?: string;
}
