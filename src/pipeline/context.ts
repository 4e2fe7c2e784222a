import type { Prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import type { Environment } from "../model/settings.ts";
import type { Stack } from "../model/stack.ts";
import type { Output } from "../output/output.ts";
import type { Masker } from "../plan/masker.ts";
import type { Repository } from "../stacks/repository.ts";
import type { Toolbox } from "../tools/install/toolbox.ts";

/** What the steps of a stack need from the run. */
export interface PipelineContext {
  /** The top of the checkout. */
  workspace: string;
  /** tfpr's own, and at the same path on every run. */
  tempDirectory: string;
  /** What child processes get. */
  environment: Environment;
  repository: Repository;
  toolbox: Toolbox;
  masker: Masker;
  output: Output;
  /** Aborts when the run is cancelled. */
  signal: AbortSignal;
}

/** A stack that a run takes. */
export interface Job {
  stack: Stack;
  takenBecause: Prose;
}

/** The result of a stack before any of its steps. */
export function emptyResult({ stack: { id, directory, environment }, takenBecause }: Job): StackResult {
  return {
    stack: { id, directory, environment },
    takenBecause,
    status: "failed",
    steps: [],
    findings: [],
    notes: [],
    advice: [],
  };
}
