import { join } from "node:path";
import { afterEach, expect, jest, test } from "@jest/globals";
import { memoryPerStack, withMemorySettings } from "../../../src/engines/memory.ts";
import { runApply } from "../../../src/engines/terraform-apply.ts";
import type { Block } from "../../../src/hcl/hcl.ts";
import { scratch } from "../../support/scratch.ts";

const GIBIBYTE = 2 ** 30;
const blockOf = (type: string, attributes = {}, blocks: Block[] = []): Block => ({
  type,
  labels: [],
  attributes: new Map(Object.entries(attributes)),
  blocks,
});
const withProviders = (count: number, attributes = {}) => [
  blockOf("", {}, Array(count).fill(blockOf("provider", attributes))),
];

afterEach(() => {
  jest.restoreAllMocks();
});

test("the stacks that run at once share what a container allows", () => {
  jest.spyOn(process, "constrainedMemory").mockReturnValue(0.75 * GIBIBYTE);
  expect([memoryPerStack(1), memoryPerStack(4)]).toEqual([GIBIBYTE / 4, GIBIBYTE / 16]);
});

test.each([0, 2 ** 64])("a container limit of %d is none", (limit) => {
  jest.spyOn(process, "constrainedMemory").mockReturnValue(limit);
  expect(memoryPerStack(1)).toBeGreaterThan(0);
  expect(memoryPerStack(1)).toBeLessThan(2 ** 45);
});

test.each([
  ["one provider", 4, withProviders(1), { GOGC: "400", GOMEMLIMIT: "3174MiB" }],
  ["four aliases", 4, withProviders(4), { GOGC: "400", GOMEMLIMIT: "1638MiB" }],
  ["a provider for each of 17 regions", 8, withProviders(17), {}],
  ["a provider with for_each", 64, withProviders(1, { for_each: "var.regions" }), {}],
  ["a small share", 1.5, withProviders(1), {}],
])("Go's settings for %s in %d GiB", (_, share, code, expected) => {
  expect(withMemorySettings({}, share * GIBIBYTE, code)).toEqual(expected);
});

test.each([{ GOGC: "50" }, { GOGC: "off" }, { GOMEMLIMIT: "2GiB" }])("%j stays alone", (env) => {
  expect(withMemorySettings(env, 16 * GIBIBYTE, [])).toEqual(env);
});

function applyPrinting(script: string) {
  const top = scratch();
  const workdir = { top, directory: ".", env: {}, signal: new AbortController().signal, log() {} };
  return runApply(workdir, {
    program: process.execPath,
    args: ["-e", script],
    logFile: join(top, "log"),
    runningDirectory: top,
    onProgress() {},
  });
}

test("of a talkative apply the start, the end and every error are kept, in whole lines", async () => {
  const { chatter, errors, succeeded } = await applyPrinting(`
    for (let line = 0; line < 12000; line++) {
      console.log(line + " " + "é".repeat(1000));
      if (line === 6000) console.log('{"diagnostic":{"severity":"error","summary":"Midway"}}');
    }`);
  const notes = chatter.filter((line) => !/^\d+ é{1000}$/.test(line));
  expect(notes).toEqual([expect.stringContaining(`${12001 - chatter.length} lines are left out`)]);
  expect([chatter[0], chatter.at(-1)].map(Number.parseFloat)).toEqual([0, 11999]);
  expect(chatter.join("\n").length).toBeLessThan(4.1 * 2 ** 20);
  expect([succeeded, errors]).toEqual([true, [expect.stringContaining("Midway")]]);
});

test("an endless line is left out whole, since a cut could split a secret", async () => {
  const { chatter } = await applyPrinting('console.log("a\\n" + "x".repeat(9 * 2 ** 20) + "\\nb")');
  expect(chatter).toEqual(["a", "A line of more than 8 MiB is left out.", "b"]);
});
