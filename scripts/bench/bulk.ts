import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../../__tests__/support/scratch.ts";
import { data, environments, settings } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { median, ownUsage, ratio } from "./measure.ts";

function files<T>(count: number, entryOf: (index: number) => [string, T]) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => entryOf(index)));
}

/** Plans a root at the top with three environments, beside these files. */
async function planBeside(tracked: Record<string, string>, untracked: Record<string, Buffer>) {
  const sizeFile = join(scratch(), "kilobytes");
  const world = await World.create({
    ...environments(["dev", "stg", "prod"], data("a", "var.size")),
    ...settings({ docs: "off", before: [{ name: "size", run: `du -sk . > ${sizeFile}` }] }),
  });
  world.github.minute = 0;
  world.pushMany(1, () => tracked);
  const event = world.openPull({ "main.tf": data("b", "var.size") }).event();
  const meter = ownUsage();
  const job = world.job(event, { bare: true, node: meter.node, untracked });
  return async () => {
    const { exitCode, results, log } = await job.start().finished;
    if (exitCode !== 0 || results.length !== 3) throw new Error(log);
    return { ...meter.read(), copy: Number.parseInt(readFileSync(sizeFile, "utf8"), 10) / 1024 };
  };
}

export async function bulk() {
  const content = Buffer.alloc(100_000, "x");
  const planLarge = await planBeside(
    files(50_000, (index) => [`src/part-${index % 500}/file-${index}.js`, `${index % 100}`]),
    files(5000, (index) => [`node_modules/package-${index % 500}/file-${index}.js`, content]),
  );
  const planSmall = await planBeside({}, {});
  const [large, small] = [[], []];
  for (let round = 0; round < 7; round++) {
    large.push(await planLarge());
    small.push(await planSmall());
  }
  const both = (key: string) => [large, small].map((runs) => median(runs.map((run) => run[key])));
  const inMegabytes = (what: string, [value, without]: number[], target: number) => ({
    what,
    value,
    target,
    detail: `${without.toFixed(0)} MB without the files`,
  });
  return [
    ratio("own CPU ratio", both("cpu"), 2),
    inMegabytes("peak MB", both("megabytes"), 200),
    inMegabytes("MB in a working copy", both("copy"), 10),
  ];
}
