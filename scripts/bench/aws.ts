import { resolve } from "node:path";
import { startMoto } from "../../__tests__/support/moto.ts";
import { offlineEnvironment, succeed } from "../../__tests__/support/programs.ts";
import { writeFiles } from "../../__tests__/support/scratch.ts";
import { block, example, settings } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { install } from "../toolchain.js";
import { timedTerraform } from "./command-times.ts";
import { action, byTurns, ratio } from "./measure.ts";
import { startProviderMirror } from "./provider-mirror.ts";

const ROUNDS = Number(process.env.ROUNDS ?? 2);
const RESOURCES = [
  block(
    "terraform",
    {},
    block("required_providers", { aws: '{ source = "hashicorp/aws", version = "~> 6.0" }' }),
  ),
  block('provider "aws"', { region: '"us-east-1"' }),
  block('resource "aws_vpc" "main"', {
    cidr_block: '"10.0.0.0/16"',
    tags: "{ Name = var.environment }",
  }),
  block('resource "aws_iam_user" "deployer"', { name: '"deployer-${var.environment}"' }),
  block('resource "aws_cloudwatch_log_group" "app"', {
    name: "var.environment",
    retention_in_days: "7",
  }),
].join("\n");

const ENVIRONMENTS = ["dev", "stg", "prod"];
const DEV_ONLY = { inputs: { stacks: "dev" } };

const keepingLogs = (days: number) => ({ "aws.tf": RESOURCES.replace("= 7", `= ${days}`) });
const init = (name: string) =>
  `terraform init -input=false -reconfigure -backend-config=env/${name}/s3.tfbackend`;
const plan = (name: string) =>
  `terraform plan -input=false -var-file=env/${name}/inputs.tfvars -out=plan`;
const checkAndPlan = (name: string) => [
  "terraform fmt -check -recursive",
  init(name),
  "terraform validate",
  `tflint --var-file=env/${name}/inputs.tfvars`,
  plan(name),
];

const APPLIES = ENVIRONMENTS.flatMap((name) => [init(name), plan(name), "terraform apply plan"]);
const ONE_STACK = [...checkAndPlan("dev"), "terraform show -json plan"];

function byHand(world: World, steps: string[], edits = {}) {
  return () => {
    world.git("clean", "-qfdx");
    writeFiles(world.clone, edits);
    return () => succeed("bash", ["-ec", steps.join("\n")], { cwd: world.clone, env: world.env });
  };
}

/** The first example with AWS resources and a lock file, applied. */
async function appliedWorld(release?: string) {
  for (const group of ["moto", "aws"]) install(group);
  const world = await World.create({
    ...example("folder-per-environment"),
    ...keepingLogs(7),
    ".gitignore": ".terraform\nplan\n",
    ...settings({ apply: "always", docs: "off" }),
  });
  world.github.minute = 0;
  world.env = { ...offlineEnvironment(["aws"]), ...(await startMoto()).env };
  await byHand(world, ["terraform init -backend=false"])()();
  await action(world, world.openPull({}).merge(), ENVIRONMENTS.length, { release })()();
  return world;
}

/** These share one set-up, which takes a minute. */
export async function* aws() {
  const world = await appliedWorld();
  const event = world.openPull(keepingLogs(30)).event();

  const three = [action(world, event, 3), byHand(world, ENVIRONMENTS.flatMap(checkAndPlan))];
  yield ratio("three environments, time ratio", await byTurns(ROUNDS, ...three), 0.5);

  const one = [action(world, event, 1, DEV_ONLY), byHand(world, ONE_STACK)];
  yield ratio("one stack, time ratio", await byTurns(ROUNDS, ...one), 0.7);

  const mirror = await startProviderMirror();
  const withEnv = (env) => action(world, event, 1, { ...DEV_ONLY, env });
  const restored = () => {
    const run = withEnv({ ...mirror.env, TF_PLUGIN_CACHE_DIR: mirror.cache })();
    return () => mirror.restoreCache().then(run);
  };
  const cached = await byTurns(1, restored, withEnv(mirror.env));
  yield ratio("a restored plugin cache, time ratio to a download", cached);

  yield await merges(world);
}

/** Each side changes every environment from what the other left. */
async function merges(world: World) {
  const [own, theirs] = [timedTerraform(), timedTerraform()];
  let round = 0;
  const merge = () => {
    const push = world.openPull(keepingLogs(round++ % 2 === 0 ? 30 : 90)).merge();
    return action(world, push, 3, { programs: { terraform: own.path } })();
  };
  const inTurn = byHand(world, [`PATH="${theirs.folder}:$PATH"`, ...APPLIES], keepingLogs(60));
  const row = ratio("the merge, time ratio", await byTurns(ROUNDS, merge, inTurn), 0.7);
  const profile = `\n       tfpr: ${own.describe(ROUNDS)}\n       by hand: ${theirs.describe(ROUNDS)}`;
  return { ...row, detail: row.detail + profile };
}

/**
 * One round of the plans and the merge for the checkout in `$EARLIER`, and one for this one. The
 * earlier goes first, since it cannot read what this one stores.
 */
export async function* againstEarlier() {
  if (!process.env.EARLIER) throw new Error("Set EARLIER to a checkout of another release.");
  const earlier = resolve(process.env.EARLIER);
  const world = await appliedWorld(earlier);
  const timesOf = async (release: string | undefined, days: number) => {
    const pull = world.openPull(keepingLogs(days));
    const event = pull.event();
    return byTurns(
      1,
      action(world, event, 1, { ...DEV_ONLY, release }),
      action(world, event, 3, { release }),
      () => action(world, pull.merge(), 3, { release })(),
    );
  };
  const before = await timesOf(earlier, 30);
  const steps = [ONE_STACK, ENVIRONMENTS.flatMap(checkAndPlan), APPLIES];
  const baseline = await byTurns(1, ...steps.map((one) => byHand(world, one, keepingLogs(60))));
  const after = await timesOf(undefined, 90);
  for (const [index, what] of ["one stack", "three environments", "the merge"].entries()) {
    yield ratio(`${what}, earlier, time ratio`, [before[index], baseline[index]]);
    yield ratio(`${what}, now, time ratio`, [after[index], baseline[index]]);
  }
}
