import { messageOf } from "../model/errors.ts";
import { type Note, prose } from "../model/prose.ts";
import type { StackResult, Verdict } from "../model/result.ts";
import { emptyResult, type SelectedStack } from "../pipeline/context.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import * as verdicts from "../review/verdicts.ts";
import { type ApplyRequest, gatesOnPerson } from "./gates.ts";
import { describeStep, newEntry } from "./ledger/entry.ts";
import type { Ledger } from "./ledger/ledger.ts";

export interface UnlockContext {
  request: ApplyRequest;
  ledger: Ledger;
  pipeline: Pick<Pipeline, "unlock">;
  /** The run whose apply of the stack has not said how it ended, by the ledger or a status. */
  applyingRun(stackId: string): Promise<string | undefined>;
  /** Unset when GitHub does not say. */
  hasRunEnded(runUrl: string): Promise<boolean | undefined>;
  now(): string;
}

/** Frees a stack's state, if it is locked with this id and no run is known to be at work on it. */
export async function unlockStack(
  context: UnlockContext,
  selected: SelectedStack,
  lockId: string,
): Promise<StackResult> {
  const { request, pipeline } = context;
  const { stack } = selected;
  const stop = gatesOnPerson(stack, request);
  if (stop) return { ...emptyResult(selected), ...stop };

  const notes: Note[] = [];
  const unlessRunHasEnded = async (): Promise<Verdict | undefined> => {
    const runUrl = await context.applyingRun(stack.id);
    if (!runUrl) return undefined;
    const hasEnded = await context.hasRunEnded(runUrl);
    if (hasEnded === undefined) notes.push(cannotTell(runUrl));
    return hasEnded === false ? verdicts.lockIsInUse(runUrl) : undefined;
  };
  const result = await pipeline.unlock(selected, lockId, unlessRunHasEnded);
  if (result.status !== "no-changes") return result;
  return {
    ...result,
    notes: [...result.notes, ...notes, ...(await record(context, stack.id, lockId))],
  };
}

function cannotTell(runUrl: string): Note {
  const text = prose`tfpr could not look up whether ${runUrl}, which began an apply of this stack, has ended. With \`actions: read\` it can.`;
  return { level: "warning", text };
}

async function record(
  { request, ledger, now }: UnlockContext,
  stackId: string,
  lockId: string,
): Promise<Note[]> {
  const { commit, runUrl, actor, branch = "" } = request;
  const unlocked = { commit, at: now(), run: runUrl, approvedBy: actor, lockId };
  const fresh = newEntry(stackId, branch);
  const why = await ledger
    .update(
      stackId,
      (entry = fresh) => ({ ...entry, unlocked }),
      describeStep("unlocked", unlocked),
    )
    .then(
      (written) =>
        typeof written === "object"
          ? undefined
          : "It takes `contents: write`, and an entry that can be read.",
      messageOf,
    );
  return why
    ? [{ level: "warning", text: prose`The ledger does not record this unlock: ${why}` }]
    : [];
}
