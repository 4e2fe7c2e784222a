import { readFile } from "node:fs/promises";
import { blocksOf } from "../../hcl/hcl.ts";
import { codeList, type Note, type Prose, prose } from "../../model/prose.ts";
import type { StackResult } from "../../model/result.ts";
import type { Stack } from "../../model/stack.ts";
import { configAddress } from "../../plan/names.ts";
import type { Order } from "../../stacks/order.ts";
import { cycleNotes } from "../../stacks/readers/notes.ts";
import { type PlannedOutputs, plannedOutputsOf } from "../../stacks/readers/planned-outputs.ts";
import type { Read } from "../../stacks/readers/read.ts";
import type { Sources } from "../../stacks/sources.ts";
import type { SelectedStack } from "../context.ts";
import type { Pipeline, StackOptions } from "../pipeline.ts";
import type { Task } from "../scheduler.ts";
import { type Fault, faultsOf, soughtNames } from "./faults.ts";
import { afterTheMerge, NOT_PLANNED, notPlanned } from "./not-planned.ts";
import { asWritten } from "./references.ts";
import { hasUnknowns } from "./stand-ins.ts";

export interface PreviewScope {
  order: Order;
  sources: Sources;
  /** The selected stacks, and every reader that their outputs could reach in this job. */
  candidates: Stack[];
  /** Whether the change affects the stack, in this job or in another. */
  isAffected(stack: Stack): boolean;
  /** Whether the upstream's change is applied by the time that the reader is. */
  isAppliedFirst(upstream: Stack, reader: Stack): boolean;
}

/** A stack to plan, and the planned outputs that it reads. */
interface Reader extends SelectedStack {
  /** The run would take it even if no output changed. */
  isSelected: boolean;
  plannedOutputs: Map<string, PlannedOutputs>;
}

/** The stacks and, down every chain, those of `allowed` that read them. In the order of `allowed`. */
export function withReaders(order: Order, stacks: Stack[], allowed: Stack[]): Stack[] {
  const isAllowed = new Set(allowed);
  const reached = new Set(stacks);
  for (const stack of reached) {
    for (const reader of order.readersOf(stack)) if (isAllowed.has(reader)) reached.add(reader);
  }
  return allowed.filter((stack) => reached.has(stack));
}

/** Plans a change as its merge will apply it: each reader on its upstreams' planned outputs. */
export class Preview {
  readonly #scope: PreviewScope;
  readonly #pipeline: Pipeline;
  readonly #options: StackOptions;
  readonly #results = new Map<Stack, StackResult>();
  /** Of the stacks whose outputs change, or that have no state yet. */
  readonly #outputs = new Map<Stack, PlannedOutputs>();

  constructor(scope: PreviewScope, pipeline: Pipeline, options: StackOptions) {
    this.#scope = scope;
    this.#pipeline = pipeline;
    this.#options = options;
  }

  /** They must come first in the schedule. A reader that no changed output reaches gives nothing. */
  tasks(selected: SelectedStack[]): Array<Task<StackResult | undefined>> {
    const { order, candidates } = this.#scope;
    const reasons = new Map(selected.map(({ stack, takenBecause }) => [stack, takenBecause]));
    return candidates.map((stack) => ({
      name: stack.id,
      after: order
        .readBy(stack)
        .map((one) => candidates.indexOf(one))
        .filter((at) => at !== -1),
      run: () => this.#take(stack, reasons.get(stack)),
    }));
  }

  async #take(stack: Stack, selectedBecause: Prose | undefined): Promise<StackResult | undefined> {
    const { order, isAppliedFirst } = this.#scope;
    const plannedOutputs = new Map<string, PlannedOutputs>();
    for (const upstream of order.readBy(stack)) {
      const outputs = this.#outputs.get(upstream);
      if (outputs && isAppliedFirst(upstream, stack)) plannedOutputs.set(upstream.id, outputs);
    }
    if (!selectedBecause && plannedOutputs.size === 0) return undefined;

