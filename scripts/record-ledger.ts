// Records the refs that a commit's bundle stores, as the sample of a format of the ledger. An
// existing sample is never rewritten.
// Usage: node scripts/run.js record-ledger FORMAT COMMIT
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  bundleOf,
  EMPTY_ROOTS,
  playEveryStanding,
  RULES,
  STACKS,
  value,
} from "../__tests__/support/past-bundles.ts";
import { git } from "../__tests__/support/programs.ts";
import { lean, output, outputsOf, remoteState } from "../__tests__/support/readers.ts";
import { cleanUp } from "../__tests__/support/scratch.ts";
import { data, root } from "../__tests__/support/terraform-code.ts";
import { World } from "../__tests__/support/world.ts";
import { PROJECT } from "./toolchain.js";

const [format, commit] = process.argv.slice(2);
const SAMPLE = join(PROJECT, `__tests__/fixtures/stored/format-${format}-ledger.json`);

/** A failed hook, a reader that is due, a targeted apply with its planner, and a freed lock. */
async function playRarerStandings(world: World, release: string): Promise<void> {
  const failing = { match: "smoke", "after-apply": [{ name: "test", run: "false" }] };
  const secondPerson = { match: "repaired", "self-approve": false };
  const reader = remoteState("network") + data("a", `${outputsOf("network")}.zone`);
  const { push } = await world.reviewed(
    {
      ...lean({ overrides: [...RULES.overrides, failing, secondPerson] }),
      ...root("smoke", data("a")),
      ...root("network", output("zone", '"a"')),
      ...root("reader", reader),
      ...root("repaired", data("a")),
    },
    { release },
  );
  await world.run(push, { release });
  await world.ship(
    { "network/main.tf": output("zone", '"b"') },
    { release, inputs: { stacks: "network" } },
  );

  await world.reviewed(value("repaired", "2"), { release });
  const target = { stacks: "repaired", target: "terraform_data.a" };
  const [{ planId }] = (await world.dispatch(target, { release })).results;
  await world.dispatch(
    { ...target, approve: planId },
    { release, env: { GITHUB_ACTOR: "on-call" } },
  );
  world.state.locks.set("repaired", JSON.stringify({ ID: "stuck" }));
  await world.dispatch({ stacks: "repaired", unlock: "stuck" }, { release });
}

try {
  const release = bundleOf(commit);
  const world = await World.create(EMPTY_ROOTS);
  await playRarerStandings(world, release);
  await playEveryStanding(world, { release, inputs: { stacks: STACKS.join() } });

  const lines = (...args: string[]): string[] => git(world.github.remote, ...args).split("\n");
  const versionsOf = (ref: string) =>
    lines("rev-list", "--reverse", ref).map((version) => ({
      subject: git(world.github.remote, "log", "-1", "--format=%s", version),
      text: `${world.read("entry.json", version)}\n`,
    }));
  const sample = {
    commits: lines("rev-list", "--reverse", "main").map((sha) => ({
      sha,
      pull: world.github.links.get(sha),
      files: lines("show", "--name-only", "--format=", sha),
    })),
    refs: Object.fromEntries(
      lines("for-each-ref", "--format=%(refname)", "refs/tfpr/").map((ref) => [
        ref,
        versionsOf(ref),
      ]),
    ),
  };
  writeFileSync(SAMPLE, `${JSON.stringify(sample, null, 2)}\n`, { flag: "wx" });
} finally {
  await cleanUp();
}
