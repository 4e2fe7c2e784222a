import { readFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "../../__tests__/support/programs.ts";
import { scratch } from "../../__tests__/support/scratch.ts";
import { groupBy } from "../../src/model/collections.ts";
import { seconds } from "./measure.ts";

/** A Terraform that notes how long each command takes. `describe` adds them up, for one round. */
export function timedTerraform() {
  const times = join(scratch(), "times");
  const folder = scratch({
    terraform: `#!/usr/bin/env bash
TIMEFORMAT="$1 %R"
{ time ${program("terraform")} "$@" 2>&3; } 3>&2 2>>"${times}"
`,
  });
  const describe = (rounds: number) => {
    const lines = readFileSync(times, "utf8").trim().split("\n");
    const calls = lines.map((line) => line.split(" "));
    const totals = [...groupBy(calls, ([command]) => command)].map(([command, same]) => {
      const total = same.reduce((sum, [, time]) => sum + Number(time), 0);
      return `${command} ${seconds(total / rounds)}`;
    });
    return totals.join(", ");
  };
  return { folder, path: join(folder, "terraform"), describe };
}
