import { cached, groupBy } from "../model/collections.ts";
import { wellFormed } from "./markdown.ts";

export type Limit = { characters: number } | { bytes: number };

export interface FitOptions {
  /** With none, nothing is cut. */
  limit?: Limit;
  /** Where a cut says that the whole is. */
  whole?: "summary" | "log";
}

/**
 * A piece of a section. One with a long text in it can be shown with the middle of that text left
 * out.
 */
export type Item = string | { text: string; around(text: string): string };

/**
 * A part of a report that can be cut by items. Reports have a fixed number of these, however many
 * stacks there are.
 */
export interface Section {
  /** Higher ranks get only the room that lower ones leave. */
  rank: number;
  items: Item[];
  /** What the items are, in the plural, for saying how many are missing. */
  noun: string;
  /** `missing` is a sentence, or empty. */
  wrap(items: string[], missing: string): string;
}

/** Less of a long text than this tells nothing. */
const SMALLEST_CUT = 600;
const GAP = "\n\n";

/** Joins the parts within the limit. Strings are never cut. */
export function fitted(
  parts: Array<string | Section>,
  { limit, whole = "summary" }: FitOptions,
): string {
  const present = parts.filter((part) =>
    typeof part === "string" ? part !== "" : part.items.length > 0,
  );
  const sections = present.filter((part) => typeof part !== "string");
  const texts = new Map<Section, string>();
  const textOf = (part: string | Section): string => {
    if (typeof part === "string") return part;
    return cached(texts, part, () => part.wrap(part.items.map(inFull), ""));
  };
  if (!limit) return present.map(textOf).join(GAP);

  const cutter = new Cutter(
    "bytes" in limit ? Buffer.byteLength : (text) => text.length,
    whole === "summary" ? "the job summary" : "the job's log",
  );
  const most = "bytes" in limit ? limit.bytes : limit.characters;
  const wanted = new Map(
    sections.map((section) => [
      section,
      isLongerThan(most, section) ? Number.MAX_SAFE_INTEGER : cutter.size(textOf(section)),
    ]),
  );
  const least = (section: Section): number =>
    Math.min(wanted.get(section) ?? 0, cutter.size(cutter.with(section, [])));
  const extra = (section: Section): number => (wanted.get(section) ?? 0) - least(section);
  let room = most;
  for (const part of present)
    room -= GAP.length + (typeof part === "string" ? cutter.size(part) : least(part));

  for (const [, peers] of [...groupBy(sections, (section) => section.rank)].sort(
    ([one], [other]) => one - other,
  )) {
    // Equal shares, smallest first, so that what one does not need goes to the others.
    for (const [index, section] of peers
      .sort((one, other) => extra(one) - extra(other))
      .entries()) {
      const share = Math.floor(room / (peers.length - index));
      if (extra(section) > share)
        texts.set(section, cutter.within(section, least(section) + share));
      room -= cutter.size(textOf(section)) - least(section);
    }
  }
  return present.map(textOf).join(GAP);
}

/** A section of megabytes need not be put together only to be cut. */
function isLongerThan(most: number, { items }: Section): boolean {
  let length = 0;
  return items.some((item) => {
    length += inFull(item).length;
    return length > most;
  });
}

function inFull(item: Item): string {
  return typeof item === "string" ? item : item.around(item.text);
}

class Cutter {
  readonly size: (text: string) => number;
  readonly #whole: string;

  constructor(size: (text: string) => number, whole: string) {
    this.size = size;
    this.#whole = whole;
  }

  with(section: Section, kept: string[]): string {
    const missing = section.items.length - kept.length;
    const sentence = `_${missing.toLocaleString("en")} of ${section.items.length.toLocaleString("en")} ${section.noun} did not fit: see ${this.#whole}._`;
    return section.wrap(kept, missing > 0 ? sentence : "");
  }

  /**
   * What wrapping adds is known only afterwards, so a try that is too long is repeated with less.
   */
  within(section: Section, room: number): string {
    for (let budget = room; budget > 0; ) {
      const text = this.with(section, this.#pick(section.items, budget));
      const excess = this.size(text) - room;
      if (excess <= 0) return text;
      budget -= Math.min(Math.max(excess, 50), Math.ceil(budget / 2));
    }
    return this.with(section, []);
  }

  #pick(items: Item[], budget: number): string[] {
    const kept: string[] = [];
    let left = budget;
    for (const [index, item] of items.entries()) {
      // One huge item must not crowd out those after it.
      const share = Math.max(
        left / Math.min(items.length - index, 10),
        Math.min(left, 3 * SMALLEST_CUT),
      );
      const text = typeof item === "string" ? item : this.#shorten(item, share);
      if (this.size(text) > left) {
        if (left < 2 * SMALLEST_CUT) break;
        continue;
      }
      kept.push(text);
      left -= this.size(text) + 1;
    }
    return kept;
  }

  #shorten(item: Exclude<Item, string>, room: number): string {
    const whole = inFull(item);
    const size = this.size(whole);
    if (size <= room || room < SMALLEST_CUT) return whole;
    const overhead = size - this.size(item.text) + 100;
    const half = Math.floor(((room - overhead) * item.text.length) / this.size(item.text) / 2);
    if (half < 50) return whole;
    const gap = `\n[${(item.text.length - 2 * half).toLocaleString("en")} characters did not fit: see ${this.#whole}]\n`;
    return item.around(
      wellFormed(item.text.slice(0, half)) + gap + wellFormed(item.text.slice(-half)),
    );
  }
}

/** Joins blocks of Markdown, leaving out the empty ones. */
export function blocks(...parts: string[]): string {
  return parts.filter(Boolean).join(GAP);
}

/** Lower ranks are cut later. */
export const RANK = {
  vital: 0,
  destroyDiffs: 1,
  remarks: 2,
  lists: 3,
  asides: 4,
  updateDiffs: 5,
  createDiffs: 6,
} as const;
