import { codeList, type Note, prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { Stack } from "../model/stack.ts";
import type { Progress } from "./due.ts";
import { type ApplyRequest, isOnRunsBranch } from "./gates.ts";
import { newEntry, withOutputsChanged } from "./ledger/entry.ts";
import type { Ledger } from "./ledger/ledger.ts";
import type { ProgressReader } from "./progress-reader.ts";

// What the apply flow does about the stacks that read another's outputs.

export interface ReadersContext {
  request: ApplyRequest;
  ledger: Ledger;
  reader: ProgressReader;
  /** The stacks that directly read this one's outputs. */
  readersOf(stack: Stack): Stack[];
  now(): string;
}

/** The stacks that read these, directly or not, and that a changed output could so make due. */
export function possibleReaders(stacks: Stack[], readersOf: ReadersContext["readersOf"]): Stack[] {
  const found = new Set(stacks);
  for (const stack of found) for (const one of readersOf(stack)) found.add(one);
  return [...found].slice(new Set(stacks).size);
}

/**
 * Marks the readers due, and returns them. Call it with the `applying` write, so that both share a
 * push.
 */
export async function markReadersDue(
  context: ReadersContext,
  upstream: Stack,
  { waiting }: Progress,
): Promise<Stack[]> {
  const { request, ledger, reader } = context;
  const isManaged = ({ id, settings }: Stack): boolean =>
    settings.apply !== "never" && !ledger.read(id).entry?.applied?.destroyed;
  const readers = context.readersOf(upstream).filter(isManaged);
  const mark = async (stack: Stack): Promise<void> => {
    const { id, settings } = stack;
    const commits = isOnRunsBranch(stack, request) ? waiting.map(({ sha }) => sha) : [];
    const change = { upstream: upstream.id, commits, at: context.now() };
    const fresh = newEntry(id, settings.branch ?? request.defaultBranch ?? "");
    const message = `due: the outputs of ${upstream.id} change at ${request.commit.slice(0, 7)}`;
    const written = await ledger.update(
      id,
      (entry = fresh) => withOutputsChanged(entry, change),
      message,
    );
    if (written === "conflict" || !reader.has(id)) return;
    if (written !== "denied") return reader.readAgain(id);
    const { entry, version } = reader.of(id);
    reader.adopt(withOutputsChanged(entry, change), version);
  };
  await Promise.all(readers.map(mark));
  return readers;
}

export function readersLeftNote(readers: Stack[]): Note[] {
  if (readers.length === 0) return [];
  const names = codeList(readers.map(({ id }) => id));
  const text = prose`Its outputs changed, so ${names} must be planned again. This job does not do that: a later job for the same merge does, or else a re-run or the next merge.`;
  return [{ level: "warning", text }];
}

/** It is taken only because an output that it reads changed. */
export function isOnlyReader({ entry, unreported }: Progress): boolean {
  return (
    entry.dueFor !== undefined && !unreported.some(({ affected }) => affected.has(entry.stack))
  );
}

/**
 * The job may lack this stack's credentials, and never took it before it read another's outputs.
 */
export function asUnplannedReader(result: StackResult): StackResult {
  const text = prose`An output that it reads changed, but this job could not plan it, so it stays due. If this job lacks its credentials, leave it to another with \`stacks\`.`;
  const cause = result.error ? { language: "sh" as const, code: result.error } : undefined;
  const verdict = {
    code: UNPLANNED_READER,
    reason: text,
    differences: [],
    wayOut: prose`Once that is put right, a re-run or the next merge takes it.`,
  };
  const notes = cause
    ? [{ level: "warning" as const, text: prose`Its plan failed with:`, snippet: cause }]
    : [];
  return {
    ...result,
    status: "skipped",
    verdict,
    error: undefined,
    notes: [...result.notes, ...notes],
  };
}

export const UNPLANNED_READER = "unplanned-reader";
