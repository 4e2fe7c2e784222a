import type { Advice, StackResult } from "../model/result.ts";
import { blocks, RANK, type Section } from "./fit.ts";
import { fold, type MarkdownWriter, quote, tableHead, tableRow } from "./markdown.ts";
import { alike, type Page } from "./stacks.ts";

const MOST_ATTRIBUTES = 20;

export function valuesTable(writer: MarkdownWriter, values: NonNullable<Advice["values"]>): string {
  const rows = values
    .slice(0, MOST_ATTRIBUTES)
    .map((row) =>
      tableRow(
        [row.attribute, row.lastApplied, row.live, row.afterApply].map((cell) => writer.code(cell)),
      ),
    );
  const more =
    values.length > rows.length ? `And ${values.length - rows.length} more attributes.` : "";
  return blocks(
    [tableHead(["Attribute", "Last applied", "Live", "After this apply"]), ...rows].join("\n"),
    more,
  );
}

export function adviceSection(page: Page, results: StackResult[], urgent: boolean): Section {
  const { writer, report } = page;
  const items = alike(results, (result) =>
    result.advice.filter((advice) => advice.urgent === urgent),
  ).map(({ item, ids }) => {
    const rule = urgent ? "" : ` <sub>${item.rule}</sub>`;
    const waysOut = item.waysOut.map(({ text, snippet }) => writer.withSnippet(text, snippet));
    return blocks(
      `${page.naming(ids, (names) => `In ${names}, `)}${writer.prose(item.text)}${rule}`,
      item.values ? valuesTable(writer, item.values) : "",
      ...waysOut,
    );
  });
  const title =
    report.kind === "plan"
      ? "**Applying this undoes a manual change**"
      : "**This plan undoes a manual change**";
  return {
    rank: urgent ? RANK.vital : RANK.remarks,
    noun: urgent ? "manual changes" : "remarks",
    items,
    wrap: (kept, missing) =>
      urgent
        ? quote(`[!WARNING]\n${blocks(title, ...kept, missing)}`)
        : fold(`:bulb: Advice (${items.length})`, blocks(kept.join("\n\n---\n\n"), missing)),
  };
}
