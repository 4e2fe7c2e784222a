import { join } from "node:path";
import { scratch } from "../../__tests__/support/scratch.ts";
import { data, root, settings } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { action, byTurns, ratio } from "./measure.ts";
import { capMemory } from "./memory-cap.ts";

/**
 * Just above the least memory at which tfpr sets anything, so Go's limit is as tight as it gets.
 */
const CAP_MEGABYTES = 2304;
const RESOURCES = data("large", '[for index in range(100) : format("%01000d", index)]', {
  count: "200",
});

/** tfpr is told of the cap as a container would tell it. A plan that is killed fails the case. */
export async function largeState() {
  const world = await World.create(settings({ apply: "always", docs: "off", tflint: "off" }));
  world.github.minute = 0;
  await action(world, world.openPull(root("app", RESOURCES)).merge(), 1)()();
  const event = world.openPull({ "app/more.tf": data("a") }).event();
  const folder = scratch({
    "cap.js": `process.constrainedMemory = () => ${CAP_MEGABYTES * 2 ** 20};`,
  });
  const node = [process.execPath, "--require", join(folder, "cap.js")];
  const peaks = { tuned: 0, plain: 0 };
  const plan = (name: keyof typeof peaks, env = {}) => {
    const onStart = (pid: number) => {
      const stop = capMemory(pid, CAP_MEGABYTES);
      return () => {
        peaks[name] = Math.max(peaks[name], stop());
      };
    };
    return action(world, event, 1, { env, node, onStart });
  };
  const times = await byTurns(2, plan("tuned"), plan("plain", { GOGC: "100" }));
  if (peaks.tuned === 0) throw new Error("No memory was measured. This case needs Linux's /proc.");
  const stateSize = (world.state.states.get("app").length / 1e6).toFixed(0);
  return [
    ratio("time ratio to Go's defaults", times, 1.05),
    {
      what: "peak MB of all processes",
      value: peaks.tuned,
      target: CAP_MEGABYTES,
      detail: `${peaks.plain.toFixed(0)} MB with Go's defaults, on a state of ${stateSize} MB`,
    },
  ];
}
