/** A fault that the user can mend. Its message names the cause and the way out, and is shown with no stack trace. */
export class UserError extends Error {
  /** GitHub is down, and nobody did anything wrong. */
  isOutage = false;
}

export function messageOf(error: unknown): string {
  return String((error as { message?: unknown } | undefined)?.message ?? error);
}