    const takenBecause =
      selectedBecause ?? prose`the outputs of ${codeList([...plannedOutputs.keys()])} change`;
    const isSelected = selectedBecause !== undefined;
    const result = await this.#plan({ stack, takenBecause, isSelected, plannedOutputs });
    this.#results.set(stack, result);
    await this.#keepOutputs(stack, result);
    return { ...result, notes: [...result.notes, ...this.#notesOn(stack, result)] };
  }

  async #plan(reader: Reader): Promise<StackResult> {
    const { plannedOutputs } = reader;
    const options = plannedOutputs.size > 0 ? { ...this.#options, plannedOutputs } : this.#options;
    const planned = await this.#pipeline.plan(reader, options);
    const { error } = planned.result;
    const result = {
      ...planned.result,
      ...(error && { error: asWritten(error) }),
      ...(plannedOutputs.size > 0 && { plannedOn: [...plannedOutputs.keys()] }),
    };
    const final = result.status === "failed" ? await this.#judgeFailure(reader, result) : result;
    await planned.close(final);
    return final;
  }

  /** A failure stands when it is a selected stack's own, or when the changed outputs cause it. */
  async #judgeFailure(reader: Reader, failed: StackResult): Promise<StackResult> {
    const { stack, isSelected, plannedOutputs } = reader;
    const all = faultsOf(failed);
    const faults = all.filter((fault) => !this.#awaitsUpstream(stack, fault));
    const excused = (why: Prose): StackResult => notPlanned(stack, failed, why, all);
    if (all.length > 0 && faults.length === 0) {
      const awaited = codeList(this.#unplannedUpstreams(stack).map(({ id }) => id));
      const needs = awaited.length > 0 ? prose`outputs of ${awaited}` : prose`outputs`;
      return excused(prose`it needs ${needs} that are not applied yet`);
    }
    if (plannedOutputs.size === 0) return failed;

    const upstreams = codeList([...plannedOutputs.keys()]);
    const has = (wanted: Fault["kind"]): boolean => faults.some(({ kind }) => kind === wanted);
    const unfit = prose`this job cannot plan it, whatever the outputs of ${upstreams} are`;
    const reachedPlan = failed.steps.some(({ name }) => name === "plan");
    const mayBeOfOutputs = reachedPlan || faults.some(({ kind }) => kind !== "other");
    if (!mayBeOfOutputs) return isSelected ? failed : excused(unfit);
    if (isSelected && has("code")) return failed;

    const asItIs = await this.#faultsAsItIs(reader);
    const caused = faults.filter(({ headline }) => !asItIs.has(headline));
    if (caused.some(({ kind }) => kind === "code")) return failed;
    if (caused.length < faults.length) return isSelected ? failed : excused(unfit);
    if (has("unknown") && [...plannedOutputs.values()].some(hasUnknowns))
      return excused(prose`it needs outputs of ${upstreams} that are known only after the apply`);
    // A provider may look for something that the upstream has yet to create.
    return excused(prose`its plan fails on the planned outputs of ${upstreams}`);
  }

  /** The headlines of what goes wrong on today's outputs too, such as missing credentials. */
  async #faultsAsItIs(reader: Reader): Promise<Set<string>> {
    const label = `${reader.stack.id} on the current outputs`;
    const result = await this.#pipeline.runStack(reader, { ...this.#options, label });
    return new Set(faultsOf(result).map(({ headline }) => headline));
  }

  /** Whether the fault comes of a state or an output that an upstream's code has yet to make. */
  #awaitsUpstream(stack: Stack, fault: Fault): boolean {
    const { order, sources } = this.#scope;
    const upstreams = this.#unplannedUpstreams(stack);
    if (fault.kind === "no-state") {
      const isMeant = ({ address }: Read): boolean =>
        !fault.address || address === fault.address || address === configAddress(fault.address);
      const meant = order.readsOf(stack).filter(isMeant);
      return meant.some(({ upstream }) => upstream && upstreams.includes(upstream));
    }
    const { missing, outputs } = soughtNames(fault);
    return upstreams.some((upstream) => {
      const declared = blocksOf(sources.bodiesIn(upstream.directory), "output");
      const sought = this.#mayChange(upstream) ? [missing, ...outputs] : [missing];
      return declared.some(({ labels: [name] }) => sought.includes(name));
    });
  }

