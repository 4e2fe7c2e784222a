import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "@jest/globals";
import { newCatalog } from "../support/catalog.ts";
import { expectExit, newWorld } from "../support/e2e.ts";
import { succeed } from "../support/programs.ts";
import { writeFiles } from "../support/scratch.ts";
import { block, data, settings, variable } from "../support/terraform-code.ts";
import {
  component,
  dependency,
  inputs,
  ROOT_HCL,
  unit,
  WITH_TERRAGRUNT,
} from "../support/terragrunt.ts";

const QUICK = { tflint: "off", docs: "off" };
const DB = unit(
  "units/db",
  variable("host") + data("a", "var.host") + block('output "host"', { value: "var.host" }),
  inputs({ host: 'try(values.host, "default")' }),
);
const APP_CODE = variable("host") + data("a", "var.host");
const HOST = inputs({ host: "dependency.db.outputs.host" });
const db = (host: string) =>
  component("unit", "db", "./units/db", { values: `{ host = "${host}" }` });

test("a stack at the top that was applied by hand is taken over, with autoinclude, and a large checkout is left as it is", async () => {
  const reads = dependency("db", { config_path: "unit.db.path" }) + HOST;
  const app = block(
    'unit "app"',
    { source: '"./units/app"', path: '"app"' },
    block("autoinclude", {}, reads),
  );
  const many = Array.from({ length: 2001 }, (_, index) => [`site/${index}.txt`, ""]);
  const env = { TG_EXPERIMENT: "stack-dependencies" };
  const world = await newWorld({
    ...Object.fromEntries(many),
    ".gitignore": ".terragrunt-stack\n",
    "root.hcl": ROOT_HCL,
    ...DB,
    ...unit("units/app", APP_CODE),
    "terragrunt.stack.hcl": db("one") + app,
    ...settings({ ...QUICK, fmt: "none", env }),
  });
  const byHand = (directory: string, ...args: string[]) =>
    succeed(WITH_TERRAGRUNT.programs.terragrunt, [...args, "--non-interactive"], {
      cwd: join(world.clone, directory),
      env: { ...world.env, ...env, TG_NO_AUTO_PROVIDER_CACHE_DIR: "true" },
    });
  // `stack run` at the top would also apply the catalog's units.
  await byHand(".", "stack", "generate");
  await byHand(".terragrunt-stack", "run", "--all", "apply");
  const { apply } = await world.ship({ "terragrunt.stack.hcl": db("two") + app }, WITH_TERRAGRUNT);
  expectExit(apply, 0);
  expect(world.state.resources(".terragrunt-stack/app")).toEqual({ a: "two" });

  const values = join(world.clone, ".terragrunt-stack/db/terragrunt.values.hcl");
  const before = readFileSync(values, "utf8");
  writeFiles(world.clone, {
    "terragrunt.stack.hcl": component("unit", "db", "./units/db") + app,
    ".terragrunt-stack/db/left.tf": data("left"),
  });
  world.env.PATH += delimiter + dirname(WITH_TERRAGRUNT.programs.terragrunt);
  const { stdout } = await world.cli("plan", "--stacks", "db");
  expect(stdout).toContain('"default"');
  expect(stdout).not.toContain("terraform_data.left");
  expect(readFileSync(values, "utf8")).toBe(before);
  expect(existsSync(join(world.clone, "units/db/.terragrunt-cache"))).toBe(false);
}, 900_000);

test("a fetched unit with a dependency that its values do not name asks for depends-on, which works", async () => {
  const catalog = newCatalog();
  catalog.release("v1", unit("app", APP_CODE, dependency("db"), HOST));
  const app = component("unit", "app", catalog.source("app", "main"));
  const world = await newWorld({ "root.hcl": ROOT_HCL, ...settings(QUICK) });
  const files = { ...DB, "terragrunt.stack.hcl": `${db("one")}\n${app}` };
  const pull = world.openPull(files);
  expectExit(await pull.plan(WITH_TERRAGRUNT), 1);
  expect(pull.comments[0]).toContain("Add `.terragrunt-stack/db` to `depends-on`");

  const overrides = [{ match: "app", "depends-on": [".terragrunt-stack/db"] }];
  await world.ship({ ...files, ...settings({ ...QUICK, overrides }) }, WITH_TERRAGRUNT);
  expect(world.state.resources(".terragrunt-stack/app")).toEqual({ a: "one" });
}, 900_000);
