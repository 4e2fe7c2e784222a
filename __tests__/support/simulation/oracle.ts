import { IDS, isAncestor, type SimCommit, type SimWorld } from "./world.ts";

/**
 * Judges a history by what people could see: the code, the plans that they were shown, the
 * infrastructure, and the jobs' results. It reads no ledger and no status, and shares no code with
 * tfpr.
 */
export class Oracle {
  readonly faults: string[] = [];
  readonly #shown = new Set<string>();
  readonly #stacks = Object.fromEntries(
    IDS.map((id) => [
      id,
      {
        appliedFrom: undefined,
        values: new Set(["v0"]),
        toldAt: [],
        isByHand: false,
        settledAt: undefined,
      },
    ]),
  );

  constructor(
    readonly world: SimWorld,
    readonly modes: Record<string, string>,
    readonly hasLedger: boolean,
  ) {}

  shown(id: string, before: string, after: string) {
    this.#shown.add(`${id} ${before} ${after}`).add(`${id} ${after}`);
  }

  changedByHand(id: string) {
    this.#stacks[id].isByHand = true;
  }

  /** `wasOnBranch` is as of the run's start. */
  applied(id: string, before: string, run, wasOnBranch: boolean) {
    const stack = this.#stacks[id];
    const { commit } = run;
    const after = this.world.live[id].value;
    const fault = (text: string) =>
      this.faults.push(`${text}: ${id} went from ${before} to ${after} at ${commit.sha}`);

    // A start that was not shown is fine only where an earlier apply left it.
    const wasShown =
      this.#shown.has(`${id} ${before} ${after}`) ||
      (this.#shown.has(`${id} ${after}`) && stack.values.has(before));
    if (!wasShown && this.modes[id] !== "always") fault("not reviewed");
    if (this.modes[id] === "manual" && !run.planIds) fault("not approved");
    if (!wasOnBranch) fault("rolled back to a commit that had left the branch");
    const previous = stack.appliedFrom;
    if (
      previous &&
      previous !== commit &&
      isAncestor(commit, previous) &&
      this.#isOnBranch(previous)
    )
      fault("rolled back");
    if (!run.planIds && this.#isSettled(id, commit) && !run.alsoChanged?.includes(id))
      fault("applied again");
    Object.assign(stack, { appliedFrom: commit, isByHand: false });
    stack.values.add(after);
  }

  /** Nothing has changed the stack since an undisturbed run applied it. */
  #isSettled(id: string, commit: SimCommit) {
    const { settledAt } = this.#stacks[id];
    return (
      settledAt &&
      isAncestor(settledAt, commit) &&
      this.#isOnBranch(settledAt) &&
      lastChange(id, commit).depth <= settledAt.depth
    );
  }

  #isOnBranch(commit: SimCommit) {
    return isAncestor(commit, this.world.tip);
  }

  /** A disturbed run may leave any stack due. */
  unsettle() {
    for (const id of IDS) this.#stacks[id].settledAt = undefined;
  }

  reported({ stack: { id }, status, verdict }, commit: SimCommit, wasUndisturbed: boolean) {
    const stack = this.#stacks[id];
    if (status === "applied" && wasUndisturbed) stack.settledAt = commit;
    const pointsElsewhere = ["superseded", "already-applied", "contended"].includes(verdict?.code);
    if (status !== "applied" && status !== "no-changes" && !pointsElsewhere)
      stack.toldAt.push(commit);
  }

  /** To be asked once the newest commit has had an undisturbed run. */
  checkNothingLost() {
    const { tip, live } = this.world;
    for (const id of IDS.filter((one) => live[one].value !== tip.values[one])) {
      const { toldAt, isByHand } = this.#stacks[id];
      // Statuses leave the branch with their commit, so without the ledger nobody is told twice.
      const counts = (commit) =>
        this.#isOnBranch(commit) ? isAncestor(lastChange(id, tip), commit) : !this.hasLedger;
      const wasTold = toldAt.some(counts);
      if (!wasTold && !isByHand)
        this.faults.push(`lost in silence: ${id} is ${live[id].value}, not ${tip.values[id]}`);
    }
  }
}

function lastChange(id: string, from: SimCommit) {
  let commit = from;
  while (!commit.changed.includes(id)) commit = commit.parent;
  return commit;
}
