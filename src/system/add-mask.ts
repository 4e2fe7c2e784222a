// `::add-mask::` is how a program that is written for GitHub Actions names a secret that it has
// fetched. The runner never sees the line, since tfpr reads each program's output itself.

/** It opens its line, or follows what Terraform puts before a program's words, such as `Output: `. */
const COMMAND =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code may come first
  /(^(?:[ \t│]|\x1b\[[\d;]*m)*|: )(?:::add-mask ?::|##\[add-mask\])([^\n]*)(\n?)/gim;
/** After other text, such as a time or a line that was not ended, only a token is taken for one. */
const LATE_COMMAND = /::add-mask::([\w./+=~-]{8,})$/gim;
const ESCAPES: Record<string, string> = { "%0A": "\n", "%0D": "\r", "%25": "%" };

/** Like the runner's own list of masks, this holds for every program of the process. */
const listeners: Array<(secrets: string[]) => void> = [];

export function onAddMask(listener: (secrets: string[]) => void): void {
  listeners.push(listener);
}

/** For secrets that a program gives away by other means than the command. */
export function addMask(secrets: string[]): void {
  for (const listener of listeners) listener(secrets);
}

/** Obeys each command in a program's output, and returns the output without them. */
export function obeyAddMask(output: string): string {
  if (!/add-mask/i.test(output)) return output;
  return output
    .replace(COMMAND, (_, before: string, value: string, lineEnd: string) => {
      obey(value);
      return before === ": " ? `:${lineEnd}` : "";
    })
    .replace(LATE_COMMAND, (_, value: string) => {
      obey(value);
      return "";
    });
}

function obey(value: string): void {
  const secret = value.trim();
  addMask([secret, secret.replace(/%0A|%0D|%25/g, (code) => ESCAPES[code] ?? code)]);
}

/**
 * For output that quotes files or a plan's values, where anybody's text can stand. Only what a
 * wrapper prints before the program starts is obeyed.
 */
export function obeyLeadingAddMask(output: string): string {
  return output.replace(/^(?:::add-mask::.*\r?\n)+/, obeyAddMask);
}