  /** Those that it reads, and of which this run cannot tell what outputs it will find. */
  #unplannedUpstreams(stack: Stack): Stack[] {
    const { order, isAppliedFirst } = this.#scope;
    return order.readBy(stack).filter((upstream) => {
      if (this.#outputs.has(upstream)) return !isAppliedFirst(upstream, stack);
      return !this.#results.get(upstream)?.plan;
    });
  }

  /** Whether the change may alter the stack's outputs, as far as this run has learnt. */
  #mayChange(stack: Stack): boolean {
    const { order, isAffected } = this.#scope;
    if (this.#outputs.has(stack)) return true;
    const result = this.#results.get(stack);
    if (result?.state === "dormant") return false;
    if (isAffected(stack) && !result?.plan) return true;
    if (result && !result.plan) return true;
    const unplanned = result ? this.#unplannedUpstreams(stack) : order.readBy(stack);
    return unplanned.some((upstream) => this.#mayChange(upstream));
  }

  async #keepOutputs(stack: Stack, { plan, planJsonPath, state }: StackResult): Promise<void> {
    if (!plan || !planJsonPath || state === "dormant") return;
    if (plan.outputs.length === 0 && state !== "new") return;
    if (this.#scope.order.readersOf(stack).length === 0) return;
    this.#outputs.set(stack, plannedOutputsOf(await readFile(planJsonPath, "utf8")));
  }

  #notesOn(stack: Stack, result: StackResult): Note[] {
    const { order } = this.#scope;
    if (result.state === "dormant") return [];
    return [
      ...cycleNotes(order, stack),
      ...(result.verdict?.code === NOT_PLANNED ? [] : this.#readerNotes(stack, result)),
      ...this.#upstreamNotes(stack, result),
    ];
  }

  #readerNotes(stack: Stack, { plan, plannedOn = [] }: StackResult): Note[] {
    const notes: Note[] = [];
    if (plannedOn.length > 0 && plan) {
      const text = prose`This was planned on the planned outputs of ${codeList(plannedOn)}. The merge plans it again on the real ones.`;
      notes.push({ level: "info", text });
    } else if (plannedOn.length > 0) {
      const text = prose`This fails on the planned outputs of ${codeList(plannedOn)}.`;
      notes.push({ level: "warning", text });
    }
    const stale = this.#unplannedUpstreams(stack).filter(
      (one) => this.#mayChange(one) && this.#scope.isAppliedFirst(one, stack),
    );
    if (plan && stale.length > 0 && stack.settings.apply === "reviewed") {
      const text = prose`This plan reads the current outputs of ${codeList(stale.map(({ id }) => id))}, which may change and which this job has no plan of. If that changes the plan, its apply will be refused and will need \`approve\`.`;
      notes.push({ level: "warning", text });
    }
    return notes;
  }

  /** Names the readers that get no plan on this stack's outputs. */
  #upstreamNotes(stack: Stack, result: StackResult): Note[] {
    const { order, candidates, isAppliedFirst } = this.#scope;
    const readers = order.readersOf(stack);
    if (result.verdict?.code === NOT_PLANNED && readers.length > 0) {
      const text = prose`Its outputs are read by ${codeList(readers.map(({ id }) => id))}, and it is not known yet whether they change. If they do, tfpr plans each reader after the merge.`;
      return [{ level: "info", text }];
    }
    if (!result.plan?.outputs.length) return [];
    return readers.flatMap((reader): Note[] => {
      if (candidates.includes(reader) && isAppliedFirst(stack, reader)) return [];
      const why = isAppliedFirst(stack, reader)
        ? prose`that stack is not in this job`
        : prose`the two are not applied together`;
      const text = prose`Its outputs change, and ${reader.id} reads them. It is not planned on them here, since ${why}. ${afterTheMerge(reader)}`;
      return [{ level: "info", text }];
    });
  }
}
