import { posix } from "node:path";
import { type Note, type Prose, prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import type { Sources } from "../sources.ts";
import { describeFault } from "../work-tree.ts";
import { JSON_UNIT_FILE, STACK_FILE, unitFileIn } from "./files.ts";
import type { Unit } from "./unit.ts";

/** Why tfpr does not run the unit. */
export function unitProblem(stack: Stack, unit: Unit, sources: Sources): Prose | undefined {
  const { directory } = unit;
  const exclude = prose`or list ${directory} under \`exclude\` in the settings`;
  const exists = (name: string): boolean =>
    sources.faultOf(posix.join(directory, name)) !== "absent";
  if (exists(STACK_FILE))
    return prose`tfpr does not support ${posix.join(directory, STACK_FILE)}, so nothing that it describes is planned or applied. Give each unit a directory with a \`terragrunt.hcl\`, ${exclude}.`;
  if (exists(JSON_UNIT_FILE))
    return prose`tfpr does not support ${posix.join(directory, JSON_UNIT_FILE)}. Write it as \`terragrunt.hcl\`, ${exclude}.`;

  for (const path of unit.configFiles) {
    const fault = sources.faultOf(path);
    if (fault === "absent")
      return prose`${unitFileIn(directory)} includes ${path}, which does not exist. Add it, or correct the \`include\` block.`;
    if (fault) return prose`tfpr cannot read the unit: ${describeFault(path, fault)}`;
    if (sources.body(path).isBroken)
      return prose`${path} does not parse. \`terragrunt hcl validate\` shows where.`;
  }
  if (unit.includes.includes(undefined))
    return prose`tfpr cannot find a file that ${unitFileIn(directory)} includes. Check that it exists, inside the repository.`;
  const lost = unit.dependencies.find((one) => one.isEnabled && one.directory === undefined);
  if (lost)
    return prose`${lost.address} of ${directory} names no unit of the repository, so tfpr cannot order the two. Correct its path. To read a unit of another repository, use \`terraform_remote_state\`.`;
  if (unit.setting("download_dir") !== undefined)
    return prose`tfpr does not support \`download_dir\`: it keeps each unit's files in a working copy of its own. Remove it from the configuration of ${directory}, and set \`TG_DOWNLOAD_DIR\` where you need it.`;
  if (unit.hasBlock("engine"))
    return prose`tfpr does not support Terragrunt's \`engine\` block. Remove it, ${exclude}.`;
  if (stack.workspace !== undefined)
    return prose`${directory} is a Terragrunt unit, so Terragrunt chooses its state. Remove its \`workspace\` from the settings. For a state in each environment, read a variable with \`get_env\`, and set it to \`{environment}\` in \`env\`.`;
  return undefined;
}

/** For a plain root. */
export function ignoredUnitFile({ directory }: Stack, sources: Sources): Note[] {
  if (!sources.files.list(directory).includes(unitFileIn(directory))) return [];
  const text = prose`${unitFileIn(directory)} has no effect here: the directory is a root by itself, and runs without Terragrunt. To run it as a unit, set \`engine: terragrunt\` for it.`;
  return [{ level: "warning", text }];
}
