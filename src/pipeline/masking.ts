import type { Masker } from "../masking/masker.ts";
import type { Plan, Secret } from "../model/plan.ts";
import type { Mode } from "../model/settings.ts";
import type { Stack, StackDetails } from "../model/stack.ts";
import { planIdOf } from "../review/plan-id.ts";
import type { PipelineContext } from "./context.ts";

export interface MadePlan {
  stack: Stack;
  details: StackDetails;
  mode: Mode;
  plan: Plan;
  /** Those of the plan, and of the other states that it reads. */
  secrets: Secret[];
}

/** Decides what of a plan is masked, and so what its id stands for. */
export class PlanMasking {
  /** Knows the job's secrets, and no stack's. */
  readonly #jobMasker: Masker;

  /** To be made before the run's masker has learnt any stack's secrets. */
  constructor(context: Pick<PipelineContext, "masker" | "repository" | "git" | "base">) {
    this.#jobMasker = context.masker.copy();
  }

  async learn(made: MadePlan): Promise<{ plan: Plan; planId: string }> {
    const { stack, details, mode, plan, secrets } = made;
    const masker = this.#jobMasker.copy();
    masker.add([...details.secrets, ...secrets]);
    const planId = planIdOf(stack.id, plan, mode, { masker, volatile: stack.settings.volatile });
    return { plan, planId };
  }
}
