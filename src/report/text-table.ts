/** Lines whose cells stand in columns, for a terminal or a log. */
export function textTable(rows: string[][]): string[] {
  const widths = rows.reduce(
    (most, row) => row.map((cell, index) => Math.max(cell.length, most[index] ?? 0)),
    [0],
  );
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
