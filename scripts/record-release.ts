// Records what a release stores on GitHub, for the tests of the migration. An existing sample is
// never rewritten.
// Usage: node scripts/run.js record-release CHECKOUT_OF_THE_RELEASE
import { writeFileSync } from "node:fs";
import { FIRST_COMMIT, MERGES, SAMPLE } from "../__tests__/support/past-release.ts";
import { cleanUp } from "../__tests__/support/scratch.ts";
import { World } from "../__tests__/support/world.ts";

const options = { release: process.argv[2] };
try {
  const world = await World.create(FIRST_COMMIT);
  const merges = [];
  for (const { fate, files } of MERGES) {
    const pull = world.openPull(files);
    if (fate !== "not planned") await pull.plan(options);
    const planComments = pull.comments;
    const push = pull.merge();
    if (fate !== "dropped") await world.run(push, options);
    merges.push({
      sha: push.sha,
      headSha: pull.issue.pull.headSha,
      planComments,
      applyComments: pull.comments.slice(planComments.length),
      statuses: world.github
        .statusesOf(push.sha)
        .map(({ context, state, description }) => ({ context, state, description })),
    });
  }
  writeFileSync(
    SAMPLE,
    `${JSON.stringify({ merges, states: [...world.state.states] }, null, 2)}\n`,
    { flag: "wx" },
  );
} finally {
  await cleanUp();
}
