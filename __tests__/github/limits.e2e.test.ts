import { expect, test } from "@jest/globals";
import { expectExit, newWorld } from "../support/e2e.ts";
import { data, root, settings } from "../support/terraform-code.ts";

const QUIET = { tflint: "off", docs: "off" };

test("with the hour's writes used up, a merge waits once, leaves the statuses out, and a later run comments", async () => {
  const world = await newWorld(
    settings({ ...QUIET, apply: "always", overrides: [{ match: "b", apply: "manual" }] }),
  );
  const pull = world.openPull({ ...root("a", data("a")), ...root("b", data("b")) });
  const push = pull.merge();
  world.github.writesLeft = 0;
  const run = await world.run(push);
  expectExit(run, 0);
  expect(run.statuses).toEqual({ a: "applied", b: "skipped" });
  expect(run.log.match(/rate limit was reached; waiting/g)).toHaveLength(5);
  expect(run.calls.filter((call) => call.includes("/statuses/"))).toHaveLength(2);
  expect(run.warnings).toContainEqual(expect.stringContaining("statuses were left out"));

  world.github.writesLeft = 500;
  const next = world.push({ "notes.txt": "" });
  const later = await world.run(next);
  expect(pull.comments).toEqual([expect.stringContaining("`a` **matches the code**")]);
  expect(later.calls.filter((call) => call !== "graphql")).toEqual([
    "POST /issues/{issue_number}/comments",
    "POST /statuses/{sha}",
    "POST /statuses/{sha}",
  ]);
  expect(world.jobStatusOf(next)).toBe("pending: 1 waiting");

  // Another job, on a later commit, ends the wait.
  const last = world.push({ "notes.txt": "2" });
  const approve = later.results[0].planId;
  expectExit(await world.dispatch({ approve, "comment-key": "by hand" }), 0);
  expect([world.jobStatusOf(next), world.jobStatusOf(last, "tfpr apply (by hand)")]).toEqual([
    "success: Settled by a later run",
    "success: 1 applied",
  ]);
});

test("one cause that fails several drift checks gets one issue, which closes when they pass", async () => {
  const login = 'test "$LOGIN" = ok || { echo "$(date +%N): no login for $TFPR_STACK"; exit 1; }';
  const world = await newWorld({
    ...settings({ ...QUIET, before: [{ name: "login", run: login }] }),
    ...Object.assign({}, ...["app", "db", "net"].map((name) => root(name))),
  });
  const check = (env = {}, inputs = {}) => world.run(world.event("schedule"), { env, inputs });
  const listed = () => world.github.issues.map(({ body }) => body.match(/(?<=^\* `)\w+/gm));
  expectExit(await check(), 1);
  expect(listed()).toEqual([["app", "db", "net"]]);
  const [issue] = world.github.issues;
  expect(issue.body).toContain("no login for app");

  await check({ LOGIN: "ok" }, { stacks: "app" });
  await check({}, { stacks: "db" });
  expect([listed(), issue.state, issue.comments]).toEqual([[["db", "net"]], "open", []]);
  await check({ LOGIN: "ok" }, { stacks: "db\nnet" });
  expect([world.github.issues.length, issue.state]).toEqual([1, "closed"]);
  await check();
  expect([listed(), issue.state]).toEqual([[["app", "db", "net"]], "open"]);

  // The jobs of a matrix, all at once.
  Object.assign(issue, { state: "closed", body: "Of long ago." });
  const matrix = (env) =>
    Promise.all(
      ["app", "db", "net"].map((stacks) =>
        // Their waits must outlast each other's writes.
        world.run(world.event("schedule"), { env, inputs: { stacks }, bare: true }),
      ),
    );
  const open = () => world.github.issues.filter(({ state }) => state === "open");
  await matrix({});
  expect(open().map(({ body }) => body.match(/(?<=^\* `)\w+/gm))).toEqual([["app", "db", "net"]]);
  await matrix({ LOGIN: "ok" });
  expect(open()).toEqual([]);
});
