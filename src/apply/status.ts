import { codeList, type Prose, prose } from "../model/prose.ts";
import type { StackStatus } from "../model/stack-status.ts";
import type { Entry, Step } from "./ledger/entry.ts";
import type { Reading } from "./ledger/ledger.ts";

/** What needs a person comes first. */
const ORDER: Array<StackStatus["state"]> = [
  "unreadable",
  "failed",
  "refused",
  "applying",
  "held",
  "waiting",
  "due",
  "skipped",
  "dormant",
  "applied",
  "unknown",
];
const NEED_A_PERSON = ORDER.slice(0, ORDER.indexOf("due"));

export interface Known extends Reading {
  id: string;
  /** The repository no longer has it. */
  isGone: boolean;
  /** A commit since its last outcome affects it. Unset where the branch was not read. */
  isDue?: boolean;
}

export function statusesOf(stacks: Known[]): StackStatus[] {
  return stacks
    .map(statusOf)
    .sort((one, other) => ORDER.indexOf(one.state) - ORDER.indexOf(other.state));
}

function statusOf(known: Known): StackStatus {
  const { id, entry, isGone } = known;
  const { state, detail, step } = summaryOf(known);
  return {
    id,
    state,
    needsPerson: NEED_A_PERSON.includes(state) && !isGone,
    detail: isGone ? prose`Its code is gone. ${detail}` : detail,
    branch: entry?.branch,
    appliedCommit: entry?.applied?.commit,
    commit: step?.commit,
    at: step?.at,
    run: step?.run,
    pulls: step?.pulls ?? [],
    approvedBy: step?.approvedBy,
  };
}

type Summary = Pick<StackStatus, "state" | "detail"> & { step?: Step };

function summaryOf({ entry, damage, isDue }: Known): Summary {
  if (damage) return { state: "unreadable", detail: damage };
  const { applying, held, outcome, overlapped, dueFor, hookFailed } = entry ?? {};
  if (applying)
    return {
      state: "applying",
      step: applying,
      detail: prose`An apply has started. If its run has ended, check the lock and re-run it.`,
    };
  if (held) return { state: "held", step: held, detail: prose`It waits for ${held.by}.` };
  if (hookFailed)
    return {
      state: "failed",
      step: outcome,
      detail: prose`It is applied, but an \`after-apply\` hook failed. Re-run the job.`,
    };
  const last = outcome && summaryAfter(outcome);
  if (last && NEED_A_PERSON.includes(last.state)) return last;
  if (dueFor)
    return {
      state: "due",
      step: outcome,
      detail: prose`Outputs of ${codeList(dueFor)} changed. The next merge takes it.`,
    };
  if (overlapped || isDue)
    return { state: "due", step: outcome, detail: prose`A re-run or the next merge takes it.` };
  return last ?? { state: "unknown", detail: prose`The ledger has no outcome for it.` };
}

function summaryAfter(step: NonNullable<Entry["outcome"]>): Summary {
  const { result, code } = step;
  const summary = (state: Summary["state"], detail: Prose): Summary => ({ state, detail, step });
  if (result === "applied" || result === "no-changes") return summary("applied", []);
  if (result === "destroyed" || code === "dormant")
    return summary("dormant", prose`It was destroyed.`);
  if (result === "refused") return summary("refused", prose`Its apply comment gives the way out.`);
  if (result === "plan-failed") return summary("failed", prose`Its checks or its plan failed.`);
  if (result === "apply-failed") return summary("failed", prose`Its apply broke off.`);
  if (code === "never") return summary("skipped", prose`The settings say \`apply: never\`.`);
  return summary("waiting", prose`Its plan waits for \`approve\`.`);
}
