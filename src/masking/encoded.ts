import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { base64Runs } from "./base64-runs.ts";
import type { Span } from "./spans.ts";

type Find = (text: string) => Span[];

/** A line's end, with what a diff or a diagnostic puts before the next line, or `\n` in a string. */
const LINE_BREAK = String.raw`\r?\n[ \t│]*(?:[+~-] +)?|(?:\\r)?\\n`;
const SHORTEST_LINE = 60;
const WRAPPED_BASE64 = new RegExp(
  String.raw`(?<![\w+/-])(?:[\w+/-]{${SHORTEST_LINE},76}(?:${LINE_BREAK}))+[\w+/=-]+`,
  "g",
);
const LINE = new RegExp(String.raw`(?:^|${LINE_BREAK})([\w+/=-]+)`, "dg");
/** One for each side of a diff, where the other side's lines may stand in between. */
const FOLDS = ["-", "\\+"].map(
  (other) =>
    new RegExp(String.raw`\r?\n(?:[ \t]*${other} .*\n){0,4}[ \t│]*(?:[+~!-] +)?|\\n +`, "g"),
);
const SHORTEST_BASE64 = 24;
const BASE64 = new RegExp(String.raw`[A-Za-z\d+/]{${SHORTEST_BASE64},}={0,2}`, "g");
const GZIP_START = "H4sI";
const MOST_UNPACKED_BYTES = 16 * 1024 * 1024;

/** Secrets in base64 that `base64` or a PEM file has broken into lines. */
export function inWrappedBase64(text: string, find: Find): Span[] {
  if (base64Runs(text, SHORTEST_LINE).length === 0) return [];
  return [...text.matchAll(WRAPPED_BASE64)].flatMap(({ 0: block, index }) => {
    let joined = "";
    const lines = [...block.matchAll(LINE)].map(({ 1: line = "", indices }) => {
      const start = joined.length;
      joined += line;
      return { start, end: joined.length, shift: index + (indices?.[1]?.[0] ?? 0) - start };
    });
    return [...find(joined), ...inBase64(joined, find)].flatMap((span) =>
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

/** Secrets that `yamlencode` or a diagnostic has broken at a space, and indented. */
export function inFoldedText(text: string, find: Find): Span[] {
  return FOLDS.flatMap((pattern) => acrossFolds(text, pattern, find));
}

function acrossFolds(text: string, pattern: RegExp, find: Find): Span[] {
  if (text.search(pattern) === -1) return [];
  // Where each fold stands in the joined text, and how much has been cut up to its end.
  const folds: Array<{ at: number; cut: number }> = [];
  const joined = text.replace(pattern, (fold: string, index: number) => {
    const cut = folds.at(-1)?.cut ?? 0;
    folds.push({ at: index - cut, cut: cut + fold.length - 1 });
    return " ";
  });
  const cutBefore = (place: number): number => {
    let [low, high] = [0, folds.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((folds[middle]?.at ?? 0) < place) low = middle + 1;
      else high = middle;
    }
    return folds[low - 1]?.cut ?? 0;
  };
  return find(joined).flatMap((span) => {
    const [first, last] = [cutBefore(span.from), cutBefore(span.to)];
    if (first === last) return [];
    return [{ ...span, from: span.from + first, to: span.to + last }];
  });
}

/** Secrets that only decoding shows: those in gzip, in UTF-16, in a URL, or in base64 once more. */
export function inBase64(text: string, find: Find): Span[] {
  const findInside: Find = (decoded) => [...find(decoded), ...inBase64(decoded, find)];
  return base64Runs(text, SHORTEST_BASE64).flatMap(({ from, to }) => {
    const padded = text.slice(from, to + "==".length);
    if (padded.search(BASE64) === -1) return [];
    return [...padded.matchAll(BASE64)].flatMap(({ 0: encoded, index }) => {
      const spans = encoded.includes(GZIP_START) ? inGzip(encoded, findInside) : [];
      return [...spans, ...inEncodedText(encoded, findInside)].map((span) => ({
        ...span,
        from: from + index + span.from,
        to: from + index + span.to,
      }));
    });
  });
}

/** As in `base64Parts`, the characters that a secret shares with its neighbours stay. */
function inEncodedText(encoded: string, find: Find): Span[] {
  const bytes = Buffer.from(encoded, "base64");
  const isWide = bytes[1] === 0 && bytes[3] === 0;
  if (!isWide && !isUtf8(bytes)) return [];
  const charset = isWide ? "utf16le" : "utf8";
  const decoded = bytes.toString(charset);
  const placeOf = (at: number): number =>
    (Buffer.byteLength(decoded.slice(0, at), charset) * 4) / 3;
  return find(decoded).map((span) => ({
    ...span,
    from: Math.ceil(placeOf(span.from)),
    to: Math.floor(placeOf(span.to)),
  }));
}

/** What `base64gzip` or cloud-init packed is masked whole when it holds a secret. */
function inGzip(encoded: string, find: Find): Span[] {
  const place = { from: encoded.indexOf(GZIP_START), to: encoded.length };
  const unpacked = unpack(encoded.slice(place.from));
  // Other base64 has these four characters by chance, but hardly at its start.
  if (unpacked === undefined) return place.from === 0 ? [place] : [];
  return find(unpacked).map((span) => ({ ...span, ...place }));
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
