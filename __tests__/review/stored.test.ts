import { expect, test } from "@jest/globals";
import { upgradeFingerprint } from "../../src/migrate/record-drift.ts";
import { shortHash } from "../../src/model/hash.ts";
import { withUnshownCode } from "../../src/pipeline/unshown/unshown-code.ts";
import { differences } from "../../src/review/cover.ts";
import { driftOf } from "../../src/review/drift.ts";
import { uncovered, unlessReviewed } from "../../src/review/judge.ts";
import { driftIssueOf, planComments, recordIn } from "../../src/review/marker.ts";
import { planIdOf } from "../../src/review/plan-id.ts";
import { decodeRecord, encodeRecord } from "../../src/review/record-line.ts";
import { reviewedChanges, valuesOnly } from "../../src/review/reviewed.ts";
import { stackRecordOf } from "../../src/review/stack-record.ts";
import { change, maskerOf, planOf, repositoryOf, resultOf } from "../support/builders.ts";
import { scratch } from "../support/scratch.ts";

// The literals here are as they lie in users' repositories. Every later release must read them, so
// never edit one.

const recordOptions = { masker: maskerOf("hunter22"), volatile: [] };
const plan = planOf([
  change(
    "a.b",
    "update",
    { n: 1, tags: { "a b": "x" } },
    { n: 2, tags: {}, password: "hunter22", text: "x".repeat(60) },
    { marks: { after_unknown: { id: true } } },
  ),
  change("a.new", "no-op", {}, {}, { previous_address: "a.old" }),
]);
const COMMENT =
  "<!-- tfpr:plan:1:6754af9632a2745e -->\n<!-- tfpr:record:1:201a2d02:GzwBAASimlPZztZeIYDKJh/GAprtAtZ+myWFJfZmEw2wy7Iesm08BkPynMO3DscX+ICPpmkaguonPrqu6wj7Lc37HT/40oJKuiz+ss0FwpLue1ngpzNeQtHW5X7DJ88zN7Vws0wtL7RriXCuK4VByPVzVvFVTWn4Wgg9xwYKmBB8kY6SgMcgBSHpIQtRCCGvEAQAjiz64PQsX7dFRTgahm5eXcfQytT0jKxkdtoCpf4y0lQ+JxpSC7dpSJqHwiCpv/qrPw== -->\n\n## Plan Result";

test("a plan comment of format 1 is found, and its record covers its plan", () => {
  const [comment] = planComments(
    [{ id: 1, body: COMMENT, writtenAt: "", editedByOther: false }],
    "prod",
  );
  const changes = [
    {
      address: "a.b",
      action: "update",
      leaves: [
        ["n", "1", "2"],
        ['tags["a b"]', '"x"', ""],
        ["password", "*", "*"],
        ["text", "", "=#332408731ea493be"],
        ["id", "*", "*"],
      ],
    },
    { address: "a.new", action: "move", from: "a.old", leaves: [] },
  ];
  expect(recordIn(comment)).toMatchObject({
    head: "1111",
    base: "2222",
    stacks: [{ id: "app:prod", passed: true, digest: "ccb8adde541cd10e", changes }],
  });
  expect([...differences(plan, [changes], recordOptions)]).toEqual([]);

  // As if it had been too large to record in full.
  const stack = { ...recordIn(comment).stacks[0], changes: undefined };
  const verdictOn = (planned) =>
    unlessReviewed(planned, "app:prod@0", { reviews: [{ pull: 1, stack }] }, recordOptions)?.code;
  const other = planOf([change("a.b", "update", { n: 1 }, { n: 2 })]);
  expect([verdictOn(plan), verdictOn(other)]).toEqual([undefined, "not-reviewed"]);
});

test("a drift issue of format 1 is read", () => {
  expect(driftIssueOf("<!-- tfpr:drift:1:YXBwOnByb2Q=:0123456789abcdef -->\n\n## Drift")).toEqual({
    format: 1,
    stackId: "app:prod",
    fingerprint: "0123456789abcdef",
  });
});

