import { UserError } from "../model/errors.ts";

const OUTAGE =
  /(error:|HTTP) (5\d\d|429)|rate limit|Could not resolve host|Failed to connect|timed out|Connection reset|Empty reply|early EOF|hung up unexpectedly|unexpected disconnect|No space left/i;
/** These look like refusals, and pass. */
const PASSING_PUSH_FAULT =
  /fatal error in commit_refs|\[remote rejected\].* \(failure\)|\[remote failure\]|Internal Server Error|due to timeout/;
const FORBIDDEN = /(error:|HTTP) 40[34]|not found|Authentication failed/;
const BAD_TOKEN = /could not read Username/;

/** GitHub answered that the token may not push. */
export function isDenial(stderr: string): boolean {
  return /(error:|HTTP) 403/.test(stderr) && !/rate limit/i.test(stderr);
}

/** Whether the same command may work a moment later. */
export function isOutage(stderr: string): boolean {
  return (OUTAGE.test(stderr) || PASSING_PUSH_FAULT.test(stderr)) && !isDenial(stderr);
}

/** `grant` says how to give the token the permission that this takes. */
export function remoteFailure(to: string, grant: string, stderr: string): UserError {
  const sentences = [`tfpr could not ${to}.`, wayOut(grant, stderr), `git said: ${stderr.trim()}`];
  const error = new UserError(sentences.filter(Boolean).join(" "));
  error.isOutage = isOutage(stderr);
  return error;
}

function wayOut(grant: string, stderr: string): string {
  if (stderr.includes("No space left"))
    return "The runner's disk is full: free some of it in a step before tfpr.";
  if (isOutage(stderr)) return "Re-run the job when GitHub is back.";
  if (FORBIDDEN.test(stderr)) return `The token lacks a permission: ${grant}.`;
  if (BAD_TOKEN.test(stderr))
    return "GitHub did not accept the token: check the `github-token` input.";
  return "";
}

export function fetchFailure(stderr: string): UserError {
  return remoteFailure(
    "fetch from the repository",
    "add `contents: read` to the workflow's `permissions`",
    stderr,
  );
}
