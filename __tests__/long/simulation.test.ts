import { expect, test } from "@jest/globals";
import { succeed } from "../support/programs.ts";

// The simulation runs in a process of its own, since jest's sandbox makes it several times slower.
async function simulate(...args: string[]) {
  return JSON.parse(
    await succeed(process.execPath, ["scripts/run.js", "simulate", ...args], { env: process.env }),
  );
}

test("the oracle finds what interrupted runs, renames and deletions make tfpr forget", async () => {
  expect(Object.keys((await simulate("3000")).kinds).sort()).toEqual([
    "built again after its destroy",
    "built twice",
    "destroyed below its reader",
    "hook forgotten",
    "lost in silence",
    "orphan not reported",
    "pull request never told",
    "rolled back",
    "went past a hook",
  ]);
});
