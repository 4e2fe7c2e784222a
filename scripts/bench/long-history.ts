import { git, SYSTEM_PATH } from "../../__tests__/support/programs.ts";
import { scratch } from "../../__tests__/support/scratch.ts";
import { data, root } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { Git } from "../../src/git/git.ts";
import { GitRefStore } from "../../src/git/ref-store.ts";
import { checkpointRef } from "../../src/ledger/checkpoint.ts";
import { newEntry, refOf } from "../../src/ledger/entry.ts";
import { Ledger } from "../../src/ledger/ledger.ts";
import { next } from "../../src/ledger/next.ts";
import { action, byTurns, seconds } from "./measure.ts";

const STACKS = Array.from(
  { length: 500 },
  (_, index) => `teams/team-${index % 50}/service-${index}`,
);
/** The other half have never changed in tfpr's time, and have no entry. */
const CHANGED = STACKS.filter((_, index) => index % 2 === 0);
/** As far as the checkpoint can lag behind. */
const SINCE_CHECKPOINT = 28;

/**
 * A merge that affects nothing, on top of so many commits. Also returns what the first such merge
 * took.
 */
async function mergeAfter(commits: number) {
  const world = await World.create(
    Object.assign({}, ...STACKS.map((stack) => root(stack, data("a")))),
  );
  world.github.minute = 0;
  world.pushMany(1);
  const older = commits - SINCE_CHECKPOINT - 2;
  const commitOf = (index: number) => Math.floor((index * older) / CHANGED.length);
  world.pushMany(older, (commit) => ({
    "notes.txt": `Before ${commit}`,
    ...Object.fromEntries(
      CHANGED.filter((_, index) => commitOf(index) === commit).map((stack) => [
        `${stack}/main.tf`,
        data("b"),
      ]),
    ),
  }));
  const shas = git(world.github.remote, "rev-list", "--reverse", "main").split("\n").slice(2);

  const home = scratch();
  const ledger = new Ledger(
    new GitRefStore(new Git(home, { PATH: SYSTEM_PATH }), `file://${world.github.remote}`, home),
  );
  const writes = CHANGED.map((stack, index) => {
    const outcome = { state: "applied", commit: shas[commitOf(index)], at: world.github.now() };
    const text = JSON.stringify(next(newEntry(stack, "main"), { kind: "ended", outcome }));
    return ledger.write({ ref: refOf(stack), text, message: "applied" });
  });
  await Promise.all(writes);
  git(world.github.remote, "gc", "--quiet");

  // In a real repository the merges before have left the checkpoint. Here one run walks it all.
  const [firstTime] = await byTurns(1, action(world, world.pushMany(1), 0));
  const checkpoint = () =>
    git(world.github.remote, "rev-parse", checkpointRef("main", ".github/tfpr.yml"));
  const before = checkpoint();
  const run = action(world, world.pushMany(SINCE_CHECKPOINT), 0);
  await run()();
  if (checkpoint() !== before)
    throw new Error("The checkpoint moved, so the rounds would not walk.");
  return { run, firstTime };
}

export async function longHistory() {
  const [old, young] = [await mergeAfter(5000), await mergeAfter(50)];
  const [long, short] = await byTurns(7, old.run, young.run);
  return [
    {
      what: "time ratio to 50 commits",
      value: long / short,
      target: 2,
      detail: `${seconds(long)} against ${seconds(short)}; once, with no checkpoint, ${seconds(old.firstTime)}`,
    },
  ];
}