test("a drift issue of format 1 still tells the same drift from another", () => {
  const marker = driftIssueOf("<!-- tfpr:drift:1:YXBwOnByb2Q=:0e25a02963a2a8e8 -->\n\n## Drift");
  const isSame = (planned) => {
    const drift = driftOf(resultOf("app:prod", planned), recordOptions);
    return upgradeFingerprint(marker, drift, recordOptions) === drift.fingerprint;
  };
  expect([plan, planOf([change("a.b", "create", null, {})])].map(isSame)).toEqual([true, false]);
});

test("a record of a later version, or cut short, is not read", () => {
  const line = COMMENT.split("\n")[1];
  expect(
    [line.replace("record:1", "record:99"), line.replace(/.{8} -->/, " -->")].map(decodeRecord),
  ).toEqual([undefined, undefined]);
});

test("a stack that does not fit keeps a digest, which only the identical plan matches", () => {
  const creates = (count: number) =>
    planOf(
      Array.from({ length: count }, (_, index) =>
        change(`a.b[${index}]`, "create", null, { n: shortHash(String(index), 40) }),
      ),
    );
  const stackOf = (id: string, count: number) => ({
    id,
    passed: true,
    digest: planIdOf(id, creates(count), "normal", recordOptions).slice(-16),
    changes: reviewedChanges(creates(count), "normal", recordOptions),
  });
  const line = encodeRecord({
    head: "",
    base: "",
    stacks: [stackOf("large", 1500), stackOf("small", 3)],
  });
  const [large, small] = decodeRecord(line).stacks;
  expect([line.length < 24_000, large.changes, small.changes.length]).toEqual([true, undefined, 3]);

  const verdictOn = (count: number) =>
    unlessReviewed(
      creates(count),
      planIdOf("large", creates(count), "normal", recordOptions),
      { reviews: [{ pull: 1, base: "", stack: large }] },
      recordOptions,
    );
  expect(verdictOn(1500)).toBeUndefined();
  expect(verdictOn(1499).reason.join("")).toContain("too large to record in full");
});

const busyPlan = planOf(
  [
    change(
      "a.b",
      "update",
      { engine: "hunter22", policy: "old", zones: ["m"], key: "k" },
      { engine: "mysql", name: `${"x".repeat(60)}-hunter22-y`, zones: ["m", "x", null], key: "l" },
      {
        marks: {
          after_unknown: { policy: true, zones: [false, false, true] },
          after_sensitive: { key: true },
        },
      },
    ),
  ],
  {
    output_changes: { o: { actions: ["update"], before: 1, after: 1, before_sensitive: true } },
    action_invocations: [
      {
        address: "action.a.backup",
        lifecycle_action_trigger: {
          triggering_resource_address: "a.b",
          action_trigger_event: "BeforeUpdate",
        },
      },
    ],
  },
);
const RECORD_2 =
  "<!-- tfpr:record:2:6a1e60bf:G38CAASefstU/sflzRVg25FmVBSM2H69+x83gSIJBN//jTFoEHRZGFiABdoFNCZb2mwi/kRhtbdM0qcU/QfGC3iMMQYh6kY81lqLcDiW9eKADw9mhnvK7dZv95sGYVseDm2D/zrjN6GZ9e3hiKdyrUvbcVoXRVe4okI4rX8+AA4rAeecQ4ViOLxUNXLoQydp/poST7EFghCwhgFOFhDeIRKRmxOKEFndDrtlBJXA3DLUlW6WzVIj/B2gID8E40UW1nXjPsGyvb9ooxifV7Q163LV2ky+Q4hcT58jkhmJNFVWtF02qZK67ErjIiqRwa3OSlXQLL03+AzxqUsEUoCSr4IJPZ7kY5JmpSkn48R11hWtRUKocVb1pS8BkKDLh+WQ3MFpC6Y4W583C6hDwZp0UuIZqfY/4NDF+IA30HdlY/UPhps03N6OrBAITeZ4RkKfvdKXvgA= -->";

test("a record of format 2 is read and covers its plan, whose id stays the same", () => {
  const [{ digest, unapplied, changes }] = decodeRecord(RECORD_2).stacks;
  expect(unapplied).toEqual(["3333"]);
  expect(changes.map(valuesOnly)).toEqual(reviewedChanges(busyPlan, "normal", recordOptions));
  expect([...differences(busyPlan, [changes], recordOptions)]).toEqual([]);
  expect(planIdOf("app:prod", busyPlan, "normal", recordOptions)).toBe(`app:prod@${digest}`);
});

