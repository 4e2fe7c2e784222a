import { createHash } from "node:crypto";

/** The first hex digits of the SHA-256 of a text, or of its pieces. */
export function shortHash(text: string | Iterable<string>, digits = 16): string {
  const hash = createHash("sha256");
  for (const piece of typeof text === "string" ? [text] : text) hash.update(piece);
  return hash.digest("hex").slice(0, digits);
}
