import type { Prose } from "../model/prose.ts";
import type { Report } from "../model/result.ts";
import { blocks, fitted, RANK } from "./fit.ts";
import type { RenderOptions } from "./render.ts";
import { byline, pageFor } from "./stacks.ts";

/**
 * The comment on a pull request whose stacks another run settled. It claims no apply of its own.
 */
export function renderSettled(
  report: Report,
  title: string,
  sentences: Prose[],
  options: RenderOptions,
): string {
  const page = pageFor(report, options.masker);
  const key = report.key ? ` (${page.writer.code(report.key)})` : "";
  const paragraphs = {
    rank: RANK.vital,
    noun: "stacks",
    items: sentences.map((sentence) => page.writer.prose(sentence)),
    wrap: (kept: string[], missing: string) => blocks(...kept, missing),
  };
  return fitted([`## ${title}${key}`, byline(page), paragraphs], options);
}
