import { expect, test } from "@jest/globals";
import { expectExit, newWorld } from "../support/e2e.ts";
import { expectGolden } from "../support/golden.ts";
import { startMoto } from "../support/moto.ts";
import { offlineEnvironment } from "../support/programs.ts";
import { root, settings } from "../support/terraform-code.ts";

const CODE = `resource "aws_sns_topic" "topic" {
  for_each = toset(concat(local.first, local.second))
  name     = each.key
}

resource "aws_iam_role" "app" {
  name = "app"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "publish" {
  name = "publish"
  role = aws_iam_role.app.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sns:Publish", Resource = [for topic in aws_sns_topic.topic : topic.arn] }]
  })
}

output "topics" {
  value = [for topic in aws_sns_topic.topic : topic.arn]
}
`;
const topics = (local: string, ...names: string[]) => ({
  [`app/${local}.tf`]: `locals {\n  ${local} = [${names.map((name) => `"${name}"`).join(", ")}]\n}\n`,
});

test("a policy that becomes unknown follows another merge, but never removes a Deny unseen", async () => {
  const moto = await startMoto();
  const world = await newWorld(settings({ tflint: "off" }));
  world.env = { ...offlineEnvironment(["aws"]), ...moto.env };
  await world.ship({
    ...root("app", CODE),
    ...topics("first", "jobs", "mail"),
    ...topics("second"),
  });

  const overlapping = world.openPull(topics("second", "orders"));
  expectExit(await overlapping.plan(), 0);
  await world.ship(topics("first", "audit", "jobs", "mail"));
  expectExit(await world.run(overlapping.merge()), 0);

  const { pull, push } = await world.reviewed(topics("second", "orders", "refunds"));
  const policy = JSON.parse(world.state.resources("app").publish.policy);
  policy.Statement.push({ Effect: "Deny", Action: "sns:DeleteTopic", Resource: "*" });
  await moto.call("iam", {
    Action: "PutRolePolicy",
    Version: "2010-05-08",
    RoleName: "app",
    PolicyName: "publish",
    PolicyDocument: JSON.stringify(policy),
  });
  const before = world.state.states.get("app");
  expectExit(await world.run(push), 1);
  expect(world.state.states.get("app")).toBe(before);
  expect(pull.comments.at(-1)).toMatch(/Refused.*outside Terraform made `Statement\[1\]`.*Deny/s);
  expectGolden("apply-refused-policy", pull.comments.at(-1));

  // With the Deny there before the plan, the comment warns of it.
  const later = world.openPull(topics("second", "orders", "refunds", "stock"));
  await later.plan();
  expect(later.comments[0]).toMatch(/undoes a manual change.*`policy: Statement\[1\]`.*Deny/s);
}, 1_200_000);
