import { spawn } from "node:child_process";
import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { mebibytes } from "../model/limits.ts";
import { obeyAddMask } from "../system/add-mask.ts";
import { Cancelled, exitOf } from "../system/process.ts";
import { addRunning } from "../system/running.ts";
import { cwdOf, type Workdir } from "../system/workdir.ts";
import type { ApplyOptions, ApplyRun } from "./engine.ts";
import { type Diagnostic, formatDiagnostic } from "./terraform-diagnostics.ts";

export interface ApplyCommand extends ApplyOptions {
  program: string;
  /** They must ask for `-json`. */
  args: string[];
  /** Where the program's output goes. */
  logFile: string;
}

/** An apply as Terraform left it, before tfpr has seen to a state that the backend refused. */
export interface EndedApply {
  run: ApplyRun;
  /** Those of `errors` that say only that the state was not saved, or its lock not released. */
  backendErrors: string[];
  isStateRefused: boolean;
  /** When it took the lock, in milliseconds. Set only if it could not release that lock. */
  lockedBetween?: [from: number, to: number];
}

interface Message {
  type?: string;
  "@message"?: string;
  diagnostic?: Diagnostic;
  hook?: {
    resource?: { addr: string };
    /** What is done to the resource, or in `action_*` messages the action that is invoked. */
    action?: string | { addr: string };
  };
}

const PROGRESS = new Set([
  "apply_start",
  "apply_progress",
  "apply_complete",
  "apply_errored",
  "change_summary",
]);
const CHATTER = new Set(["provision_progress", "action_progress", "log"]);
const STATE_REFUSED = /^Failed to (save state|persist state to backend|serialize state)/;
const LOCK_KEPT = /^Error releasing the state lock/;
const POLL_MILLISECONDS = 200;
/** How much is kept of the start of the chatter, and again of its end. */
const KEPT_CHATTER = 2 * 1024 * 1024;
const LONGEST_LINE = 8 * 1024 * 1024;
const LONG_LINE_NOTE = `A line of more than ${mebibytes(LONGEST_LINE)} is left out.`;

/** Runs an apply to its end, and reads its messages as they come. */
export async function runApply(workdir: Workdir, command: ApplyCommand): Promise<EndedApply> {
  const { env, signal } = workdir;
  const { program, args, logFile, runningDirectory, onProgress } = command;
  if (signal.aborted) throw new Cancelled();
  const startedAt = Date.now();
  let firstStepAt: number | undefined;
  // A file, not a pipe: if the runner kills tfpr, a broken pipe would kill Terraform before it has
  // saved the state.
  const writer = openSync(logFile, "w", 0o600);
  const child = spawn(program, args, {
    cwd: cwdOf(workdir),
    env,
    detached: true,
    stdio: ["ignore", writer, writer],
  });
  closeSync(writer);
  const running =
    child.pid === undefined ? undefined : addRunning(runningDirectory, "apply", child.pid);

  const run: Omit<ApplyRun, "chatter"> = {
    succeeded: false,
    finished: [],
    finishedActions: [],
    progress: [],
    errors: [],
  };
  const backend: Omit<EndedApply, "run"> = { backendErrors: [], isStateRefused: false };
  const addError = (diagnostic: Diagnostic): void => {
    const text = obeyAddMask(formatDiagnostic(diagnostic));
    const [isRefusal, isLock] = [STATE_REFUSED, LOCK_KEPT].map((one) =>
      one.test(diagnostic.summary),
    );
    run.errors.push(text);
    if (isRefusal || isLock) backend.backendErrors.push(text);
    if (isRefusal) backend.isStateRefused = true;
    if (isLock) backend.lockedBetween = [startedAt, firstStepAt ?? Date.now()];
  };
  const chatter = new Chatter();
  const stop = follow(logFile, (line) => {
    const { type = "", diagnostic, hook, "@message": text = "" } = parse(line);
    if (diagnostic?.severity === "error") addError(diagnostic);
    else if (diagnostic) chatter.add(formatDiagnostic(diagnostic));
    else if (CHATTER.has(type)) chatter.add(text);
    else if (type === "action_complete" && typeof hook?.action === "object")
      run.finishedActions.push(hook.action.addr);
    else if (PROGRESS.has(type)) {
      firstStepAt ??= Date.now();
      const address = hook?.resource?.addr ?? "";
      // An id can be a secret that nobody knows of yet.
      const safe = address + text.slice(address.length).replace(/ \[(?!\w+ elapsed\]$).*$/s, "");
      run.progress.push(safe);
      onProgress(safe);
      if (type === "apply_complete") run.finished.push({ address, action: String(hook?.action) });
    }
  });
  try {
    run.succeeded = (await exitOf(child, signal, running?.interrupt)) === 0;
  } finally {
    stop();
    running?.remove();
  }
  return { ...backend, run: { ...run, chatter: chatter.kept() } };
}

/** An apply is never stopped for printing too much. Whole messages go from the middle instead. */
class Chatter {
  readonly #start: string[] = [];
  #startSize = 0;
  #end: string[] = [];
  #endSize = 0;
  #leftOut = 0;

  add(message: string): void {
    const text = obeyAddMask(message);
    if (this.#startSize < KEPT_CHATTER) {
      this.#start.push(text);
      this.#startSize += text.length + 1;
      return;
    }
    this.#end.push(text);
    this.#endSize += text.length + 1;
    if (this.#endSize > 2 * KEPT_CHATTER) this.#trim();
  }

  kept(): string[] {
    this.#trim();
    if (this.#leftOut === 0) return [...this.#start, ...this.#end];
    const note = `${this.#leftOut} lines are left out here. tfpr keeps the first and the last ${mebibytes(KEPT_CHATTER)} of an apply's output.`;
    return [...this.#start, note, ...this.#end];
  }

  #trim(): void {
    let dropped = 0;
    for (const text of this.#end) {
      if (this.#endSize <= KEPT_CHATTER) break;
      this.#endSize -= text.length + 1;
      dropped++;
    }
    this.#end = this.#end.slice(dropped);
    this.#leftOut += dropped;
  }
}

/** A crash, or an error from before the apply starts, is plain text. */
function parse(line: string): Message {
  try {
    return { ...JSON.parse(line) };
  } catch {
    return { type: "log", "@message": line };
  }
}

/** Reads a growing file line by line. The function returned reads the rest and stops. */
function follow(file: string, onLine: (line: string) => void): () => void {
  const reader = openSync(file, "r");
  const decoder = new StringDecoder();
  const buffer = Buffer.alloc(64 * 1024);
  let line = "";
  let isTooLong = false;
  const extendLine = (text: string): void => {
    isTooLong ||= line.length + text.length > LONGEST_LINE;
    // A line that was cut could end in the first half of a secret, which nothing would mask.
    line = isTooLong ? LONG_LINE_NOTE : line + text;
  };
  const drain = (): void => {
    for (let size = readSync(reader, buffer); size > 0; size = readSync(reader, buffer)) {
      const [first = "", ...others] = decoder.write(buffer.subarray(0, size)).split("\n");
      extendLine(first);
      for (const next of others) {
        onLine(line);
        line = next;
        isTooLong = false;
      }
    }
  };
  const timer = setInterval(drain, POLL_MILLISECONDS);
  return () => {
    clearInterval(timer);
    drain();
    closeSync(reader);
    if (line) onLine(line);
  };
}
