import { createHash } from "node:crypto";

/** The first hex digits of the text's SHA-256. */
export function shortHash(text: string, digits = 16): string {
  return createHash("sha256").update(text).digest("hex").slice(0, digits);
}
