import type { StackName } from "../model/stack.ts";
import type { Standing } from "./due.ts";

/** Tracks which stacks must wait for an earlier one that was refused or failed, in this job or another. */
export class Holds<Stack extends StackName> {
  readonly #stacks: Stack[];
  readonly #precedes: (earlier: Stack, later: Stack) => boolean;
  readonly #standingOf: (stack: Stack) => Standing;
  /** For each stack, the failing one that keeps it from being applied, which may be itself. */
  readonly #causes = new Map<string, Stack | undefined>();

  /** `stacks` are those of the whole repository. */
  constructor(
    stacks: Stack[],
    precedes: (earlier: Stack, later: Stack) => boolean,
    standingOf: (stack: Stack) => Standing,
  ) {
    this.#stacks = stacks;
    this.#precedes = precedes;
    this.#standingOf = standingOf;
  }

  /** Notes how a stack fared in this run. Earlier stacks must be settled before a later one is asked about. */
  settle(stack: Stack, cause: Stack | undefined): void {
    this.#causes.set(stack.id, cause);
  }

  /** The refused or failed stack that this one waits for. */
  holderOf(stack: Stack): Stack | undefined {
    const { pending } = this.#standingOf(stack);
    for (const earlier of this.#stacks) {
      if (
        !this.#precedes(earlier, stack) ||
        !pending.some((commit) => commit.affected.has(earlier.id))
      )
        continue;
      const cause = this.#causeOf(earlier);
      if (cause) return cause;
    }
    return undefined;
  }

  /** A hold leaves no status, so that of another job's stack is worked out again. */
  #causeOf(stack: Stack): Stack | undefined {
    if (!this.#causes.has(stack.id)) {
      const { failing, due, superseded } = this.#standingOf(stack);
      this.settle(stack, failing ? stack : due && !superseded ? this.holderOf(stack) : undefined);
    }
    return this.#causes.get(stack.id);
  }
}
