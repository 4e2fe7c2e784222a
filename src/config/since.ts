import * as z from "zod";
import { UserError } from "../model/errors.ts";

const HOUR = 3_600_000;
const UNITS: Record<string, number> = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };
const withZone = z.iso.datetime({ offset: true });

/** The time that `--since` names, in milliseconds. With no zone it is in UTC, as the log is. */
export function parseSince(written: string, now: number): number {
  const text = written.trim();
  const [, amount, unit = ""] = text.match(/^(\d+)([hdw])$/) ?? [];
  const length = UNITS[unit];
  if (length) return now - Number(amount) * length;
  const time = text.replace(/ UTC$/, "").replace(" ", "T");
  const found = [time, `${time}Z`, `${time}:00Z`, `${time}T00:00:00Z`].find(
    (candidate) => withZone.safeParse(candidate).success,
  );
  if (found) return Date.parse(found);
  throw new UserError(
    `\`--since\` is \`${written}\`, but must be a date such as \`2026-12-01\`, a time such as \`2026-12-01T09:30:00Z\`, or an age such as \`12h\`, \`7d\` or \`2w\`.`,
  );
}
