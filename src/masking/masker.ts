import { cached } from "../model/collections.ts";
import type { Environment, MaskRule } from "../model/settings.ts";
import { formsOf, SHORTEST_SECRET } from "./secret-forms.ts";

export const MASK = "***";
const FILTER_SIZE = 1 << 16;
/** Each character shifts the hash left by this much, so after `SHORTEST_SECRET` characters it has left the filter. */
const HASH_SHIFT = 3;

/** Hides secrets wherever they show up, in time that grows with the text and not with their number. */
export class Masker {
  readonly #given = new Set<string>();
  readonly #forms = new Set<string>();
  readonly #lengthsByStart = new Map<string, Set<number>>();
  /** Rules out nearly every position without making a string of it. */
  readonly #filter = new Uint8Array(FILTER_SIZE);
  #patterns: RegExp[] = [];

  add(secrets: Iterable<string>): void {
    for (const secret of secrets) {
      if (this.#given.has(secret)) continue;
      this.#given.add(secret);
      for (const form of formsOf(secret).map(unwrapped)) {
        const start = form.slice(0, SHORTEST_SECRET);
        this.#forms.add(form);
        cached(this.#lengthsByStart, start, () => new Set<number>()).add(form.length);
        this.#filter[start.split("").reduce((hash, unit) => roll(hash, unit.charCodeAt(0)), 0)] = 1;
      }
    }
  }

  addRules(rules: MaskRule[], environment: Environment): void {
    for (const rule of rules) {
      if ("env" in rule) this.add([environment[rule.env] ?? ""]);
      else this.#patterns.push(rule.regexp);
    }
  }

  copy(): Masker {
    const copy = new Masker();
    copy.add(this.#given);
    copy.#patterns = [...this.#patterns];
    return copy;
  }

  mask(text: string): string {
    let [masked, end] = ["", -1];
    for (const [from, to] of this.#find(text).sort(([one], [other]) => one - other)) {
      // Secrets that overlap become one mask, with no remainder of either.
      if (from > end) masked += text.slice(Math.max(end, 0), from) + MASK;
      end = Math.max(end, to);
    }
    return end === -1 ? text : masked + text.slice(end);
  }

  #find(text: string): Array<[from: number, to: number]> {
    const found: Array<[number, number]> = [];
    const [filter, end] = [this.#filter, this.#forms.size > 0 ? text.length : 0];
    for (let last = 0, hash = 0; last < end; last++) {
      hash = roll(hash, text.charCodeAt(last));
      if (filter[hash] === 0 || last + 1 < SHORTEST_SECRET) continue;
      const from = last + 1 - SHORTEST_SECRET;
      for (const length of this.#lengthsByStart.get(unwrapped(text.slice(from, last + 1))) ?? []) {
        if (this.#forms.has(unwrapped(text.slice(from, from + length))))
          found.push([from, from + length]);
      }
    }
    for (const pattern of this.#patterns) {
      for (const { 0: match, index } of text.matchAll(pattern))
        if (match) found.push([index, index + match.length]);
    }
    return found;
  }
}

/** Terraform wraps its diagnostics, turning a space into a newline, so the two count as one. */
function unwrapped(text: string): string {
  return text.replaceAll("\n", " ");
}

function roll(hash: number, unit: number): number {
  return ((hash << HASH_SHIFT) ^ (unit === 10 ? 32 : unit)) & (FILTER_SIZE - 1);
}
