import { messageOf } from "../model/errors.ts";
import type { Note } from "../model/prose.ts";
import type { Change } from "../model/stack.ts";
import { faultNote, previewReadmes, updateReadmes } from "../readmes/update.ts";
import type { Run } from "./run.ts";

/** `command: docs`: regenerates the READMEs that a change has outdated. Returns the exit code. */
export function docs(run: Run, change: Change | "all"): Promise<number> {
  return updateReadmes(run, change, { branch: run.request.readmeBranch, severity: "error" });
}

/**
 * The same beside a plan or an apply, whose result it must not hide. Only `docs: check` fails the
 * job, so that a README never keeps a later job from starting.
 */
export async function docsAside(run: Run, change: Change | "all"): Promise<number> {
  const severity = run.settings.docs === "check" ? "error" : "warning";
  try {
    return await updateReadmes(run, change, { branch: run.request.readmeBranch, severity });
  } catch (error) {
    run.output.annotate({ severity, title: "terraform-docs", message: messageOf(error) });
    return Number(severity === "error");
  }
}

/** For the plan comment: what the merge will do to READMEs. It never fails. */
export function readmeNotes(run: Run, change: Change): Promise<Note[]> {
  return previewReadmes(run, change).catch((error: unknown) => [faultNote(messageOf(error))]);
}
