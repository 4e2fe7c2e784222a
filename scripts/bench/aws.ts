import { startMoto } from "../../__tests__/support/moto.ts";
import { offlineEnvironment, succeed } from "../../__tests__/support/programs.ts";
import { block, example, settings } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { install } from "../toolchain.js";
import { action, byTurns, seconds } from "./measure.ts";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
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

/** The first example with AWS resources and a lock file, applied, and a pull request that changes each environment. */
async function appliedWorld(environments: string[]) {
  for (const group of ["moto", "aws"]) install(group);
  const files = Object.entries(example("folder-per-environment")).filter(
    ([path]) => !path.startsWith("env/") || environments.includes(path.split("/")[1]),
  );
  const world = await World.create({
    ...Object.fromEntries(files),
    "aws.tf": RESOURCES,
    ".gitignore": ".terraform\nplan\n",
    ...settings({ apply: "always", docs: "off" }),
  });
  world.env = { ...offlineEnvironment(["aws"]), ...(await startMoto()).env };
  const shell = (script: string) =>
    succeed("bash", ["-ec", script], { cwd: world.clone, env: world.env });
  await shell("terraform init -backend=false");
  await action(world, world.push({}), environments.length)()();

  const event = world.openPull({ "aws.tf": RESOURCES.replace("= 7", "= 30") }).event();
  const steps = environments.map(
    (name) => `terraform fmt -check -recursive
      terraform init -input=false -reconfigure -backend-config=env/${name}/s3.tfbackend
      terraform validate
      tflint --var-file=env/${name}/inputs.tfvars
      terraform plan -input=false -var-file=env/${name}/inputs.tfvars -out=plan`,
  );
  const byHand =
    (...more: string[]) =>
    () => {
      world.git("clean", "-qfdx");
      return () => shell([...steps, ...more].join("\n"));
    };
  return { tfpr: action(world, event, environments.length), byHand };
}

export async function threeEnvironments() {
  const { tfpr, byHand } = await appliedWorld(["dev", "stg", "prod"]);
  const [own, baseline] = await byTurns(ROUNDS, tfpr, byHand());
  return [
    {
      what: "time ratio",
      value: own / baseline,
      target: 0.72,
      detail: `${seconds(own)} against ${seconds(baseline)}`,
    },
  ];
}

export async function oneStack() {
  const { tfpr, byHand } = await appliedWorld(["dev"]);
  const [own, baseline] = await byTurns(ROUNDS, tfpr, byHand("terraform show -json plan"));
  return [
    {
      what: "time ratio",
      value: own / baseline,
      target: 1.05,
      detail: `${seconds(own)} against ${seconds(baseline)}`,
    },
  ];
}
