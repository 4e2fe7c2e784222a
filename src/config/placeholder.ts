/** Stands in a suggestion for a value that the code does not show. The settings reject it. */
export const PLACEHOLDER = "FILL_IN";

/** As a value, a part of a path, or the value of `key=value`; not as part of a longer name. */
export function holdsPlaceholder(text: string): boolean {
  return new RegExp(`\\b${PLACEHOLDER}\\b`).test(text);
}
