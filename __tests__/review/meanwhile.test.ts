import { expect, test } from "@jest/globals";
import { upgradeRecord } from "../../src/migrate/record.ts";
import { format1Changes } from "../../src/migrate/record-1-form.ts";
import { plainText } from "../../src/model/prose.ts";
import { differences } from "../../src/review/cover.ts";
import { planIdOf } from "../../src/review/plan-id.ts";
import { reviewedChanges } from "../../src/review/reviewed.ts";
import { unlessSteady } from "../../src/review/unsteady.ts";
import { change, maskerOf, planOf } from "../support/builders.ts";

const optionsWith = (...secrets: string[]) => ({ masker: maskerOf(...secrets), volatile: [] });
const asPlan = (plan) => (Array.isArray(plan) ? planOf(plan) : plan);

/** The review knew the secret `postgres`. The merge knows `secrets`. */
function refusal(
  reviewed,
  planned,
  { since = [], stateIsLedgers = true, secrets = ["postgres"] } = {},
) {
  const recordOf = (plan) => reviewedChanges(asPlan(plan), "normal", optionsWith("postgres"));
  const appliedSince = since.map((plan) => ({ id: "", passed: true, changes: recordOf(plan) }));
  const history = { appliedSince, stateIsLedgers };
  return [...differences(asPlan(planned), [recordOf(reviewed)], optionsWith(...secrets), history)]
    .map(plainText)
    .join("\n");
}

function asFormat1(plan, options = optionsWith()) {
  const stacks = [{ id: "", passed: true, changes: format1Changes(plan, options) }];
  return upgradeRecord(1, { head: "", base: "", stacks }).stacks[0].changes;
}

const update = (before, after, marks = {}) => change("a.b", "update", before, after, { marks });
const create = (after, marks = {}) => change("a.b", "create", null, after, { marks });
const destroy = (before) => change("a.b", "delete", before);
const policy = (...actions: string[]) =>
  JSON.stringify({
    Statement: actions.map((Action) => ({
      Action,
      Effect: "Allow",
      Resource: "arn:aws:s3:::postgres",
    })),
  });
const toUnknown = (before) => update({ policy: before }, {}, { after_unknown: { policy: true } });

test("an unknown value frees only its own side", () => {
  const [reviewed, found] = [[toUnknown(policy("get"))], [toUnknown(policy("get", "put"))]];
  const drifted = planOf(found, {
    resource_drift: [update({ policy: policy("get") }, { policy: policy("get", "put") })],
  });
  expect(refusal(reviewed, found)).toContain("`policy` is no longer what the review showed");
  expect(refusal(reviewed, found, { since: [reviewed] })).toBe("");
  expect(refusal(reviewed, found, { since: [reviewed], stateIsLedgers: false })).not.toBe("");
  expect(refusal(reviewed, drifted, { since: [reviewed] })).toMatch(
    /outside Terraform made `Statement\[1\]` go `null` → `\{"Action":"put".*:::\*\*\*"\}`/,
  );
});

test("a start that differs must be what the last merge left", () => {
  const step = (from: number, to: number) => [update({ n: from }, { n: to })];
  expect(refusal(step(1, 9), step(3, 9), { since: [step(1, 2), step(2, 3)] })).toBe("");
  expect(refusal(step(1, 9), step(2, 9), { since: [step(1, 2), step(2, 3)] })).toContain(
    "`2` → `9`",
  );
});

test("a masked value frees only its own side, and only its own span", () => {
  const step = (from: string, to: string) => [update({ n: from }, { n: to })];
  const ids = ["mysql", "oracle"].map((to) =>
    planIdOf("app", planOf(step("postgres", to)), "normal", optionsWith("postgres")),
  );
  expect(ids[0]).not.toBe(ids[1]);
  expect(refusal(step("postgres", "mysql"), step("postgres", "oracle"))).toContain('`"oracle"`');
  expect(refusal(step("a", "postgres-jobs"), step("a", "postgres-mail"))).not.toBe("");
  for (const value of ["postgres-jobs", policy("get", "put")])
    expect(refusal(step("a", value), step("a", value), { secrets: [] })).toBe("");
  expect(refusal(step("a", policy("get")), step("a", policy("get", "*")))).toContain(
    'This plan makes it go `"a"`',
  );
});

