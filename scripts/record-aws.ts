// Records the plans in __tests__/fixtures/aws, with the real AWS provider against moto.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startMoto } from "../__tests__/support/moto.ts";
import { offlineEnvironment, program, succeed } from "../__tests__/support/programs.ts";
import { cleanUp, scratch } from "../__tests__/support/scratch.ts";
import { install, PROJECT } from "./toolchain.js";

for (const group of ["main", "moto", "aws"]) install(group);
const fixtures = join(PROJECT, "__tests__/fixtures/aws");

try {
  const [cwd, moto] = [scratch(), await startMoto()];
  cpSync(join(fixtures, "main.tf"), join(cwd, "main.tf"));
  const terraform = (...args: string[]) =>
    succeed(program("terraform"), args, {
      cwd,
      env: { ...offlineEnvironment(["aws"]), ...moto.env },
    });
  const record = async (name: string, ...variables: string[]) => {
    console.log(name);
    writeFileSync(
      join(fixtures, `${name}.txt`),
      await terraform(
        "plan",
        "-no-color",
        "-out=plan",
        ...variables.map((variable) => `-var=${variable}`),
      ),
    );
    // tfpr reads neither of these, and they are half of the file.
    const { planned_values, configuration, ...plan } = JSON.parse(
      await terraform("show", "-json", "plan"),
    );
    writeFileSync(join(fixtures, `${name}.json`), `${JSON.stringify(plan)}\n`);
  };

  await terraform("init");
  await record("create");
  await terraform("apply", "plan");
  await record("ordinary", "retention=30");
  await record("destroy-and-rename", "table_key=other", "queue=renamed");

  const vpc = (await terraform("output", "-raw", "vpc")).trim();
  await moto.call("autoscaling", {
    Action: "UpdateAutoScalingGroup",
    Version: "2011-01-01",
    AutoScalingGroupName: "web",
    DesiredCapacity: "8",
    MaxSize: "10",
  });
  await moto.call("ec2", {
    Action: "CreateTags",
    Version: "2016-11-15",
    "ResourceId.1": vpc,
    "Tag.1.Key": "CostCenter",
    "Tag.1.Value": "4711",
  });
  await record("scaled-by-hand", "retention=30");
  await record("adopted", "desired=8", "max=10", 'tags={CostCenter="4711"}', "retention=30");

  await terraform("apply", "plan");
  await moto.json("ecs", "AmazonEC2ContainerServiceV20141113.RegisterTaskDefinition", {
    family: "web",
    networkMode: "awsvpc",
    containerDefinitions: [{ name: "web", image: "web:2", memory: 128 }],
  });
  await moto.json("ecs", "AmazonEC2ContainerServiceV20141113.UpdateService", {
    cluster: "main",
    service: "web",
    taskDefinition: "web:2",
  });
  await moto.json("logs", "Logs_20140328.DeleteLogGroup", { logGroupName: "app" });
  await record("deployed-and-deleted", "desired=8", "max=10", 'tags={CostCenter="4711"}');
} finally {
  await cleanUp();
}
