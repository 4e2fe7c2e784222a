/** A fault that the user can mend. Its message names the cause and the way out, and is shown with no stack trace. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  return String((error as { message?: unknown } | undefined)?.message ?? error);
}
