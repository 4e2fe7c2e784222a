import { cached } from "../model/collections.ts";
import { type Note, prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import * as verdicts from "../review/verdicts.ts";
import { wasFoundDormant } from "./dormant.ts";
import { hasUnappliedChange, type Progress, wasEverTaken } from "./due.ts";
import { type ApplyRequest, isOnRunsBranch } from "./gates.ts";
import { type Condition, type HoldFacts, upstreamsLeftAlone } from "./holds.ts";
import { isFailure } from "./ledger/entry.ts";
import type { ApplyOrder } from "./order.ts";
import type { ProgressReader } from "./progress-reader.ts";

export interface ConditionsContext {
  request: ApplyRequest;
  /** Those of the whole repository. */
  stacks: Stack[];
  /** Those that the job may take. Their progress has been read. */
  own: Stack[];
  order: ApplyOrder;
  /** It has read the run's stacks, and on a merge those before them. */
  reader: ProgressReader;
  /** Whether the code alone shows that the stack needs settings, or has no lasting state. */
  isUnusable(stack: Stack): boolean;
}

const WHY_LEFT_ALONE = {
  never: prose`the settings say \`apply: never\` for it`,
  dormant: prose`it is dormant`,
  "other-branch": prose`it is applied from another branch`,
  unmanaged: prose`no job of tfpr has planned it, so tfpr does not wait for it`,
};

/** Gathers what the holds go by: from this run's results, and otherwise from the ledger. */
export class Conditions implements HoldFacts {
  readonly stacks: Stack[];
  readonly order: ApplyOrder;
  readonly isApproval: boolean;
  readonly isDestroy: boolean;
  readonly #context: ConditionsContext;
  readonly #conditions = new Map<Stack, Condition>();
  readonly #changedWith = new Map<Stack, Set<string>>();

  constructor(context: ConditionsContext) {
    this.#context = context;
    this.stacks = context.stacks;
    this.order = context.order;
    this.isApproval = context.request.approval !== undefined;
    this.isDestroy = context.request.mode === "destroy";
  }

  /** Notes how a stack fared in this run. */
  settle(stack: Stack, { status, state, verdict, stateIsLost, hookFailed }: StackResult): void {
    // Another run's word on it stands.
    if (
      status === "skipped" &&
      (verdict === verdicts.SUPERSEDED || verdict === verdicts.ALREADY_APPLIED)
    )
      return;
    const hasFailed = status === "failed" || status === "refused" || hookFailed === true;
    const isDone = status === "applied" || status === "no-changes";
    this.#conditions.set(stack, {
      state: stateOf(hasFailed, !isDone),
      leftAlone: this.#whyLeftAlone(stack, state === "dormant"),
      isUnusable: hasFailed && (stateIsLost || this.#context.isUnusable(stack)),
      isFromThisRun: true,
    });
  }

  conditionOf(stack: Stack): Condition {
    return cached(this.#conditions, stack, () => this.#fromEarlierRuns(stack));
  }

  #fromEarlierRuns(stack: Stack): Condition {
    const unknown = { state: "applied", isUnusable: false, isFromThisRun: false } as const;
    if (!isOnRunsBranch(stack, this.#context.request))
      return { ...unknown, leftAlone: "other-branch" };
    if (this.isApproval) return unknown;
    const progress = this.#context.reader.of(stack.id);
    const { outcome } = progress.entry;
    const hasFailed =
      isFailure(outcome?.result) || Boolean(progress.damage || progress.entry.hookFailed);
    const isLost = outcome?.code === verdicts.STATE_IS_LOST.code;
    return {
      state: stateOf(hasFailed, hasUnappliedChange(progress)),
      leftAlone:
        this.#whyLeftAlone(stack, wasFoundDormant(stack, progress.entry)) ??
        (this.#isUnmanaged(stack, progress) ? "unmanaged" : undefined),
      isUnusable: hasFailed && (isLost || this.#context.isUnusable(stack)),
      isFromThisRun: false,
    };
  }

  /** People apply it in some other way. Waiting for its outcome would hold its readers for good. */
  #isUnmanaged(stack: Stack, progress: Progress): boolean {
    const { own, reader } = this.#context;
    if (own.includes(stack) || wasEverTaken(progress)) return false;
    return !progress.waiting.some((commit) => reader.history.hasShown(commit, stack.id));
  }

  #whyLeftAlone(stack: Stack, isDormant: boolean): Condition["leftAlone"] {
    if (!isOnRunsBranch(stack, this.#context.request)) return "other-branch";
    if (stack.settings.apply === "never") return "never";
    return isDormant ? "dormant" : undefined;
  }

  shareChange(earlier: Stack, later: Stack): boolean {
    const ids = cached(this.#changedWith, later, () => {
      const { waiting } = this.#context.reader.of(later.id);
      return new Set(waiting.flatMap(({ affected }) => [...affected.keys()]));
    });
    return ids.has(earlier.id);
  }

  warningsFor(stack: Stack): Note[] {
    return upstreamsLeftAlone(stack, this).map(([upstream, why]) => ({
      level: "warning",
      text: prose`It depends on ${upstream.id}, whose change is not applied: ${WHY_LEFT_ALONE[why]}.`,
    }));
  }
}

function stateOf(hasFailed: boolean, isWaiting: boolean): Condition["state"] {
  if (hasFailed) return "failed";
  return isWaiting ? "waiting" : "applied";
}
