import { unique } from "../model/collections.ts";
import { parseJson } from "../model/json.ts";
import type { Json } from "../model/plan.ts";
import { isSecretName } from "./secret-names.ts";

/** Anything shorter, such as `true` or `1`, would black out the report. */
export const SHORTEST_SECRET = 6;

/** The ways in which a secret, or a part of it, may be printed. */
export function formsOf(secret: string): string[] {
  const whole = secret.trim();
  if (whole.length < SHORTEST_SECRET) return [];
  const lines = whole.includes("\n") ? whole.split("\n").map((line) => line.trim()) : [];
  // A line of punctuation alone, such as `}]},`, is the shape of a secret and not its content.
  const parts = [whole, secret, ...lines.filter((line) => /[\p{L}\p{N}]/u.test(line))].filter(
    (part) => part.length >= SHORTEST_SECRET,
  );
  const base64 = Buffer.from(secret).toString("base64");
  // Through a buffer, since encodeURIComponent throws on half a character.
  const inUrl = encodeURIComponent(Buffer.from(whole).toString());
  return unique([...parts.flatMap(quotedForms), base64, inUrl, inUrl.replaceAll("%20", "+")]);
}

function quotedForms(text: string): string[] {
  if (/^[\w .:/+=@-]*$/.test(text)) return [text];
  const quote = (inner: string): string => JSON.stringify(inner).slice(1, -1);
  const json = quote(text);
  const fromJsonencode = json.replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const asHcl = json.replace(/([$%])\{/g, "$1$1{");
  return [text, json, asHcl, fromJsonencode, quote(json), quote(fromJsonencode)];
}

interface JsonLeaf {
  text: string;
  /** It stands below a key such as `password`. */
  hasSecretName: boolean;
}

/** The strings and numbers in a secret that is JSON. */
export function leavesOfJson(secret: string): JsonLeaf[] {
  const leavesOf = (value: Json | undefined, hasSecretName: boolean): JsonLeaf[] => {
    if (typeof value === "string" || typeof value === "number")
      return [{ text: String(value), hasSecretName }];
    return Object.entries(value ?? {}).flatMap(([key, inner]) =>
      leavesOf(inner, hasSecretName || isSecretName(key)),
    );
  };
  const text = secret.trim();
  return /^[[{"]/.test(text) ? leavesOf(parseJson(text), false) : [];
}
