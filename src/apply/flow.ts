import type { Masker } from "../masking/masker.ts";
import { messageOf } from "../model/errors.ts";
import { type Note, plainText, prose } from "../model/prose.ts";
import type { StackResult, Verdict } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import { emptyResult, type SelectedStack } from "../pipeline/context.ts";
import type { Pipeline, PlannedStack, SavedPlan, StackOptions } from "../pipeline/pipeline.ts";
import { schedule } from "../pipeline/scheduler.ts";
import * as verdicts from "../review/verdicts.ts";
import { afterApply } from "./after-apply.ts";
import { Conditions, type ConditionsContext } from "./conditions.ts";
import type { Progress } from "./due.ts";
import { isTaken } from "./due.ts";
import {
  gatesOnApproval,
  gatesOnPlan,
  holdGate,
  mayApply,
  rollBackGate,
  type Stop,
} from "./gates.ts";
import { type Hold, holdOn } from "./holds.ts";
import type { Result } from "./ledger/entry.ts";
import {
  asUnplannedReader,
  isOnlyReader,
  markReadersDue,
  type ReadersContext,
  readersLeftNote,
  UNPLANNED_READER,
} from "./readers.ts";
import { type Ending, OVERLAP_NOTE, Recorder, type RecorderContext } from "./recorder.ts";
import type { Reviews } from "./reviews.ts";
import { withWorkingWayOut } from "./second-plan.ts";
import { outputsChanged } from "./selection.ts";
import { type Involvement, unlessSecondPerson } from "./self-approval.ts";

/** So often a stack is planned when other runs keep changing its entry meanwhile. */
const ATTEMPTS = 3;
const STILL_DUE: Note = {
  level: "info",
  text: prose`The stack is still due: once this is put right, a re-run or the next merge takes it.`,
};

export interface FlowContext extends RecorderContext, ConditionsContext, ReadersContext {
  pipeline: Pick<Pipeline, "plan">;
  reviews: Pick<Reviews, "unlessCovered" | "hasPlanned">;
  /** Asked on an approval of a stack with `self-approve: false`. */
  involvementIn(stack: Stack, progress: Progress): Promise<Involvement>;
  /** Asked about a stack whose state is there but empty. */
  isDormant(stack: Stack, progress: Progress): Promise<boolean>;
  repair?: StackOptions["repair"];
  masker: Masker;
  maxParallel: number;
  signal: AbortSignal;
  log(text: string): void;
}

/** What became of a stack. */
export interface Taken {
  stack: Stack;
  result: StackResult;
  /** As it was before this run. Unset for an approval that was refused at once. */
  progress?: Progress;
  /** Unset when the stack stays as due as it was. */
  ending?: Ending;
  hold?: Hold;
}

type Attempt = Pick<Taken, "result" | "ending" | "hold">;
/** The stack's entry changed under the run, which must decide again. */
const CONFLICT = "conflict";

/** The one way to an apply, for merges and approvals alike. docs/apply.md gives its rules. */
export class ApplyFlow {
  readonly #context: FlowContext;
  readonly #conditions: Conditions;
  /** The readers that each stack's apply made due. */
  readonly #marked = new Map<Stack, Stack[]>();

  constructor(context: FlowContext) {
    this.#context = context;
    this.#conditions = new Conditions(context);
  }

