import { gunzipSync } from "node:zlib";
import type { Span } from "./spans.ts";

type Find = (text: string) => Span[];

/** A line's end, with what a diff or a diagnostic puts before the next line, or `\n` in a string. */
const LINE_BREAK = String.raw`\r?\n[ \t│]*(?:[+~-] +)?|(?:\\r)?\\n`;
const WRAPPED_BASE64 = new RegExp(
  String.raw`(?<![\w+/-])(?:[\w+/-]{60,76}(?:${LINE_BREAK}))+[\w+/=-]+`,
  "g",
);
const LINE = new RegExp(String.raw`(?:^|${LINE_BREAK})([\w+/=-]+)`, "dg");
const GZIP_IN_BASE64 = /H4sI[A-Za-z\d+/]{20,}={0,2}/g;
const MOST_UNPACKED_BYTES = 16 * 1024 * 1024;

/** Secrets in base64 that `base64` or a PEM file has broken into lines. */
export function inWrappedBase64(text: string, find: Find): Span[] {
  if (text.search(WRAPPED_BASE64) === -1) return [];
  return [...text.matchAll(WRAPPED_BASE64)].flatMap(({ 0: block, index }) => {
    let joined = "";
    const lines = [...block.matchAll(LINE)].map(({ 1: line = "", indices }) => {
      const start = joined.length;
      joined += line;
      return { start, end: joined.length, shift: index + (indices?.[1]?.[0] ?? 0) - start };
    });
    return [...find(joined), ...inGzip(joined, find)].flatMap((span) =>
      lines
        .filter(({ start, end }) => span.from < end && span.to > start)
        .map(({ start, end, shift }) => ({
          ...span,
          from: Math.max(span.from, start) + shift,
          to: Math.min(span.to, end) + shift,
        })),
    );
  });
}

/** What `base64gzip` or cloud-init packed is masked whole when it holds a secret. */
export function inGzip(text: string, find: Find): Span[] {
  if (!text.includes("H4sI")) return [];
  return [...text.matchAll(GZIP_IN_BASE64)].flatMap(({ 0: packed, index }) => {
    const place = { from: index, to: index + packed.length };
    const unpacked = unpack(packed);
    if (unpacked === undefined) return [place];
    return find(unpacked).map((span) => ({ ...span, ...place }));
  });
}

/** Unset for what is cut or too large, and so cannot be shown to hold no secret. */
function unpack(packed: string): string | undefined {
  try {
    const options = { maxOutputLength: MOST_UNPACKED_BYTES };
    return gunzipSync(Buffer.from(packed, "base64"), options).toString();
  } catch {
    return undefined;
  }
}
