import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@jest/globals";
import { PROJECT } from "../../scripts/toolchain.js";

/** Compares a comment with its file in `__tests__/golden`, apart from what differs on each run. */
export function expectGolden(name: string, comment: string) {
  const steady = comment
    .replace(/^(<!-- tfpr:.*\n)+\n/, "")
    .replace(/http:\/\/127\.0\.0\.1:\d+/g, "https://github.example")
    .replace(/[\w/.-]*\/tfpr-test-\w+/g, "/tmp/example")
    .replace(
      /\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/g,
      "00000000-0000-0000-0000-000000000000",
    )
    .replace(/@[0-9a-f]{16}\b/g, "@0123456789abcdef")
    .replace(/`[0-9a-f]{7}`/g, "`abc1234`")
    .replace(/ after \d+s/g, " after 0s");
  const path = join(PROJECT, "__tests__/golden", `${name}.md`);
  if (process.env.UPDATE_GOLDEN) writeFileSync(path, `${steady}\n`);
  expect(`${steady}\n`).toBe(readFileSync(path, "utf8"));
}
