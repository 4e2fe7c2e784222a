import { join } from "node:path";
import { parseDocument } from "yaml";
import { type Note, prose } from "../model/prose.ts";
import type { StackResult } from "../model/result.ts";
import { isFile, readText } from "../system/files.ts";

const WORKFLOWS = ".github/workflows";

/**
 * Whether a workflow of the checkout runs tfpr on comments. Nobody is told to paste a command that
 * nothing hears.
 */
export function listensForComments(workspace: string, paths: Iterable<string>): boolean {
  const workflows = [...paths].filter(
    (path) => path.startsWith(`${WORKFLOWS}/`) && /\.ya?ml$/.test(path),
  );
  return workflows.some(
    (path) => isFile(join(workspace, path)) && hearsCommands(readText(join(workspace, path))),
  );
}

function hearsCommands(workflow: string): boolean {
  if (!workflow.includes("tfpr")) return false;
  const events: unknown = parseDocument(workflow).get("on");
  return /"issue_comment"/.test(JSON.stringify(events) ?? "");
}

/** The comment that does what the result's way out says, where there is one. */
export function commandToPaste({ stack, verdict, lockId }: StackResult): Note[] {
  const paste = (code: string): Note[] => [
    {
      level: "info",
      text: prose`Or write this in a comment on the merged pull request or the drift issue:`,
      snippet: { language: "sh", code },
    },
  ];
  if (lockId) return paste(`/tfpr unlock ${stack.id} ${lockId}`);
  return verdict?.planId ? paste(`/tfpr approve ${verdict.planId}`) : [];
}

/** Completes "To get a new plan, ...". */
export function howToPlanAgain(hearsCommands = false): string {
  return hearsCommands ? "comment `/tfpr plan`" : "re-run all jobs, or update the branch";
}
