// HCL as a flat list of tokens, which is the same however the code is laid out or commented.
// It is far quicker than parsing, and takes any text.

const CODE = /\s+|#.*|\/\/.*|\/\*[\s\S]*?\*\/|(<<-?[\w-]+\n|[\p{L}\p{N}_][\p{L}\p{N}_-]*|\S)/uy;
const QUOTED_TEXT = /(?:[^"\\$%]+|\\.|\$\$\{|%%\{|[$%](?!\{))+|[$%]\{|[\s\S]/y;
const HEREDOC_TEXT = /(?:[^$%]+|\$\$\{|%%\{|[$%](?!\{))+|[$%]\{/y;
const HEREDOC = "<<";
const OPENERS = new Set(["(", "[", "{", "${", "%{"]);
const CLOSERS = new Set([")", "]", "}"]);

export function tokensOf(source: string): string[] {
  return scan(source.replaceAll("\r\n", "\n"), []);
}

/** `open` holds the quotes and brackets that the text starts inside of. */
function scan(text: string, open: string[]): string[] {
  let tokens: string[] = [];
  for (let at = 0; at < text.length; ) {
    const inside = open.at(-1);
    if (inside === '"' || inside === HEREDOC) {
      const [piece] = matchAt(inside === HEREDOC ? HEREDOC_TEXT : QUOTED_TEXT, text, at);
      if (piece === '"' && inside === '"') open.pop();
      if (piece === "${" || piece === "%{") open.push(piece);
      tokens.push(piece);
      at += piece.length;
      continue;
    }
    const [match, token] = matchAt(CODE, text, at);
    at += match.length;
    if (token?.startsWith(HEREDOC)) {
      const { body, length } = heredocIn(text.slice(at), token);
      tokens = tokens.concat('"', scan(body, [HEREDOC]), '"');
      at += length;
      continue;
    }
    // In an object, a comma and a new line mean the same.
    if (token === undefined || (token === "," && inside === "{")) continue;
    if (CLOSERS.has(token) && tokens.at(-1) === ",") tokens.pop();
    if (CLOSERS.has(token)) open.pop();
    if (token === '"' || OPENERS.has(token)) open.push(token);
    tokens.push(token);
  }
  return tokens;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray {
  pattern.lastIndex = at;
  return pattern.exec(text) as RegExpExecArray;
}

function heredocIn(rest: string, start: string): { body: string; length: number } {
  const end = new RegExp(`^[ \\t]*${start.replace(/^<<-?/, "").trim()}[ \\t]*$`, "m").exec(rest);
  const body = rest.slice(0, end?.index);
  const length = body.length + (end?.[0].length ?? 0);
  if (!start.startsWith("<<-")) return { body, length };
  const indents = body.match(/^[ \t]*(?=\S)/gm) ?? [];
  const indent = indents.reduce((least, { length }) => Math.min(least, length), body.length);
  return { body: body.replace(new RegExp(`^[ \\t]{0,${indent}}`, "gm"), ""), length };
}

/** The position after the bracket that closes the one at `start`. */
export function endOfBracket(tokens: string[], start: number): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    if (OPENERS.has(tokens[at] as string)) depth++;
    if (CLOSERS.has(tokens[at] as string) && --depth === 0) return at + 1;
  }
  return tokens.length;
}

/** The steps of the reference that starts here, as in `local`, `.a`, `[0]`. */
export function stepsAt(tokens: string[], start: number): string[][] {
  const steps = [tokens.slice(start, start + 1)];
  for (let at = start + 1; tokens[at] === "." || tokens[at] === "["; ) {
    const end = tokens[at] === "." ? at + 2 : endOfBracket(tokens, at);
    steps.push(tokens.slice(at, end));
    at = end;
  }
  return steps;
}
