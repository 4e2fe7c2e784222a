import { join } from "node:path";
import { program } from "../../__tests__/support/programs.ts";
import { scratch } from "../../__tests__/support/scratch.ts";
import { data, root, settings } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { action, byTurns, ownUsage, seconds } from "./measure.ts";

const MESSAGE = JSON.stringify({ type: "provision_progress", "@message": "x".repeat(1024) });
/** Terraform takes minutes to pass on so much from a provisioner, so a script prints it first. */
const TERRAFORM = `#!/bin/sh
if [ "$1" = apply ]; then yes '${MESSAGE}' | head -n ${150 * 1024}; fi
exec ${program("terraform")} "$@"
`;

export async function loudApply() {
  const world = await World.create(settings({ apply: "always", docs: "off" }));
  world.github.minute = 0;
  const push = world.openPull(root("app", data("a"))).merge();
  const meter = ownUsage();
  const programs = { terraform: join(scratch({ terraform: TERRAFORM }), "terraform") };
  const [time] = await byTurns(1, action(world, push, 1, { node: meter.node, programs }));
  return [{ what: "peak MB", value: meter.read().megabytes, target: 300, detail: seconds(time) }];
}
