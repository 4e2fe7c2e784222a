import { block, data, quoted, root, variable } from "../../__tests__/support/terraform-code.ts";
import { World } from "../../__tests__/support/world.ts";
import { action, byTurns, seconds } from "./measure.ts";

const RESOURCES = Array.from({ length: 12 }, (_, index) =>
  data(`r${index}`, '{ name = "${var.name}-x", size = 3 }', { count: "2" }),
).join("\n");

/**
 * Each root has ten files, and calls two of twenty shared modules. The pull request changes no
 * Terraform.
 */
async function pullRequestAmong(roots: number) {
  const files = { "tools/notes.txt": "" };
  for (let index = 0; index < roots; index++) {
    const [directory, modules] = [
      `teams/team-${index % 50}/service-${index}`,
      [index % 20, (index + 7) % 20],
    ];
    Object.assign(
      files,
      root(
        directory,
        modules
          .map((number) =>
            block(`module "m${number}"`, {
              source: quoted(`../../../modules/m${number}`),
              name: "var.name",
            }),
          )
          .join("\n"),
      ),
    );
    for (const number of modules)
      files[`modules/m${number}/main.tf`] = variable("name") + RESOURCES;
    for (let file = 0; file < 8; file++)
      files[`${directory}/part-${file}.tf`] = `# ${directory}\n${RESOURCES}`;
  }
  const world = await World.create(files);
  world.github.minute = 0;
  return action(world, world.openPull({ "tools/notes.txt": "More" }).event(), 0);
}

export async function manyRoots() {
  const [many, one] = await byTurns(7, await pullRequestAmong(500), await pullRequestAmong(1));
  return [
    {
      what: "time ratio to one root",
      value: many / one,
      target: 1.5,
      detail: `${seconds(many)} against ${seconds(one)}`,
    },
  ];
}