  /**
   * Takes each stack once those before it have ended. One of `readers` is taken only if it is due
   * by then.
   */
  async run(selected: SelectedStack[], readers: Stack[]): Promise<Taken[]> {
    const { order, maxParallel, log } = this.#context;
    const named = new Map(selected.map((one) => [one.stack, one]));
    const stacks = this.#context.stacks.filter(
      (stack) => named.has(stack) || readers.includes(stack),
    );
    const tasks = stacks.map((stack) => ({
      name: stack.id,
      after: stacks.flatMap((other, index) => (order.precedes(other, stack) ? [index] : [])),
      run: async (): Promise<Taken[]> => {
        const one = named.get(stack) ?? this.#ifDue(stack);
        if (!one) return [];
        const taken = await this.#take(one);
        this.#conditions.settle(stack, taken.result);
        return [taken];
      },
    }));
    const all = (await schedule(tasks, maxParallel, log)).flat();
    return all.map((taken) => {
      const left =
        this.#marked.get(taken.stack)?.filter((reader) => !stacks.includes(reader)) ?? [];
      return { ...taken, result: withNotes(taken.result, readersLeftNote(left)) };
    });
  }

  #ifDue(stack: Stack): SelectedStack | undefined {
    const progress = this.#context.reader.of(stack.id);
    return isTaken(progress) ? { stack, takenBecause: outputsChanged(progress.entry) } : undefined;
  }

  async #take(selected: SelectedStack): Promise<Taken> {
    const { request, reader } = this.#context;
    const { stack } = selected;
    const refusal = gatesOnApproval(stack, request);
    if (refusal) return { stack, result: { ...emptyResult(selected), ...refusal } };

    let progress = reader.of(stack.id);
    try {
      for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
        const attempted = await this.#attempt(selected, progress);
        if (attempted !== CONFLICT) return { stack, progress, ...attempted };
        await reader.readAgain(stack.id);
        await reader.readWaiting([stack.id]);
        progress = reader.of(stack.id);
      }
    } catch (error) {
      return { stack, progress, result: interrupted(emptyResult(selected), error) };
    }
    return { stack, progress, result: skipped(emptyResult(selected), verdicts.CONTENDED) };
  }

  async #attempt(selected: SelectedStack, progress: Progress): Promise<Attempt | typeof CONFLICT> {
    const { request, pipeline, signal, isDormant } = this.#context;
    const { stack } = selected;
    const unplanned = emptyResult(selected);
    if (progress.damage) return { result: { ...unplanned, error: plainText(progress.damage) } };
    const stop = rollBackGate(progress, request);
    if (stop) return { result: { ...unplanned, ...stop } };
    if (signal.aborted) return { result: skipped(unplanned, verdicts.CANCELLED) };

    const recorder = new Recorder(this.#context, progress);
    // A reader that is only planned waits too, or it would settle on the old outputs.
    const waits = mayApply(stack, request) || progress.entry.dueFor !== undefined;
    const hold = waits ? holdOn(stack, this.#conditions) : undefined;
    if (hold) {
      if (!request.approval) await recorder.held(hold.by.id);
      return { result: { ...unplanned, ...holdGate(hold, request) }, hold };
    }

    if (request.approval && !stack.settings.selfApprove) {
      const involvement = await this.#context.involvementIn(stack, progress);
      const verdict = unlessSecondPerson(request.actor ?? "", progress, involvement);
      if (verdict) return { result: { ...unplanned, status: "refused", verdict } };
    }

    const planned = await pipeline.plan(selected, {
      mode: request.mode,
      repair: this.#context.repair,
      lock: mayApply(stack, request),
      // An approval is how a dormant stack is rebuilt.
      isDormant: request.approval ? undefined : () => isDormant(stack, progress),
    });
    const result = await this.#decide(stack, planned, progress, recorder).catch((error: unknown) =>
      interrupted(planned.result, error),
    );
    const attempted =
      result === CONFLICT ? result : await this.#record(stack, result, planned, recorder);
    await planned.close(attempted === CONFLICT ? undefined : attempted.result);
    if (attempted === CONFLICT || request.mode !== "normal" || request.isRepair) return attempted;
    return {
      ...attempted,
      result: await withWorkingWayOut(this.#context, selected, attempted.result),
    };
  }

  /** Takes a plan through its gates, and applies it if it passes. */
  async #decide(
    stack: Stack,
    { result, savedPlan }: PlannedStack,
    progress: Progress,
    recorder: Recorder,
  ): Promise<StackResult | typeof CONFLICT> {
    const { request, reader, signal } = this.#context;
    if (!savedPlan && (await this.#isOutOfReach(stack, result, progress)))
      return asUnplannedReader(result);
    if (!savedPlan || result.state === "dormant") return result;
    const stop = await this.#judge(stack, result, savedPlan, progress);
    if (stop) return { ...result, ...stop };
    // An empty plan is applied too, which saves what the refresh found.
    if (!savedPlan.plan.hasChanges)
      return mayApply(stack, request) && !result.stateIsLost ? savedPlan.apply() : result;

    // The branch may have moved during the plan.
    await reader.history.lookAgain(stack.id);
    const overtaken = rollBackGate(reader.of(stack.id), request);
    if (overtaken) return { ...result, ...overtaken };
    if (signal.aborted) return skipped(result, verdicts.CANCELLED);
    const changesOutputs = savedPlan.plan.outputs.length > 0;
    const [mayStart, readers] = await Promise.all([
      recorder.applying(),
      changesOutputs ? markReadersDue(this.#context, stack, progress) : [],
    ]);
    if (!mayStart) return CONFLICT;
    this.#marked.set(stack, readers);
    return savedPlan.apply();
  }

  /** A mere reader failed, and no pull request shows that it could ever be planned here. */
  async #isOutOfReach(stack: Stack, result: StackResult, progress: Progress): Promise<boolean> {
    const { request, reviews } = this.#context;
    if (request.approval || result.status !== "failed" || !isOnlyReader(progress)) return false;
    return !(await reviews.hasPlanned(stack, progress));
  }

  async #judge(
    stack: Stack,
    result: StackResult,
    savedPlan: SavedPlan,
    progress: Progress,
  ): Promise<Stop | undefined> {
    const { request, reviews } = this.#context;
    const { plan, planId } = savedPlan;
    const { entry } = progress;
    const hasLostResources = plan.stateAddresses.size === 0 && entry.applied?.state?.hasResources;
    const state = hasLostResources ? await savedPlan.readState() : undefined;
    const stateIsLost = result.stateIsLost ?? false;
    const next = gatesOnPlan({ stack, entry, plan, planId, stateIsLost, state }, request);
    if (next === "apply") return undefined;
    if (next !== "review") return next;
    const verdict = await reviews.unlessCovered(stack, savedPlan, progress);
    if (!verdict) return undefined;
    // Its pull request could not plan it, and said that it would wait for an approval.
    if (entry.dueFor && !(await reviews.hasPlanned(stack, progress)))
      return { status: "skipped", verdict: verdicts.readerNotReviewed(entry.dueFor, planId) };
    return { status: "refused", verdict };
  }

  async #record(
    stack: Stack,
    decided: StackResult,
    { savedPlan }: PlannedStack,
    recorder: Recorder,
  ): Promise<Attempt | typeof CONFLICT> {
    const result = withNotes(decided, this.#conditions.warningsFor(stack));
    const outcome = this.#outcomeOf(result);
    if (!outcome) {
      const staysDue = result.status === "failed" && !this.#context.request.approval;
      return { result: withNotes(result, staysDue ? [STILL_DUE] : []) };
    }
    const isDone = result.status === "applied" || result.status === "no-changes";
    // An apply that worked is recorded even if its state cannot be read back.
    const read = isDone ? await savedPlan?.readState().catch(() => undefined) : undefined;
    const state = read && {
      location: read.location,
      lineage: read.lineage,
      serial: read.serial,
      hasResources: read.hasResources,
    };
    const ending = {
      result: outcome,
      code: result.verdict?.code,
      state,
      actionsLeft: result.applied?.actionsLeft,
    };
    const recorded = await recorder.ended(ending);
    if (recorded === "conflict") return CONFLICT;
    const final = isDone && savedPlan ? await afterApply(savedPlan, result, recorder) : result;
    if (recorded === "overlap") return { result: withNotes(final, [OVERLAP_NOTE]) };
    return { result: final, ending };
  }

  /** Unset for what is no outcome of the stack's own. */
  #outcomeOf({ status, applied, verdict, isOutage }: StackResult): Result | undefined {
    const { approval, mode } = this.#context.request;
    if (status === "applied" || status === "no-changes")
      return mode === "destroy" ? "destroyed" : status;
    if (isOutage || status === "changes") return undefined;
    if (status === "failed" && applied) return "apply-failed";
    // An approval that came to nothing says nothing of the stack: a mistyped id must not hold
    // others.
    if (approval || NO_OUTCOMES.has(verdict?.code)) return undefined;
    return status === "failed" ? "plan-failed" : status;
  }
}

const NO_OUTCOMES = new Set<string | undefined>([
  ...[verdicts.CANCELLED, verdicts.SUPERSEDED, verdicts.ALREADY_APPLIED].map(({ code }) => code),
  UNPLANNED_READER,
]);

function skipped(result: StackResult, verdict: Verdict): StackResult {
  return { ...result, status: "skipped", verdict };
}

/** git, GitHub or the state could not be reached, which is no fault of the stack's. */
function interrupted(result: StackResult, error: unknown): StackResult {
  return { ...result, status: "failed", error: messageOf(error), isOutage: true };
}

function withNotes(result: StackResult, notes: Note[]): StackResult {
  return notes.length > 0 ? { ...result, notes: [...result.notes, ...notes] } : result;
}
