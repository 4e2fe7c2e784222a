/** A value that a variable of the job holds. */
export interface Supplied {
  /** Such as `TF_VAR_database_url`. */
  name: string;
  /** All of the variable's value, even where only a line or an encoding of it stands. */
  value: string;
}

/** Where a secret stands in a text. */
export interface Span {
  from: number;
  to: number;
  /** Set when nothing else makes this text a secret. */
  supplied?: Supplied;
}

/** A value, taken apart at its masks. */
export interface MaskedValue {
  /** What is shown: one piece when the value holds no secret, and else one more than masks. */
  pieces: string[];
  /** For each mask, the values in it that are masked only because the job supplies them. */
  supplied: Supplied[][];
}

/** Secrets that overlap become one mask, with no remainder of either. */
export function cutAt(text: string, spans: Span[]): MaskedValue {
  const pieces: string[] = [];
  const supplied: Supplied[][] = [];
  // Of two spans in one place, the one that has another reason comes first, and so counts.
  const rank = (span: Span): number => (span.supplied ? 1 : 0);
  spans.sort((one, other) => one.from - other.from || other.to - one.to || rank(one) - rank(other));
  let end = -1;
  for (const span of spans) {
    if (span.from > end) {
      pieces.push(text.slice(Math.max(end, 0), span.from));
      supplied.push([]);
    }
    const inMask = supplied.at(-1) ?? [];
    if (span.supplied && span.to > end && !inMask.includes(span.supplied))
      inMask.push(span.supplied);
    end = Math.max(end, span.to);
  }
  return { pieces: [...pieces, text.slice(Math.max(end, 0))], supplied };
}

/** The spans of a pattern's first group that matched. The pattern needs the flags `d` and `g`. */
export function groupSpans(text: string, pattern: RegExp): Span[] {
  // `matchAll` copies the pattern, which costs more than searching a short text.
  if (text.search(pattern) === -1) return [];
  return [...text.matchAll(pattern)].flatMap(({ indices }) => {
    const group = indices?.slice(1).find(Boolean);
    return group ? [{ from: group[0], to: group[1] }] : [];
  });
}
