import { data, root, runs, settings } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { action, byTurns, ownUsage, seconds } from "./measure.ts";

const PRINT = "yes $(printf '%01023d' 0) | head -c 157286400";

export async function loudApply() {
  const world = await World.create(settings({ apply: "always", docs: "off" }));
  world.github.minute = 0;
  const push = world.push(root("app", data("a", '"1"', {}, runs(PRINT))));
  const meter = ownUsage();
  const [time] = await byTurns(1, action(world, push, 1, { node: meter.node }));
  return [{ what: "peak MB", value: meter.read().megabytes, target: 300, detail: seconds(time) }];
}
