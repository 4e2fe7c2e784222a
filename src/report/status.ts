import type { Masker } from "../masking/masker.ts";
import { plainText } from "../model/prose.ts";
import type { StackStatus } from "../model/stack-status.ts";
import { blocks, type FitOptions, fitted, RANK } from "./fit.ts";
import { count, MarkdownWriter, tableHead, tableRow } from "./markdown.ts";
import { textTable } from "./text-table.ts";

function headline(statuses: StackStatus[]): string {
  const needy = statuses.filter(({ needsPerson }) => needsPerson).length;
  if (needy === 0) return "No stack needs a person.";
  return `${count(needy, "stack")} of ${statuses.length} ${needy === 1 ? "needs" : "need"} a person.`;
}

const short = (sha: string | undefined): string => sha?.slice(0, 7) ?? "";
export const minuteOf = (time: string | undefined): string =>
  time ? `${time.slice(0, 16).replace("T", " ")} UTC` : "";
const pullsOf = ({ pulls }: StackStatus): string => pulls.map((number) => `#${number}`).join(", ");

/** For the job summary. */
export function renderStatus(statuses: StackStatus[], masker: Masker, options: FitOptions): string {
  const writer = new MarkdownWriter(masker, new Set(statuses.map(({ id }) => id)));
  const row = (status: StackStatus): string => {
    const { id, state, needsPerson, detail, appliedCommit, at, run, approvedBy } = status;
    const when = run?.match(/^https?:\/\/[\w.:/-]+$/) ? `[${minuteOf(at)}](${run})` : minuteOf(at);
    return tableRow([
      writer.code(id),
      needsPerson ? `**${state}**` : state,
      appliedCommit ? writer.code(short(appliedCommit)) : "",
      when,
      pullsOf(status),
      [writer.prose(detail), approvedBy && `Approved by ${writer.code(approvedBy)}.`]
        .filter(Boolean)
        .join(" "),
    ]);
  };
  const head = tableHead([
    "Stack",
    "State",
    "Last applied",
    "Last run",
    "Pull requests",
    "Details",
  ]);
  const table = {
    rank: RANK.vital,
    noun: "rows",
    items: statuses.map(row),
    wrap: (rows: string[], missing: string) => blocks([head, ...rows].join("\n"), missing),
  };
  return fitted(["## Status", headline(statuses), table], options);
}

/** For a terminal or a log. It is not yet masked. */
export function statusText(statuses: StackStatus[]): string {
  const rows = statuses.map((status) => {
    const { id, state, detail, appliedCommit, at, approvedBy } = status;
    const remarks = [
      pullsOf(status),
      plainText(detail),
      approvedBy && `Approved by ${approvedBy}.`,
    ];
    return [id, state, short(appliedCommit), minuteOf(at), remarks.filter(Boolean).join(" ")];
  });
  const table = [["STACK", "STATE", "APPLIED", "LAST RUN", "DETAILS"], ...rows];
  return [headline(statuses), "", ...textTable(table)].join("\n");
}
