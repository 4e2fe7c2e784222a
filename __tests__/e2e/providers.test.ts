import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { toolchain } from "../../scripts/toolchain.js";
import { expectExit, newWorld } from "../support/e2e.ts";
import { program, succeed } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { block, environments, settings } from "../support/terraform-code.ts";
import { ROOT_HCL, unit, WITH_TERRAGRUNT } from "../support/terragrunt.ts";
import type { World } from "../support/world.ts";

const PET = block('resource "random_pet" "name"', { prefix: "var.size" });
const APPLY_ALL = settings({ apply: "always", tflint: "off", docs: "off" });

/** Commits the code with the lock file that init writes for it. */
async function pushLocked(world: World, code: string) {
  world.commit({ ...environments(["dev", "prod"], code), ".gitignore": ".terraform\n" });
  await succeed("terraform", ["init", "-backend=false"], { cwd: world.clone, env: world.env });
  world.commit({});
  return world.publish("main");
}

/** Where each init took its providers from. */
const initsOf = ({ programs }) =>
  programs
    .filter((call) => /^(terraform|tofu) init/.test(call))
    .map((call) => call.match(/-backend=false|-plugin-dir/)?.[0] ?? "whole");

function expectCheckedOnce(run, advisedInits = 0) {
  expectExit(run, 0);
  expect(run.statuses).toEqual({ dev: "applied", prod: "applied" });
  expect(initsOf(run)).toEqual(["-backend=false", "-plugin-dir", "-plugin-dir"]);
  for (const advice of ["Incomplete lock file", "changes to the provider dependency"])
    expect(run.log.split(advice).length - 1).toBe(advisedInits);
}

test.each([
  ["Terraform", {}],
  ["Terraform 1.5", { programs: { terraform: program("terraform", "old-terraform") } }],
  ["a lock file that init may not write", { env: { TF_CLI_ARGS_init: "-lockfile=readonly" } }],
  [
    "flags for the backend",
    { env: { TF_CLI_ARGS_init: "-reconfigure -backend-config=retry_max=1" } },
  ],
])(
  "locked providers are checked by one init, and stacks run the real ones: %s",
  async (_, options) => {
    const world = await newWorld(APPLY_ALL);
    expectCheckedOnce(await world.run(await pushLocked(world, PET), options));
  },
);

test.each(["terraform", "tofu"])(
  "%s shares locked providers beside a plugin cache",
  async (engine) => {
    const world = await newWorld(APPLY_ALL);
    const source = '{ source = "registry.terraform.io/hashicorp/random" }';
    const required = block("terraform", {}, block("required_providers", { random: source }));
    const push = await pushLocked(world, required + PET);
    const run = await world.run(push, {
      inputs: { engine },
      env: { TF_PLUGIN_CACHE_DIR: scratch() },
    });
    // OpenTofu's first init really does rewrite a lock file that Terraform made.
    expectCheckedOnce(run, engine === "tofu" ? 1 : 0);
  },
);

test("Terragrunt's units share locked providers", async () => {
  const world = await newWorld({ ...APPLY_ALL, "root.hcl": ROOT_HCL });
  const pet = block('resource "random_pet" "name"');
  const module = scratch({ "main.tf": pet });
  await succeed("terraform", ["init"], { cwd: module, env: world.env });
  const lock = readFileSync(join(module, ".terraform.lock.hcl"), "utf8");
  const locked = (name: string) => ({ ...unit(name, pet), [`${name}/.terraform.lock.hcl`]: lock });
  const push = world.push({ ...locked("dev"), ...locked("prod") });
  expectCheckedOnce(await world.run(push, WITH_TERRAGRUNT));
});

test("a locked provider that only the state still needs is installed", async () => {
  const world = await newWorld(APPLY_ALL);
  const note = block('resource "local_file" "note"', {
    filename: `"${world.home}/\${random_pet.name.id}"`,
    content: '"text"',
  });
  expectExit(await world.run(await pushLocked(world, PET + note)), 0);

  const run = await world.run(world.push({ "main.tf": PET }));
  expectExit(run, 0);
  expect(run.results.map(({ counts }) => counts.delete)).toEqual([1, 1]);
  expect(initsOf(run).slice(0, 3)).toEqual(["-backend=false", "-plugin-dir", "whole"]);
});

test("a backend that fails costs no second download, and its neighbour goes on", async () => {
  const world = await newWorld(APPLY_ALL);
  await pushLocked(world, PET);
  const pull = world.openPull({
    "env/dev/http.tfbackend": 'address = "ftp://x"\n',
    "main.tf": `${PET}\n`,
  });
  const run = await pull.plan();
  expect(run.statuses).toEqual({ dev: "failed", prod: "changes" });
  expect(run.errors).toEqual([expect.stringContaining("address must be HTTP or HTTPS")]);
  expect(initsOf(run)).toEqual(["-backend=false", "-plugin-dir", "-plugin-dir"]);
});

test("providers are installed once for stacks that need the same", async () => {
  const world = await newWorld({ "README.md": "" });
  const run = await world
    .openPull(
      environments(["a", "b", "c"], block('resource "random_pet" "name"', { prefix: "var.size" })),
    )
    .plan();
  expectExit(run, 0);
  const inits = run.programs.filter((call) => call.startsWith("terraform init"));
  expect(inits.map((call) => call.includes("-plugin-dir"))).toEqual([false, true, true]);
  expect(run.programs.filter((call) => /^terraform (fmt|validate)/.test(call))).toHaveLength(2);
});

test("providers that do not match the lock file fail every stack that shares it", async () => {
  const lock = block('provider "registry.terraform.io/hashicorp/random"', {
    version: '"3.9.0"',
    hashes: `["h1:${"A".repeat(43)}="]`,
  });
  const world = await newWorld({ ".terraform.lock.hcl": lock });
  const run = await world
    .openPull(
      environments(["a", "b"], block('resource "random_pet" "name"', { prefix: "var.size" })),
    )
    .plan();
  expect(run.statuses).toEqual({ a: "failed", b: "failed" });
  expect(run.errors).toEqual([expect.stringMatching(/checksums/)]);
});

test("providers kept in the repository outlast the stack that installed them", async () => {
  const mirror = "terraform.d/plugins";
  const world = await newWorld({
    ...environments(["dev", "prod"], block('resource "random_pet" "name"')),
    ...settings({ apply: "always" }),
  });
  const job = world.job(world.first, { env: { TF_CLI_ARGS_init: `-plugin-dir=${mirror}` } });
  const provider = "registry.terraform.io/hashicorp/random";
  cpSync(
    join(toolchain("main").plugins, provider),
    join(world.home, "runner/workspace", mirror, provider),
    {
      recursive: true,
    },
  );
  const run = await job.start().finished;
  expect(run.statuses).toEqual({ dev: "applied", prod: "applied" });
});
