import { join } from "node:path";
import { program, succeed } from "../../__tests__/support/programs.ts";
import { block, data, quoted, root, variable } from "../../__tests__/support/terraform-code.ts";
import { dependency, INCLUDE, inputs, ROOT_HCL } from "../../__tests__/support/terragrunt.ts";
import { World } from "../../__tests__/support/world.ts";
import { terragruntEnvironment } from "../../src/install/terragrunt-environment.ts";
import { install, PROJECT } from "../toolchain.js";
import { byTurns, seconds } from "./measure.ts";

const IN_A_CHAIN = 10;
const MODULE = variable("name") + data("a", "var.name") + block('output "id"', { value: '"a"' });

/** Each environment is a chain of ten, over ten shared modules. */
function worldOf(count: number, filesOf: (directory: string, place: number) => object) {
  const files = { "live/root.hcl": ROOT_HCL };
  for (let index = 0; index < count; index++) {
    const [environment, place] = [`env-${Math.floor(index / IN_A_CHAIN)}`, index % IN_A_CHAIN];
    files[`modules/m${place}/main.tf`] = MODULE;
    files[`live/${environment}/env.hcl`] = block("locals", { name: quoted(environment) });
    Object.assign(files, filesOf(`live/${environment}/part-${place}`, place));
  }
  return World.create(files);
}

function asUnit(directory: string, place: number) {
  const previous = `part-${place - 1}`;
  const parts = [
    INCLUDE,
    block("locals", { env: 'read_terragrunt_config(find_in_parent_folders("env.hcl"))' }),
    block("terraform", { source: quoted(`../../../modules//m${place}`) }),
    place > 0 ? dependency(previous, { mock_outputs: '{ id = "mock" }' }) : "",
    inputs({ name: place > 0 ? `dependency.${previous}.outputs.id` : "local.env.locals.name" }),
  ];
  return { [`${directory}/terragrunt.hcl`]: `# ${directory}\n${parts.join("\n")}` };
}

function asRoot(directory: string, place: number) {
  const source = quoted(`../../../modules/m${place}`);
  return root(directory, block('module "m"', { source, name: quoted(directory) }));
}

/** The program must name every one of the stacks. */
function naming(count: number, world: World, command: string, args: string[]) {
  return () => async () => {
    const env = terragruntEnvironment(world.env);
    const printed = await succeed(command, args, { cwd: world.clone, env });
    if (new Set(printed.match(/live\/env-\d+\/part-\d/g)).size !== count) throw new Error(printed);
  };
}

export async function terragruntList(count = 200) {
  install("terragrunt");
  const [units, roots] = [await worldOf(count, asUnit), await worldOf(count, asRoot)];
  const list = [join(PROJECT, "dist/cli.js"), "list", "--all"];
  const find = ["find", "--json", "--dependencies", "--include", "--reading"];
  const [ofUnits, ofFind, ofRoots] = await byTurns(
    7,
    naming(count, units, process.execPath, list),
    naming(count, units, program("terragrunt", "terragrunt"), find),
    naming(count, roots, process.execPath, list),
  );
  return [
    {
      what: "time ratio of list to terragrunt find plus list on plain roots",
      value: ofUnits / (ofFind + ofRoots),
      target: 1.5,
      detail: `${seconds(ofUnits)} against ${seconds(ofFind)} and ${seconds(ofRoots)}`,
    },
  ];
}
