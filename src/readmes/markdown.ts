// Just enough Markdown to tell a README's markers and headings from text that mentions them.

interface Line {
  text: string;
  /** Where it starts in the README. */
  offset: number;
}

export type Markers = [begin: string, end: string];

const FENCE = /^\s*(?:[-*+] +|\d+\. +)?(`{3,}(?!.*`)|~{3,})/;
const INDENTED_CODE = /^( {4}|\t)/;
/** As UTF-8's three bytes. */
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

/** The lines outside code blocks, trimmed. `readme` has one character for each byte. */
function proseLines(readme: string): Line[] {
  const lines = [...readme.matchAll(/^.*$/gm)]
    .filter((match) => readme.slice(match.index - 1, match.index + 1) !== "\r\n")
    .map((match) => ({ text: match[0].replace(BYTE_ORDER_MARK, ""), offset: match.index }));
  const kept: Line[] = [];
  let lastOfCode = -1;
  for (const [index, { text, offset }] of lines.entries()) {
    if (index <= lastOfCode) continue;
    const fence = text.match(FENCE)?.[1];
    if (fence) {
      // A fence that is never closed hides nothing, or each run would append a section inside it.
      const closing = new RegExp(`^\\s*${fence}+\\s*$`);
      lastOfCode = lines.findIndex((line, later) => later > index && closing.test(line.text));
    } else if (!INDENTED_CODE.test(text)) {
      kept.push({ text: text.replace(/^ +|[ \t]+$/g, ""), offset });
    }
  }
  return kept;
}

/** Where each marker starts, if it is there. A marker has its line to itself, or to the pair. */
export function findMarkers(readme: string, [begin, end]: Markers): { from?: number; to?: number } {
  const isPair = (text: string): boolean =>
    text.startsWith(begin) && text.slice(begin.length).trim() === end;
  const lines = proseLines(readme);
  const offsetOf = (marker: string, after: number): number | undefined =>
    lines
      .filter(({ text }) => text === marker || isPair(text))
      .map(({ offset }) => readme.indexOf(marker, offset))
      .find((offset) => offset > after);
  const from = offsetOf(begin, -1);
  return { from, to: offsetOf(end, from ?? -1) };
}

export function headingsOf(readme: string): Array<{ level: number; title: string }> {
  const lines = proseLines(readme).map(({ text }) => text);
  return lines.flatMap((text, index) => {
    const [, hashes, title] = text.match(/^(#+)\s*(.*?)[ #]*$/) ?? [];
    if (hashes && title) return [{ level: hashes.length, title }];
    const underline = lines[index + 1]?.match(/^(=+|--+)$/)?.[0];
    if (!text || !underline) return [];
    return [{ level: underline.startsWith("=") ? 1 : 2, title: text }];
  });
}
