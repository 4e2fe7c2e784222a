import type { Event, JobOptions } from "../../__tests__/support/runner.ts";
import type { World } from "../../__tests__/support/world.ts";

/** Sets up a run, and returns the part that is timed. */
type Contender = () => () => unknown;

/** The median seconds of each contender. They run by turns, so that a busy machine slows all alike. */
export async function byTurns(rounds: number, ...contenders: Contender[]) {
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, prepare] of contenders.entries()) {
      const run = prepare();
      const start = performance.now();
      await run();
      times[index].push((performance.now() - start) / 1000);
    }
  }
  return times.map((some) => some.sort((one, other) => one - other)[Math.floor(some.length / 2)]);
}

/** The built action, from its start to its exit, comment included. It must take so many stacks. */
export function action(
  world: World,
  event: Event,
  stacks: number,
  options: JobOptions = {},
): Contender {
  return () => {
    const job = world.job(event, { bare: true, ...options });
    return async () => {
      const { exitCode, results, log } = await job.start().finished;
      if (exitCode !== 0 || results.length !== stacks) throw new Error(log);
    };
  };
}

export const seconds = (time: number) => `${time.toFixed(2)} s`;
