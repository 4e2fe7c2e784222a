import { codeList, type Note, prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import type { Order } from "../order.ts";

/** None once `depends-on` says that this stack goes first. */
export function cycleNotes(order: Order, stack: Stack): Note[] {
  const undecided = order.cycleOf(stack).filter((other) => !order.upstreamOf(other).has(stack));
  const others = undecided.map(({ id }) => id);
  if (others.length === 0) return [];
  const text = prose`It reads the state of ${codeList(others)}, which in turn depends on it. tfpr ignores dependencies that form a cycle: they order nothing, and a changed output does not plan its reader. Name in \`depends-on\` the stack that must go first.`;
  return [{ level: "warning", text }];
}

/** One for each state that the stack reads and that tfpr cannot match to a stack. */
export function unmatchedNotes(order: Order, stack: Stack): Note[] {
  return order.readsOf(stack).flatMap(({ address, whyUnmatched }): Note[] => {
    if (!whyUnmatched) return [];
    const text = prose`${address} is not matched to a stack: ${whyUnmatched}. If it reads a stack of this repository, name that in \`depends-on\`.`;
    return [{ level: "info", text }];
  });
}