test("two edits of one policy are told apart by JSON path", () => {
  const edit = (action: string) => [
    update({ policy: policy("get", "list") }, { policy: policy("get", action) }),
  ];
  expect(refusal(edit("put"), edit("delete"))).toBe(
    '`a.b`: `policy` would change, but the review showed another value. This plan makes `Statement[1].Action` go `"list"` → `"delete"`.',
  );
});

test("a masked address or key stands for one, also once its secret has changed", () => {
  const gone = (key: string) => change(`a.b["${key}"]`, "delete", { n: 1 });
  expect(refusal([gone("postgres")], [gone("postgres")], { secrets: [] })).toBe("");
  expect(refusal([gone("postgres")], [gone("postgres"), gone("other")])).toContain('["other"]');
  const tagged = (tags) => [update({ tags: {} }, { tags })];
  expect(refusal(tagged({ postgres: 1 }), tagged({ postgres: 1 }), { secrets: [] })).toBe("");
  expect(refusal(tagged({ postgres: 1 }), tagged({ postgres: 1, other: 1 }))).toContain(
    "tags.other",
  );
});

test("a create covers an update to the same values, once another merge has created the resource", () => {
  const [reviewed, since] = [[create({ n: 2, m: 1 })], [[create({ n: 1, m: 1 })]]];
  const found = (after) => [update({ n: 1, m: 1 }, after)];
  expect(refusal(reviewed, found({ n: 2, m: 1 }), { since })).toBe("");
  const filled = [update({ n: 1, m: 1, on: false }, { n: 2, m: 1, on: false })];
  const replace = (n: number) => [change("a.b", "delete,create", { n: 0, on: false }, { n, m: 1 })];
  expect(refusal(replace(2), filled, { since: [replace(1)] })).toBe("");
  expect(refusal(reviewed, found({ n: 2, m: 1 }))).toContain("the review showed it created");
  expect(refusal(reviewed, found({ n: 2, m: 1, x: 1 }), { since })).toContain("`x`");
  expect(refusal(reviewed, found({ n: 2 }), { since })).toContain("`m`");
  const replaced = [change("a.b", "delete,create", { n: 1, m: 1 }, { n: 2, m: 1 })];
  expect(refusal(reviewed, replaced, { since })).toContain("would be replaced");
});

test.each([
  ["a tag", { tags: { a: "1" } }, { tags: { a: "2", delete_after: "x" } }, ""],
  ["the id", {}, { id: "2" }, "`id` is now"],
  [
    "force_destroy",
    { force_destroy: false },
    { force_destroy: true },
    "`force_destroy` is now `true`",
  ],
  ["the last snapshot", { final_snapshot_identifier: "x" }, {}, "is now `null`"],
])("a delete after another merge changed %s", (_, from, to, message) => {
  const [before, now] = [from, to].map((values) => ({ id: "1", ...values }));
  const since = [[update(before, now)]];
  expect(refusal([destroy(before)], [destroy(now)], { since })).toEqual(
    message ? expect.stringContaining(message) : "",
  );
  expect(refusal([destroy(before)], [destroy(now)])).not.toBe("");
});

test("a replace is on the reviewed terms of deletion, though it leaves them alone", () => {
  const replace = (skip_final_snapshot: boolean) => [
    change("a.b", "delete,create", { n: 1, skip_final_snapshot }, { n: 2, skip_final_snapshot }),
  ];
  expect(refusal(replace(false), replace(true))).toContain("`skip_final_snapshot` is now `true`");
});

test("sets are compared as sets, and lists as lists", () => {
  const step = (from, to, unknown = []) => [
    update({ s: from }, { s: to }, { after_unknown: { s: unknown } }),
  ];
  const reviewed = step(["m"], ["m", "x"]);
  expect(refusal(reviewed, step(["a", "m"], ["a", "m", "x"]))).toBe("");
  expect(refusal(step(["m"], ["m", null], [false, true]), step(["m"], ["a", "m"]))).toBe("");
  expect(refusal(reviewed, step(["a", "m"], ["m", "x"]))).not.toBe("");
  expect(refusal(reviewed, step(["m"], ["a", "m", "x"]))).not.toBe("");
  const since = [step(["a", "m"], ["m", "x"])];
  expect(refusal(step(["a", "m"], ["m"]), step(["m", "x"], ["m"]), { since })).toContain('`"x"`');
  expect(refusal(reviewed, step(["m"], ["x", "m"]))).not.toBe("");
  expect(refusal(step(["m"], ["m", "x", "y"]), step(["a", "m"], ["a", "m", "x"]))).not.toBe("");
});

