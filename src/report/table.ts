import type { Counts } from "../model/plan.ts";
import { type Checked, hasFailed, type StackResult, shownPlan } from "../model/result.ts";
import { blocks, RANK, type Section } from "./fit.ts";
import { totals } from "./lists.ts";
import { fence, tableHead, tableRow } from "./markdown.ts";
import type { Page } from "./stacks.ts";

const COLUMNS: Array<keyof Counts> = [
  "delete",
  "replace",
  "create",
  "update",
  "import",
  "move",
  "forget",
];
/** In a table this long, the rows that matter go first. */
const LONG_TABLE = 15;

function checksOf({ writer }: Page, checked: Checked): string {
  const failed = checked.steps.filter((step) => !step.passed).map((step) => step.name);
  if (failed.length > 0) return `:x: ${writer.codes(failed)}`;
  return checked.steps.length > 0 ? ":white_check_mark:" : "";
}

function outcomeOf({ status, state, plan }: StackResult): string {
  if (state === "dormant") return "dormant";
  if (status === "failed" || status === "refused") return `**${status}**`;
  if (status === "changes" && plan?.changes.length === 0 && plan.outputs.length > 0)
    return "outputs change";
  return status === "changes" && state === "new" ? "new" : status.replace("-", " ");
}

/** A row for each stack and module. A lone stack gets a line and Terraform's totals instead. */
export function overview(page: Page): string | Section {
  const { writer, report } = page;
  const [only] = report.results;
  if (only && report.results.length === 1 && report.modules.length === 0) {
    const steps = only.steps
      .map(({ name, passed }) => `${passed ? ":white_check_mark:" : ":x:"} ${writer.code(name)}`)
      .slice(0, 12);
    const plan = shownPlan(only);
    const dormant = only.state === "dormant" ? ["dormant"] : [];
    return blocks(
      [`**${writer.code(only.stack.id)}**`, ...dormant, ...steps].join(" &nbsp;"),
      plan ? fence(totals(plan, only.status === "applied")) : "",
    );
  }

  const columns = COLUMNS.filter((column) =>
    report.results.some((result) => shownPlan(result)?.counts[column]),
  );
  const cell = (result: StackResult, column: keyof Counts): string => {
    const number = shownPlan(result)?.counts[column];
    if (!number) return "";
    return column === "delete" || column === "replace" ? `**${number}**` : String(number);
  };
  const urgency = (result: StackResult): number => {
    const plan = shownPlan(result);
    return [
      result.status === "failed" || result.status === "refused",
      plan?.hasDestroy,
      plan?.hasChanges,
      true,
    ].indexOf(true);
  };
  const results =
    report.results.length > LONG_TABLE
      ? report.results.toSorted((one, other) => urgency(one) - urgency(other))
      : report.results;
  const head = tableHead([
    "Stack",
    "Checks",
    "Result",
    ...columns.map((column) => column[0]?.toUpperCase() + column.slice(1)),
  ]);
  return {
    rank: RANK.vital,
    noun: "rows",
    items: [
      ...results.map((result) =>
        tableRow([
          writer.code(result.stack.id),
          checksOf(page, result),
          outcomeOf(result),
          ...columns.map((column) => cell(result, column)),
        ]),
      ),
      ...report.modules.map((module) =>
        tableRow([
          writer.code(module.directory),
          checksOf(page, module),
          hasFailed(module) ? "module, **failed**" : "module",
          ...columns.map(() => ""),
        ]),
      ),
    ],
    wrap: (rows, missing) => blocks([head, ...rows].join("\n"), missing),
  };
}
