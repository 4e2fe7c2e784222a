import type { JobOptions } from "./runner.ts";
import type { World } from "./world.ts";

/** A stack's row in a run's `results`. */
export const resultOf = (run, id: string) => run.results.find((result) => result.id === id);

/** Each stack's status in a run, with the reason if there is one, such as `skipped: held`. */
export const outcomesOf = (run) =>
  Object.fromEntries(
    run.results.map(({ id, status, reason }) => [id, reason ? `${status}: ${reason}` : status]),
  );

/** The rows of the `status` command, by stack. */
export async function standings(world: World, options?: JobOptions) {
  const { outputs } = await world.dispatch({ command: "status" }, options);
  return Object.fromEntries(JSON.parse(outputs.status).map((row) => [row.id, row]));
}

/** Merges a pull request that affects no stack, and runs its job. */
export function mergeReadme(world: World, options?: JobOptions) {
  return world.run(world.openPull({ "README.md": `${world.tip()}\n` }).merge(), options);
}

/** Plans by hand, and approves each plan that this gives. */
export async function planAndApprove(
  world: World,
  inputs: Record<string, string>,
  options?: JobOptions,
) {
  const plan = await world.dispatch(inputs, options);
  const approve = plan.results.flatMap(({ planId }) => planId ?? []).join();
  if (!approve) throw new Error(`There is no plan to approve:\n${plan.log}`);
  return world.dispatch({ ...inputs, approve }, options);
}
