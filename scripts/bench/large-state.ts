import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../__tests__/support/scratch.ts";
import { data, root, settings } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { action, byTurns, ratio } from "./measure.ts";

/**
 * Just above the least memory at which tfpr sets anything, so Go's limit is as tight as it gets.
 */
const CAP_MEGABYTES = 2304;
const RESOURCES = data("large", '[for index in range(100) : format("%01000d", index)]', {
  count: "200",
});
/** Node cannot ask for the memory of a child. */
const LARGEST_PROCESS = `import resource, subprocess, sys
code = subprocess.call(sys.argv[2:])
open(sys.argv[1], "w").write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
sys.exit(code)`;

/**
 * tfpr is told of the cap as a container would tell it. Nothing enforces it: the peak is measured.
 */
export async function largeState() {
  const world = await World.create(settings({ apply: "always", docs: "off", tflint: "off" }));
  world.github.minute = 0;
  await action(world, world.openPull(root("app", RESOURCES)).merge(), 1)()();
  const event = world.openPull({ "app/more.tf": data("a") }).event();
  const folder = scratch({
    "cap.js": `process.constrainedMemory = () => ${CAP_MEGABYTES * 2 ** 20};`,
  });
  const capped = [process.execPath, "--require", join(folder, "cap.js")];
  const plan = (name: string, env = {}) =>
    action(world, event, 1, {
      env,
      node: ["python3", "-c", LARGEST_PROCESS, join(folder, name), ...capped],
    });
  const times = await byTurns(1, plan("tuned"), plan("plain", { GOGC: "100" }));
  const peak = (name: string) => Number(readFileSync(join(folder, name), "utf8")) / 1024;
  const stateSize = (world.state.states.get("app").length / 1e6).toFixed(0);
  return [
    ratio("time ratio to Go's defaults", times, 1.05),
    {
      what: "peak MB of the largest process",
      value: peak("tuned"),
      target: CAP_MEGABYTES - 512,
      detail: `${peak("plain").toFixed(0)} MB with Go's defaults, on a state of ${stateSize} MB`,
    },
  ];
}
