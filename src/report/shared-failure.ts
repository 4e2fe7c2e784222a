import type { Report } from "../model/result.ts";
import { blocks, fitted, RANK } from "./fit.ts";
import { count, MarkdownWriter } from "./markdown.ts";
import { errors, notes } from "./problems.ts";
import type { RenderOptions } from "./render.ts";
import { byline, pageFor } from "./stacks.ts";

// The two halves of the issue for one cause that fails several stacks' drift checks.

export function renderFailedStacks(ids: string[], options: RenderOptions): string {
  const writer = new MarkdownWriter(options.masker, new Set(ids));
  const list = {
    rank: RANK.vital,
    noun: "stacks",
    items: ids.map((id) => `* ${writer.code(id)}`),
    wrap: (kept: string[], missing: string): string => blocks(kept.join("\n"), missing),
  };
  const lead = `This error keeps tfpr from checking ${count(ids.length, "stack")} for drift. This issue closes once no plan fails with it.`;
  return fitted(["## :x: Drift Check Failed", lead, list], options);
}

/** `report` has one of the stacks. */
export function renderSharedError(report: Report, options: RenderOptions): string {
  const page = pageFor(report, options.masker);
  const heading = `### The error in ${page.writer.code(report.results[0]?.stack.id ?? "")}`;
  return fitted([heading, byline(page), errors(page), notes(page)], options);
}
