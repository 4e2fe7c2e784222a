import { type Note, type Prose, plainText } from "../model/prose.ts";
import type { StackName } from "../model/stack.ts";
import { annotate } from "../publish/publish.ts";
import type { Run } from "./run.ts";

export interface ListedStack {
  stack: StackName;
  takenBecause: Prose;
}

export function printStacks(run: Run, listed: ListedStack[], notes: Note[]): void {
  annotate(run, { results: [], modules: [], notes });
  const lines = listed
    .map(({ stack, takenBecause }) => `${stack.id}: ${plainText(takenBecause)}`)
    .join("\n");
  // In a terminal the list is the result, and goes to stdout.
  if (run.workflow) run.output.info(lines || "No stack to take.");
  else run.output.summarize(() => run.masker.mask(lines));
}
