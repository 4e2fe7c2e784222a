// Takes the first example through pull request, comment, merge, apply and README commit, with the
// real programs.
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commentsPage } from "../__tests__/support/markdown.ts";
import { startMoto } from "../__tests__/support/moto.ts";
import { git } from "../__tests__/support/programs.ts";
import { cleanUp, scratch } from "../__tests__/support/scratch.ts";
import { block, example, quoted } from "../__tests__/support/terraform-code.ts";
import { World } from "../__tests__/support/world.ts";
import { install, PROJECT } from "./toolchain.js";

install("main", ["terraform", "tflint", "terraform-docs", "cmark-gfm"]);
install("moto");
execFileSync(process.execPath, ["scripts/build.js"], { cwd: PROJECT });

const comments = [];
async function step(title: string, world: World, event, latestComment: () => string) {
  console.log(`\n${title}`);
  const run = await world.run(event);
  if (run.exitCode !== 0) throw new Error(run.log);
  for (const { id, status, counts } of run.results) {
    const changes = Object.entries(counts).flatMap(([kind, count]) =>
      count ? [`${count} ${kind}`] : [],
    );
    console.log(`  ${id.padEnd(5)} ${status.padEnd(11)} ${changes.join(", ")}`);
  }
  for (const line of run.log.match(/^Regenerated .*/gm) ?? []) console.log(`  ${line}`);
  comments.push({ title, body: latestComment() });
}

try {
  console.log("Starting a stand-in GitHub, and moto as the S3 backend.");
  const world = await World.create({ "README.md": "# Infrastructure\n" });
  Object.assign(world.env, (await startMoto()).env);
  const servers = scratch();
  const files = example("folder-per-environment");
  const provider = block(
    "terraform",
    {},
    block("required_providers", { local: '{ source = "hashicorp/local", version = "~> 2.5" }' }),
  );
  files["job.tf"] =
    `${provider}\n${block('resource "local_file" "nightly_job"', { filename: quoted(`${servers}/\${var.environment}.cron`), content: '"0 3 * * * clean-up"' })}`;

  const first = world.openPull(files);
  await step("1. A pull request adds three environments", world, first.event(), () =>
    first.comments.at(-1),
  );
  await step("2. It is merged", world, first.merge(), () => first.comments.at(-1));
  comments.push({
    title: "modules/service/README.md, as tfpr committed it",
    body: world.read("modules/service/README.md"),
  });

  rmSync(join(servers, "prod.cron"));
  console.log("\nAt night, somebody deletes a job in prod by hand.");
  await step(
    "3. The scheduled run opens an issue",
    world,
    world.event("schedule"),
    () => world.github.issues.at(-1).body,
  );

  const second = world.openPull({
    "main.tf": files["main.tf"].replace(/\nresource "terraform_data" "legacy_queue".*/s, ""),
    "env/prod/inputs.tfvars": files["env/prod/inputs.tfvars"].replace("4", "6"),
  });
  await step(
    "4. An unrelated pull request is warned that it would bring the job back",
    world,
    second.event(),
    () => second.comments.at(-1),
  );
  await step("5. It is merged", world, second.merge(), () => second.comments.at(-1));

  console.log("\nThe audit trail of prod, from `git log refs/tfpr/stacks/prod`:");
  console.log(
    git(world.github.remote, "log", "--date=iso", "--format=  %ad  %s", "refs/tfpr/stacks/prod"),
  );

  const page = join(PROJECT, ".out", "demo.html");
  writeFileSync(page, commentsPage(comments));
  console.log(`\nThe comments: ${page}`);
} finally {
  await cleanUp();
}
