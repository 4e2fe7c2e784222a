import type { Span } from "./spans.ts";

/** Both alphabets of base64, by character code. */
const IS_BASE64 = Array.from({ length: 128 }, (_, code) =>
  /[\w+/-]/.test(String.fromCharCode(code)),
);

/**
 * Where at least so many characters of base64 stand together. It looks at the far end of a possible
 * run first, and so skips most of a text. A regular expression takes ten times as long.
 */
export function base64Runs(text: string, shortest: number): Span[] {
  const isBase64 = (at: number): boolean => IS_BASE64[text.charCodeAt(at)] === true;
  const runs: Span[] = [];
  let from = 0;
  while (from + shortest <= text.length) {
    let back = from + shortest - 1;
    while (back >= from && isBase64(back)) back--;
    if (back >= from) {
      from = back + 1;
      continue;
    }
    let to = from + shortest;
    while (to < text.length && isBase64(to)) to++;
    runs.push({ from, to });
    from = to + 1;
  }
  return runs;
}
