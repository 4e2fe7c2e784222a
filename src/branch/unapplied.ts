import { nameOfId } from "../config/stack-settings.ts";
import { owesApply } from "../ledger/entry.ts";
import type { Unapplied } from "../pipeline/doubts/doubts.ts";
import type { Branch } from "./branch.ts";

/** What the guards ask of a stack that the branch has read. */
export function unappliedOf(branch: Pick<Branch, "of" | "ledger">, stackId: string): Unapplied {
  const { waiting, entry } = branch.of(stackId);
  const { applied, lastChange, state, formerIds = [] } = entry;
  // An empty plan on an empty state says nothing of where the team's resources are.
  const wasOnlyEmpty = state?.hasResources === false && !lastChange;
  const isFirstContact = !owesApply(entry) && (!applied || wasOnlyEmpty);
  const formerId = formerIds.findLast(
    (id) => branch.ledger.read(id).entry?.applied?.commit === applied?.commit,
  );
  return {
    commits: waiting,
    isFirstContact,
    formerName: formerId ? nameOfId(formerId) : undefined,
  };
}
