import { closest } from "fastest-levenshtein";

/** A sentence that offers the nearest of the known names. */
export function didYouMean(word: string, known: readonly string[]): string {
  return known.length > 0 ? `Did you mean \`${closest(word.toLowerCase(), known)}\`?` : "";
}
