import { renameSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { newCatalog } from "../support/catalog.ts";
import { expectExit, newWorld } from "../support/e2e.ts";
import { git } from "../support/programs.ts";
import { planAndApprove, standings } from "../support/standing.ts";
import { block, data, root, settings, variable } from "../support/terraform-code.ts";
import {
  component,
  dependency,
  INCLUDE,
  inputs,
  ROOT_HCL,
  unit,
  WITH_TERRAGRUNT,
} from "../support/terragrunt.ts";

const DB = "live/.terragrunt-stack/db";
const APP = "live/.terragrunt-stack/web/.terragrunt-stack/app";

test("a stack file's units are planned and applied in order, and a removed one is an orphan until it is destroyed", async () => {
  const world = await newWorld({ "root.hcl": ROOT_HCL, ...settings({ docs: "off" }) });
  const db = component("unit", "db", "../catalog/units/db", { values: '{ host = "primary" }' });
  const web = component("stack", "web", "../catalog/stacks/web", { values: '{ db = "db" }' });
  const first = await world.ship(
    {
      ...unit(
        "catalog/units/db",
        variable("host") + data("a") + block('output "host"', { value: "var.host" }),
        inputs({ host: "values.host" }),
      ),
      "modules/app/main.tf": variable("host") + data("a", "var.host"),
      "catalog/units/app/terragrunt.hcl": [
        INCLUDE,
        block("terraform", { source: '"${get_repo_root()}/modules//app"' }),
        dependency("db", { config_path: "values.db" }),
        inputs({ host: "dependency.db.outputs.host" }),
      ].join("\n"),
      "catalog/stacks/web/terragrunt.stack.hcl": component(
        "unit",
        "app",
        "${get_repo_root()}/catalog/units/app",
        { values: '{ db = "../../../${values.db}" }' },
      ),
      "live/terragrunt.stack.hcl": `${db}\n${web}`,
    },
    WITH_TERRAGRUNT,
  );
  expect(first.plan.statuses).toEqual({ [DB]: "changes", [APP]: "changes" });
  expect(first.plan.log).toMatch(/catalog\/units\/db\/main.tf:1: .*terraform_/);
  expect(world.state.resources(APP)).toEqual({ a: "primary" });

  const removal = await world.ship({ "live/terragrunt.stack.hcl": db }, WITH_TERRAGRUNT);
  expect(removal.plan.statuses).toEqual({ [DB]: "no-changes" });
  expect(removal.pull.comments[0]).toContain(`deletes or moves the root \`${APP}\``);
  expect((await standings(world))[APP]).toMatchObject({ state: "orphaned" });

  const destroy = { mode: "destroy", stacks: APP };
  expectExit(await planAndApprove(world, destroy, WITH_TERRAGRUNT), 0);
  expect([APP, DB].map((id) => world.state.resources(id))).toEqual([{}, { a: "1" }]);
}, 300_000);

test("the units of a stack from another repository are applied, and a failed fetch loses no change", async () => {
  const catalog = newCatalog();
  const given = { values: "{ host = values.host }" };
  catalog.release("v1", {
    ...unit("app", variable("host") + data("a", "var.host"), inputs({ host: "values.host" })),
    "web/terragrunt.stack.hcl": component("unit", "app", catalog.source("app", "v1"), given),
  });
  const live = (ref: string, host: string) => ({
    "live/terragrunt.stack.hcl": component("stack", "web", catalog.source("web", ref), {
      values: `{ host = "${host}" }`,
    }),
  });
  const quick = settings({ docs: "off", tflint: "off" });
  const world = await newWorld({ "root.hcl": ROOT_HCL, ...quick });
  const first = await world.ship(live("v1", "one"), WITH_TERRAGRUNT);
  expect(first.plan.statuses).toEqual({ [APP]: "changes" });
  expect(world.state.resources(APP)).toEqual({ a: "one" });

  const typo = world.openPull(live("v9", "one"));
  expectExit(await typo.plan(WITH_TERRAGRUNT), 1);
  expect(typo.comments[0]).toContain("couldn't find remote ref v9");

  const pull = world.openPull(live("v1", "two"));
  expectExit(await pull.plan(WITH_TERRAGRUNT), 0);
  renameSync(catalog.path, `${catalog.path}-away`);
  expectExit(await world.run(pull.merge(), WITH_TERRAGRUNT), 1);
  renameSync(`${catalog.path}-away`, catalog.path);
  await world.ship({ "README.md": "Text.\n" }, WITH_TERRAGRUNT);
  expect(world.state.resources(APP)).toEqual({ a: "two" });
}, 300_000);

test("a promotion goes ahead although its commit names a catalog's branch that is gone", async () => {
  const catalog = newCatalog();
  catalog.release("v1", { "web/terragrunt.stack.hcl": "" });
  git(catalog.path, "branch", "feature");
  const live = (ref: string) => ({
    "live/terragrunt.stack.hcl": component("stack", "web", catalog.source("web", ref)),
  });
  const manual = settings({ docs: "off", tflint: "off", apply: "manual" });
  const world = await newWorld({ ...manual, ...live("feature") });
  const { pull } = await world.ship(root("net", data("a")));
  git(catalog.path, "branch", "-D", "feature");
  await world.ship(live("v1"));
  expectExit(await world.run(world.comment(pull.issue, "/tfpr approve net")), 0);
  expect(world.state.resources("net")).toEqual({ a: "1" });
}, 300_000);
