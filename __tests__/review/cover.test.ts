import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { plainText } from "../../src/model/prose.ts";
import { protectedDestroys } from "../../src/review/address-patterns.ts";
import { differences } from "../../src/review/cover.ts";
import { reviewedChanges } from "../../src/review/reviewed.ts";
import { change, maskerOf, planOf, recorded } from "../support/builders.ts";

const recordOptions = { masker: maskerOf("hunter22"), volatile: ["*.tags.commit"] };
const between = (reviewed, planned) =>
  [
    ...differences(planned, [reviewedChanges(reviewed, "normal", recordOptions)], recordOptions),
  ].map(plainText);
const update = (before, after, marks = {}) => change("a.b", "update", before, after, { marks });
const replace = change("a.b", "delete,create", { name: "x", size: 1 }, { name: "x", size: 2 });
const swap = [change("a.old", "delete", { n: 1 }), change("a.new", "create", null, { n: 2 })];

test.each([
  [
    "fewer changes",
    [update({ n: 1 }, { n: 2 }), change("a.c", "create")],
    [update({ n: 1 }, { n: 2 })],
  ],
  [
    "another value where nothing changes",
    [update({ n: 1, m: 1 }, { n: 2, m: 1 })],
    [update({ n: 1, m: 5 }, { n: 2, m: 5 })],
  ],
  [
    "any subtree that was unknown",
    [update({ n: [1] }, {}, { after_unknown: { n: true } })],
    [update({ n: [1] }, { n: [{ deep: 2 }] })],
  ],
  [
    "any value that was masked",
    [update({ n: "a" }, { n: "hunter22" })],
    [update({ n: "a" }, { n: "c" })],
  ],
  [
    "the same words beside a secret",
    [update({}, { n: "read hunter22" })],
    [update({}, { n: "read hunter22" })],
  ],
  [
    "a volatile tag, in tags_all too",
    [],
    [
      update(
        { tags: { commit: "a" }, tags_all: { commit: "a" } },
        { tags: { commit: "b" }, tags_all: { commit: "b" } },
      ),
    ],
  ],
  [
    "the create that is left of a replace",
    [replace],
    [change("a.b", "create", null, { name: "x", size: 2 })],
  ],
  [
    "the deposed object that is left of a replace",
    [{ ...replace, change: { ...replace.change, actions: ["create", "delete"] } }],
    [change("a.b", "delete", { name: "x", size: 1 }, null, { deposed: "1" })],
  ],
])("a review covers %s", (_, reviewed, planned) => {
  expect(between(planOf(reviewed), planOf(planned))).toEqual([]);
});

test.each([
  [
    "a further leaf",
    [update({ n: 1 }, { n: 2 })],
    [update({ n: 1 }, { n: 2, m: true })],
    "showed no change to it",
  ],
  [
    "a part of a change",
    [update({}, { public: true, encrypted: true })],
    [update({}, { public: true })],
    "`encrypted` would not become `true`",
  ],
  [
    "a value that has become unknown",
    [update({ n: 1 }, { n: 2 })],
    [update({ n: 1 }, {}, { after_unknown: { n: true } })],
    "known only after the apply",
  ],
  [
    "another long value",
    [update({}, { n: "x".repeat(99) })],
    [update({}, { n: "y".repeat(99) })],
    'This plan makes it go `null` → `"yyy',
  ],
  [
    "other words beside a secret",
    [update({}, { n: "read hunter22" })],
    [update({}, { n: "delete hunter22" })],
    '`"delete ***"`',
  ],
  ["a string for a number", [update({}, { n: 1 })], [update({}, { n: "1" })], '`"1"`'],
  [
    "another empty block",
    [update({}, { action: [{ block: [{}] }] })],
    [update({}, { action: [{ allow: [{}] }] })],
    "action[0].allow[0]",
  ],
  [
    "a plain destroy for a replace",
    [replace],
    [change("a.b", "delete", { name: "x", size: 1 })],
    "would be destroyed, but the review showed it replaced",
  ],
  [
    "a destroy for a forget",
    [change("a.b", "forget", { n: 1 })],
    [change("a.b", "delete", { n: 1 })],
    "showed it forgotten",
  ],
  [
    "another import",
    [change("a.b", "no-op", {}, {}, { marks: { importing: { id: "1" } } })],
    [change("a.b", "no-op", {}, {}, { marks: { importing: { id: "2" } } })],
    "imported from `2`",
  ],
  [
    "a destroy without its create",
    swap,
    [swap[0]],
    "`a.new` was to be created. This plan has lost that, yet it destroys",
  ],
])("a review does not cover %s", (_, reviewed, planned, message) => {
  expect(between(planOf(reviewed), planOf(planned)).join("\n")).toContain(message);
});

test("a destroy is covered when its create is already in the state", () => {
  const prior_state = {
    values: { root_module: { resources: [{ address: "a.new", mode: "managed" }] } },
  };
  expect(between(planOf(swap), planOf([swap[0]], { prior_state }))).toEqual([]);
});

test("a manual change after the review of a real plan is a difference", () => {
  expect(between(recorded("scaled-by-hand").plan, recorded("scaled-by-hand").plan)).toEqual([]);
  expect(between(recorded("ordinary").plan, recorded("scaled-by-hand").plan)).toEqual(
    ["aws_autoscaling_group.web", "aws_vpc.main"].map(
      (address) => `\`${address}\` would be updated, but the review did not show it.`,
    ),
  );
});

test("any change covers itself, and no change with a further value", () => {
  const values = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }), { maxKeys: 4 });
  fc.assert(
    fc.property(
      fc.constantFrom("create", "update", "delete,create"),
      values,
      values,
      (actions, before, after) => {
        const plan = (more = {}) => planOf([change("a.b", actions, before, { ...after, ...more })]);
        expect(between(plan(), plan())).toEqual([]);
        expect(between(plan(), plan({ unreviewed_attribute: 1 }))).toHaveLength(1);
      },
    ),
    { seed: 1 },
  );
});

test("protect holds for instances, in modules, for a replace and after a move", () => {
  const plan = planOf([
    change("aws_db_instance.main[0]", "delete"),
    change('module.a["x.y"].aws_db_instance.main', "create,delete"),
    change("aws_db_instance.renamed", "delete,create", null, null, {
      previous_address: "aws_db_instance.main",
    }),
    change("aws_db_instance.main_copy", "delete"),
    change("aws_db_instance.main[1]", "forget"),
  ]);
  expect(protectedDestroys(plan, ["aws_db_instance.main"]).map(({ address }) => address)).toEqual(
    plan.changes.slice(0, 3).map(({ address }) => address),
  );
});
