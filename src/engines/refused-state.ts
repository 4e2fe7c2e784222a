import { readFile } from "node:fs/promises";
import { hostname } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { messageOf, outage, UserError } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import { retryOutages } from "../system/retry.ts";
import type { HeldLock } from "./engine.ts";

/** Seconds before each further try: two minutes in all. */
const WAITS = [1, 2, 4, 8, 15, 15, 15, 15, 15, 15, 15];
const MOST_MILLISECONDS = 120_000;
/** Terraform's own checks of a push, which no later try passes. */
const CONFLICT = /cannot (import|overwrite)[^\n]* state /;

/** The commands that saving a state takes. They run even after a cancellation. */
export interface StateCommands {
  pull(): Promise<string>;
  /** Under the state's lock, and never forced. */
  push(): Promise<unknown>;
  readLock(): Promise<HeldLock | undefined>;
  unlock(lockId: string): Promise<void>;
}

export interface RefusedState {
  file: string;
  /** The state that the apply started from. Unset when it is encrypted. */
  before?: string;
  /** When the apply took its lock, in milliseconds. Set only if it could not release that lock. */
  lockedBetween?: [from: number, to: number];
}

interface StoredState {
  outputs?: object;
  resources?: Array<{
    mode: string;
    module?: string;
    type: string;
    name: string;
    instances: Array<{ index_key?: string | number; attributes?: { id?: unknown } }>;
  }>;
}

class Conflict extends UserError {}

/** Tries for two minutes, or once more after a cancellation. The last failure is thrown. */
export async function saveRefusedState(
  refused: RefusedState,
  commands: StateCommands,
  signal: AbortSignal,
): Promise<void> {
  const deadline = Date.now() + MOST_MILLISECONDS;
  const attempt = (): Promise<void> => {
    const isLast = signal.aborted || Date.now() >= deadline;
    return save(refused, commands).catch((error: unknown) => {
      const isFinal = isLast || error instanceof Conflict || CONFLICT.test(messageOf(error));
      throw isFinal ? new UserError(messageOf(error)) : outage(messageOf(error));
    });
  };
  await retryOutages(attempt, { signal, waits: WAITS });
}

async function save(refused: RefusedState, commands: StateCommands): Promise<void> {
  const { file, before, lockedBetween } = refused;
  if (lockedBetween) {
    const lock = await commands.readLock();
    if (lock && wasTakenHere(lock, lockedBetween)) await commands.unlock(lock.id);
  }
  const [ours, theirs] = [stateIn(await readFile(file, "utf8")), stateIn(await commands.pull())];
  // A write can arrive although its answer is lost.
  if (ours.resources && isDeepStrictEqual(contentOf(ours), contentOf(theirs))) return;
  // Each refused write has raised our serial, so Terraform would take our state for the newer one.
  const known = new Set([...objectsIn(ours), ...objectsIn(stateIn(before ?? ""))]);
  if (before !== undefined && objectsIn(theirs).some((object) => !known.has(object))) {
    throw new Conflict(
      "Somebody else has added to the state since, and a push would lose that. Import what this apply created instead.",
    );
  }
  await commands.push();
}

function wasTakenHere({ holder }: HeldLock, [from, to]: [number, number]): boolean {
  if (!holder?.who.endsWith(`@${hostname()}`)) return false;
  const since = Date.parse(holder.since.replace(/ UTC$/, ""));
  return from <= since && since <= to;
}

function stateIn(text: string): StoredState {
  return (parseJson(text) ?? {}) as StoredState;
}

function contentOf({ resources = [], outputs = {} }: StoredState): StoredState {
  return { resources, outputs };
}

function objectsIn({ resources = [] }: StoredState): string[] {
  return resources
    .filter(({ mode }) => mode === "managed")
    .flatMap(({ module, type, name, instances }) =>
      instances.map(({ index_key: key, attributes }) =>
        JSON.stringify([module, type, name, key, attributes?.id]),
      ),
    );
}
