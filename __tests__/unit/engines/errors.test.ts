import { expect, test } from "@jest/globals";
import { jsonIn } from "../../../src/engines/terraform-cli.ts";
import { adviceOnError } from "../../../src/engines/terraform-errors.ts";
import { isOutage } from "../../../src/model/errors.ts";
import { plainText } from "../../../src/model/prose.ts";

const lockError = (message: string, info = "") =>
  `Error: Error acquiring the state lock\n\nError message: ${message}\n${info}`;
const INFO = "Lock Info:\n  ID:        1234\n  Who:       ci@runner\n  Created:   today\n";
const adviceOn = (error: string) =>
  adviceOnError(error, "tofu", "app").map(({ text }) => plainText(text));

test("a held lock is told with its holder and the command that frees it", () => {
  const [note] = adviceOnError(lockError("already locked", INFO), "tofu", "app");
  expect(plainText(note.text)).toContain("locked by `ci@runner`");
  expect(plainText(note.text)).toContain("`stacks: =app` and `unlock: 1234`");
  expect(note.snippet.code).toBe("tofu force-unlock 1234");
});

test("a lock that cannot be written for a full disk is not called held, and is an outage", () => {
  const error = lockError(
    "write .terraform/.terraform.tfstate.lock.info: no space left\non device",
    INFO,
  );
  expect(adviceOn(error)).toEqual([expect.stringContaining("disk is full")]);
  expect(isOutage(new Error(error))).toBe(true);
});

test("no re-run is advised for a lock that the job may not take", () => {
  const error = lockError("HTTP remote state endpoint requires auth");
  expect([adviceOn(error), isOutage(new Error(error))]).toEqual([[], false]);
});

test.each(['{"a":"}"}', '{\n  "a": {\n    "b": 1\n  }\n}'])(
  "warnings around %j are left out",
  (json) => {
    const output = `\nWarning: Deprecated\n\n${json}\n\nWarning: {x}\n`;
    expect(JSON.parse(jsonIn(output))).toEqual(JSON.parse(json));
  },
);
