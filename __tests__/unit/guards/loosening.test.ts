import { expect, test } from "@jest/globals";
import {
  describeLoosenings,
  loosenedMasking,
  loosenedSettings,
} from "../../../src/guards/loosening.ts";
import { plainText } from "../../../src/model/prose.ts";
import { settingsOf } from "../../support/builders.ts";

function loosened(...yaml: string[]) {
  const [before, after] = yaml.map((text) => settingsOf(text));
  return plainText(
    describeLoosenings([
      ...loosenedSettings(before.defaults, after.defaults, "main"),
      ...loosenedMasking(before.unmask, after.unmask),
    ]),
  );
}

test.each([
  ["apply: manual", "", "`apply` goes from `manual` to `reviewed`"],
  ["", "apply: always", "`apply` goes from `reviewed` to `always`"],
  ["protect: [a_b.*, c_d.e]", "protect: [a_b.main, c_d.e]", "`protect` loses `a_b.*`"],
  ["policy: [rules]", "policy: [rules/few]", "`policy` loses `rules`"],
  ["policy: [{ name: a, run: x }]", "policy: [{ name: a, run: y }]", "`policy` loses `a`"],
  ["approvers: [ada]", "approvers: [ada, bo]", "`approvers` gains `bo`"],
  ["approvers: [ada]", "", "anybody with write access may approve"],
  ["self-approve: false", "", "`self-approve` is switched on"],
  ["", "volatile: ['*.tags']", "`volatile` gains `*.tags`"],
  ["", "unmask: ['env:A']", "`unmask` gains `env:A`"],
])("from %j to %j is a loosening, and the way back is none", (before, after, text) => {
  expect(loosened(before, after)).toBe(text);
  if (!before.includes("run:")) expect(loosened(after, before)).toBe("");
});

test("another branch counts, either way", () => {
  expect(loosened("branch: release", "")).toBe("`branch` goes from `release` to `main`");
});

test.each([
  ["", "branch: main"],
  ["protect: [module.db]", "protect: [module.db.*]"],
  ["protect: [db.aws_db_instance.main]", "protect: [module.db]"],
  ["approvers: [Ada]", "approvers: ['@ada']"],
  ["policy: [./rules/]", "policy: [rules]"],
  ["policy: [{ name: a, run: x }]", "policy: [{ name: b, run: x }]"],
])("from %j to %j loosens nothing", (before, after) => {
  expect(loosened(before, after)).toBe("");
});