test("an action is compared with its trigger, event and number", () => {
  const invoking = (...events: string[]) =>
    planOf([update({ n: 1 }, { n: 2 })], {
      action_invocations: events.map((action_trigger_event) => ({
        address: "action.a.backup",
        lifecycle_action_trigger: { triggering_resource_address: "a.b", action_trigger_event },
      })),
    });
  const once = invoking("BeforeUpdate");
  const former = [asFormat1(once)];
  expect([refusal(once, once), [...differences(once, former, optionsWith())]]).toEqual(["", []]);
  expect(refusal(once, planOf([]))).toBe("");
  expect(refusal(once, invoking("AfterUpdate"))).toContain("on `AfterUpdate`, but");
  expect(refusal(once, invoking())).toContain("This plan invokes it not at all");
  for (const other of [
    invoking(),
    invoking("BeforeUpdate", "BeforeUpdate"),
    invoking("BeforeUpdate", "AfterUpdate"),
  ]) {
    expect(refusal(once, other)).not.toBe("");
    expect([...differences(other, former, optionsWith())]).not.toEqual([]);
  }
});

function outputPlan(
  actions: string,
  before,
  after,
  references = ["a.b"],
  { was = false, is = false } = {},
) {
  const marks = { before_sensitive: was || is, after_sensitive: was || is };
  return planOf([], {
    output_changes: { o: { actions: [actions], before, after, ...marks } },
    configuration: {
      root_module: { outputs: { o: { expression: { references }, sensitive: is } } },
    },
  });
}

test("an output may differ only by what other merges did to its resources", () => {
  const since = [[change('a.b["x"]', "create", null, {})]];
  const between = (references: string[], history = since) =>
    refusal(outputPlan("update", 1, 2, references), outputPlan("update", 2, 3, references), {
      since: history,
    });
  expect(between(["a.b"])).toBe("");
  for (const refused of [
    between(["a.b"], []),
    between(["a.c"]),
    between(["a.b", "var.n"]),
    between(["local.n"]),
  ])
    expect(refused).toContain("`output.o` would go `2` → `3`");
});

test("adding or removing an output, or taking its mark away, must have been shown", () => {
  const since = [[update({}, { n: 1 })]];
  const hidden = outputPlan("update", 1, 2, ["a.b"], { was: true, is: true });
  const bared = outputPlan("update", 1, 2, ["a.b"], { was: true });
  expect(refusal(bared, bared)).toBe("");
  expect(refusal(hidden, bared, { since })).toContain("no longer sensitive");
  expect(
    refusal(outputPlan("create", null, 1, [], { is: true }), outputPlan("create", null, 1)),
  ).not.toBe("");
  expect(refusal(hidden, outputPlan("delete", 1, null), { since })).toContain("would be removed");
  expect(refusal([], outputPlan("create", null, 1), { since })).toContain("would be added");
});

test("a record of format 1 covers its masked values and its outputs, and no others", () => {
  const options = optionsWith("postgres");
  const step = (to: string) => planOf([update({ n: "a" }, { n: to })]);
  const covers = (reviewed, planned) =>
    [...differences(planned, [asFormat1(reviewed, options)], options)].length === 0;
  const plans = [
    step("postgres-jobs"),
    step("other-jobs"),
    step(policy("get")),
    step(policy("put")),
    outputPlan("create", null, 1),
    outputPlan("update", 1, 2),
    outputPlan("delete", 1, null),
  ];
  for (const reviewed of plans)
    expect(plans.filter((planned) => covers(reviewed, planned))).toEqual([reviewed]);
});

test("a value that holds the plan's time, or that a second plan changes, gets its volatile line", () => {
  const planWith = (at: string) =>
    planOf([change("module.f.null_resource.zip[0]", "create", null, { triggers: { at } })], {
      timestamp: "2026-03-01T12:00:00Z",
    });
  const options = { ...optionsWith(), volatile: ["*.etag"] };
  const wayOut = (at: string, again?) =>
    plainText(unlessSteady(planWith(at), options, again)?.wayOut ?? []);
  const line = '`volatile: ["*.etag", "module.f.null_resource.zip.triggers.at"]`';
  for (const at of ["2026-03-01T12:00:00Z", "build-20260301120004", "1772366405123456789"])
    expect(wayOut(at)).toContain(line);
  expect(wayOut("one", planWith("other"))).toContain(line);
  expect([wayOut("2026-03-01T11:59:00Z"), wayOut("one", planWith("one"))]).toEqual(["", ""]);
});
