import { execFileSync, spawnSync } from "node:child_process";
import { PROJECT } from "../../scripts/toolchain.js";
import { Gate } from "./gate.ts";
import { lean } from "./readers.ts";
import type { JobOptions } from "./runner.ts";
import { scratch, writeFiles } from "./scratch.ts";
import { block, data, quoted, root, runs } from "./terraform-code.ts";
import type { World } from "./world.ts";

/** It kept its progress in commit statuses and comments. */
export const FIRST_RELEASE = "8a5af30";
/** It wrote the ledger in format 1. */
export const LEDGER_RELEASE = "45c6e1e";

/** False in a shallow clone, or an archive. */
export function hasCommit(commit: string) {
  return spawnSync("git", ["cat-file", "-e", `${commit}:dist`], { cwd: PROJECT }).status === 0;
}

/** For a job's `release`. */
export function bundleOf(commit: string) {
  const directory = scratch();
  const input = execFileSync("git", ["archive", commit, "dist", "package.json"], {
    cwd: PROJECT,
    maxBuffer: 2 ** 28,
  });
  execFileSync("tar", ["-x"], { cwd: directory, input });
  return directory;
}

export const value = (stack: string, text: string) => ({
  [`${stack}/main.tf`]: data("a", quoted(text)),
});

export const STACKS = ["app", "dns", "gate", "idle", "lab", "prod", "queue", "staging"];
export const RULES = { overrides: [{ match: "gate", apply: "manual" }] };
// The first release has no `fmt` setting.
export const EMPTY_ROOTS = Object.assign(
  lean({ ...RULES, fmt: undefined }),
  ...STACKS.map((name) => root(name)),
);

/**
 * Leaves each stack of `EMPTY_ROOTS` standing in another way: `app` applied, `dns` refused, `gate`
 * waiting, `lab` dormant, `staging` half-applied, `prod` held, `queue` with a runner that died, and
 * `idle` untouched. A reviewed pull request for `app` is still open.
 */
export async function playEveryStanding(world: World, options: JobOptions) {
  const both = (text: string) => ({ ...value("app", text), ...value("lab", text) });
  const built = await world.ship({ ...both("1"), ...value("gate", "1") }, options);
  const applied = await world.ship(value("app", "2"), options);

  const destroy = { mode: "destroy", stacks: "lab" };
  const [{ planId }] = (await world.dispatch(destroy, options)).results;
  await world.dispatch({ ...destroy, approve: planId }, options);

  const unplanned = world.openPull(value("dns", "1"));
  const refused = { pull: unplanned, push: unplanned.merge() };
  await world.run(refused.push, options);

  const outside = scratch({ folder: "a file is in the way" });
  const blocked = block('resource "local_file" "second"', {
    filename: quoted(`${outside}/folder/file`),
    content: "terraform_data.first.id",
  });
  const broken = await world.reviewed(
    { "staging/main.tf": data("first") + blocked, ...value("prod", "1") },
    options,
  );
  await world.run(broken.push, options);

  const open = world.openPull(value("app", "3"));
  await open.plan(options);

  const gate = new Gate();
  const died = await world.reviewed(
    { "queue/main.tf": data("a", '"1"', {}, runs(gate.command)) },
    options,
  );
  await gate.killDuring(world, died.push, options);

  const unblock = () => writeFiles(outside, { folder: null });
  return { built, applied, refused, broken, open, died, gate, unblock };
}
