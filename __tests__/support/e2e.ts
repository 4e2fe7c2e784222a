import { expect } from "@jest/globals";
import { atCleanUp, type Files } from "./scratch.ts";
import { World } from "./world.ts";

/** A world whose GitHub must have had no request that the real one would reject as malformed. */
export async function newWorld(files: Files, objectFormat?: "sha256") {
  const world = await World.create(files, objectFormat);
  atCleanUp(() => expect(world.github.violations).toEqual([]));
  return world;
}

/** A world whose first commit has been applied. */
export async function builtWorld(files: Files) {
  const world = await newWorld({ "README.md": "Infrastructure\n" });
  await world.ship(files);
  return world;
}

/** Shows the log when the exit code is not the one expected. */
export function expectExit(
  run: { exitCode: number; log?: string; stderr?: string },
  exitCode: number,
) {
  const log = run.log ?? run.stderr;
  expect(run.exitCode === exitCode ? exitCode : `exit code ${run.exitCode}\n${log}`).toBe(exitCode);
  expect(log).not.toMatch(/fault of its own|\n\s+at .*:\d+:\d+/);
}
