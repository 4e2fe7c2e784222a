import { append, cached } from "../model/collections.ts";
import type { Secret } from "../model/plan.ts";
import type { Environment, MaskRule } from "../model/settings.ts";
import { PublicNames, type PublicText } from "./public-names.ts";
import { formsOf, leavesOfJson, SHORTEST_SECRET } from "./secret-forms.ts";

export const MASK = "***";
const FILTER_SIZE = 1 << 16;
/** Each character shifts the hash left by this much, so that it soon leaves the filter. */
const HASH_SHIFT = 3;

/** Why a text is masked, which decides where it may stay. */
interface Source {
  /** `rule`: the settings name it. `leaf`: of a sensitive JSON. `key`: of a sensitive map. */
  kind: "rule" | "value" | "leaf" | "key";
  text: string;
}

type Span = [from: number, to: number];

/** Hides secrets wherever they show up, in time that grows with the text, not with their number. */
export class Masker {
  readonly #given = new Map<string, Source>();
  readonly #sourcesByForm = new Map<string, Source[]>();
  readonly #lengthsByStart = new Map<string, Set<number>>();
  /** Rules out nearly every position without making a string of it. */
  readonly #filter = new Uint8Array(FILTER_SIZE);
  readonly #public = new PublicNames();
  #patterns: RegExp[] = [];
  #isUnmasked: (attribute: string) => boolean = () => false;

  add(secrets: Iterable<Secret>): void {
    for (const secret of secrets) {
      if (typeof secret === "string") this.#learn({ kind: "value", text: secret });
      else if (!secret.attribute || !this.#isUnmasked(secret.attribute))
        this.#learn({ kind: secret.isKey ? "key" : "value", text: secret.value });
    }
  }

  addRules(rules: MaskRule[], environment: Environment): void {
    for (const rule of rules) {
      if ("env" in rule) this.#learn({ kind: "rule", text: environment[rule.env] ?? "" });
      else this.#patterns.push(rule.regexp);
    }
  }

  /** From now on, a value is no secret merely because one of these attributes holds it. */
  unmask(isUnmasked: (attribute: string) => boolean): void {
    this.#isUnmasked = isUnmasked;
  }

  allow(read: () => PublicText): void {
    this.#public.add(read);
  }

  /** With the same secrets and settings, but nothing allowed. */
  copy(): Masker {
    const copy = new Masker();
    for (const source of this.#given.values()) copy.#learn(source);
    copy.#patterns = [...this.#patterns];
    copy.#isUnmasked = this.#isUnmasked;
    return copy;
  }

  mask(text: string): string {
    const spans = this.#find(text, false);
    return spans.length === 0 ? text : piecesAround(text, spans).join(MASK);
  }

  /** The pieces of a value that are left between its secrets: one, when it holds none. */
  shownPieces(value: string): string[] {
    const spans = this.#find(value, true);
    return spans.length === 0 ? [value] : piecesAround(value, spans);
  }

  #learn(source: Source): void {
    const { kind, text } = source;
    if (text.length < SHORTEST_SECRET || this.#given.has(kind + text)) return;
    this.#given.set(kind + text, source);
    for (const form of formsOf(text).map(unwrapped)) {
      const start = form.slice(0, SHORTEST_SECRET);
      append(this.#sourcesByForm, form, source);
      cached(this.#lengthsByStart, start, () => new Set<number>()).add(form.length);
      this.#filter[start.split("").reduce((hash, unit) => roll(hash, unit.charCodeAt(0)), 0)] = 1;
    }
    for (const leaf of leavesOfJson(text)) {
      const isAsSecret = kind === "rule" || leaf.hasSecretName;
      this.#learn({ kind: isAsSecret ? kind : "leaf", text: leaf.text });
    }
  }

  #find(text: string, isValue: boolean): Span[] {
    const found: Span[] = [];
    const [filter, end] = [this.#filter, this.#sourcesByForm.size > 0 ? text.length : 0];
    for (let last = 0, hash = 0; last < end; last++) {
      hash = roll(hash, text.charCodeAt(last));
      if (filter[hash] === 0 || last + 1 < SHORTEST_SECRET) continue;
      const from = last + 1 - SHORTEST_SECRET;
      for (const length of this.#lengthsByStart.get(unwrapped(text.slice(from, last + 1))) ?? []) {
        const span: Span = [from, from + length];
        const sources = this.#sourcesByForm.get(unwrapped(text.slice(...span)));
        if (sources && this.#mustHide(text, span, sources, isValue)) found.push(span);
      }
    }
    for (const pattern of this.#patterns) {
      // `matchAll` copies the pattern, which costs more than searching a short text.
      if (text.search(pattern) === -1) continue;
      for (const { 0: match, index } of text.matchAll(pattern))
        if (match) found.push([index, index + match.length]);
    }
    return found;
  }

  #mustHide(text: string, [from, to]: Span, sources: Source[], isValue: boolean): boolean {
    if (sources.some(({ kind }) => kind === "rule")) return true;
    const isSecretHere = (source: Source): boolean => {
      if (source.kind === "value") return true;
      if (this.#public.isLiteral(source.text)) return false;
      return source.kind === "leaf" || !this.#public.isName(source.text);
    };
    return sources.some(isSecretHere) && !this.#public.shelters(text, from, to, isValue);
  }
}

/** Secrets that overlap become one mask, with no remainder of either. */
function piecesAround(text: string, spans: Span[]): string[] {
  const pieces: string[] = [];
  let end = -1;
  for (const [from, to] of spans.sort(([one], [other]) => one - other)) {
    if (from > end) pieces.push(text.slice(Math.max(end, 0), from));
    end = Math.max(end, to);
  }
  return [...pieces, text.slice(Math.max(end, 0))];
}

/** Terraform wraps its diagnostics, turning a space into a newline, so the two count as one. */
function unwrapped(text: string): string {
  return text.replaceAll("\n", " ");
}

function roll(hash: number, unit: number): number {
  return ((hash << HASH_SHIFT) ^ (unit === 10 ? 32 : unit)) & (FILTER_SIZE - 1);
}
