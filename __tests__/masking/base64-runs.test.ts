import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { base64Runs } from "../../src/masking/base64-runs.ts";

test("the runs of base64 are those that a regular expression finds", () => {
  const text = fc.string({
    unit: fc.constantFrom(..."aaZ09+/_-= \né"),
    maxLength: 60,
    size: "max",
  });
  const property = fc.property(text, fc.integer({ min: 1, max: 8 }), (written, shortest) => {
    const matches = [...written.matchAll(new RegExp(`[\\w+/-]{${shortest},}`, "g"))];
    expect(base64Runs(written, shortest)).toEqual(
      matches.map(({ 0: run, index }) => ({ from: index, to: index + run.length })),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