const RECORD_3 =
  "<!-- tfpr:record:3:f39743b7:G08CAMT/1Om09t7Y+0lEtiuV4HZgOyAKgdyy6n/bDJkQ6wNcK8pPrr6S2MjFI3kkV0i2oM6pxEs/YwalA7JvofqFsgUGnHMOAuonMBBCCBD8NEYYSCklCKkduXmCefvF1IxGm82TqJVlknvz8H28tc0opeBh/t0AVDMOqXX0glU2SFtWsQheKw8CK4Es6QOeda1sZEMwCH5K/QsUCIUBO/0N8/ANwv45bugN77vFPATh/62Gt6bXq0G/cvb+ZvB4fjuYrFNbw9TQo7JGpqFqNMayHY1YtlM0DcHvprF9E+GpbghxG2B+UaGg4UaUoap8aQtWVW7ElTKtV5d8dw0KK71gMRalbLhkDpmQlSjBieu97hIGQTHuRoW2qtIxaK0tk4e4/JgMwkdpS2Q2ZneTX7jRYoHr0NEeKGaj8EXkZRUIdBOhdc6E8S58nmcTn9hbHSY7jN9zYRgzjL0iNxk= -->";

test("a record of format 3 is read and covers its plan, whose id stays the same", async () => {
  const { sources } = await repositoryOf({
    "main.tf": `provider "a" {
  region = "eu"
  role   = var.role
}
module "m" { source = "git::https://example.com/m.git" }
resource "a" "b" {
  policy = module.m.text
  provisioner "local-exec" { command = "echo \${self.id}" }
}
`,
  });
  const marks = { after_unknown: { policy: true }, after_sensitive: { key: true } };
  const parsed = planOf(
    [change("a.b", "delete,create", { key: "k" }, { key: "l", url: "db://main-host" }, { marks })],
    {
      resource_drift: [change("a.b", "update", { key: "j" }, { key: "k" })],
      configuration: { provider_config: { a: { name: "a" } } },
    },
  );
  const initialised = {
    stack: { directory: ".", varFiles: [], settings: { planArgs: [] } },
    root: ".",
    directory: scratch({ "m/main.tf": 'output "text" { value = x.y.id }\n' }),
    moduleManifest: '{"Modules": [{"Key": "m", "Dir": "m"}]}',
  };
  const planned = withUnshownCode(parsed, initialised, sources, {});
  const options = { masker: maskerOf(), volatile: [] };
  options.masker.repository = "acme/infra";
  options.masker.addSupplied([{ name: "TF_VAR_host", value: "main-host" }]);
  const planId = planIdOf("app", planned, "normal", options);
  const made = stackRecordOf(resultOf("app", planned, { planId, location: "s3 key=app" }), options);
  const [stack] = decodeRecord(RECORD_3).stacks;
  expect(stack).toEqual({ ...made, grewAt: "2026-03-01T12:00:00Z" });
  expect([...uncovered(planned, "another digest", [stack], options)]).toEqual([]);
});

test("a record of format 2 that kept only a digest matches a plan that now has fingerprints", () => {
  const [stack] = decodeRecord(RECORD_2).stacks;
  const changes = busyPlan.changes.map((one) => ({ ...one, code: { providers: ["1"] } }));
  const code = { providers: ["1"], modules: {}, behind: () => ({ hash: "2", modules: [] }) };
  const withCode = { ...busyPlan, changes, code };
  const lines = (planned, record) => [
    ...uncovered(planned, "another digest", [record], recordOptions),
  ];
  expect(lines(withCode, stack)).toEqual([]);
  expect(lines(withCode, { ...stack, changes: undefined })).toEqual([]);
  expect(lines(plan, { ...stack, changes: undefined })).not.toEqual([]);
});

test("a record of format 3 says how the tests ended", () => {
  const line =
    "<!-- tfpr:record:3:eac4d3c2:G1QAAARic6V+2aLRVMeC/C+M/yBoG3OMW3HXG2zDHQe8Bwvb5CAPHFVVhOqJY2aGUB3PV/g4bJEjEyGjhJ9BvaoLp/a/Xu68 -->";
  expect(decodeRecord(line).stacks).toEqual([{ id: "app", passed: false, tests: "failed" }]);
});
