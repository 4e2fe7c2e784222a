import { type Note, type Prose, prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import type { Sources } from "../sources.ts";
import { describeFault } from "../work-tree.ts";
import { orWithoutUnits } from "./component.ts";
import { configTextOf } from "./config-text.ts";
import { unitFileIn } from "./files.ts";
import type { Unit } from "./unit.ts";
import { versionProblem } from "./versions.ts";

/** Why tfpr does not run the unit. */
export function unitProblem(stack: Stack, unit: Unit, sources: Sources): Prose | undefined {
  const { directory } = unit;
  const exclude = prose`or list ${directory} under \`exclude\` in the settings`;
  const ofStack = sources.generated.problems.get(directory);
  if (ofStack) return orWithoutUnits(ofStack, directory);
  const { origin } = unit.generated ?? {};
  if (origin && sources.faultOf(unitFileIn(directory, sources.files)) === "absent")
    return prose`${origin} has no \`terragrunt.hcl\`, so it is no unit. Correct the \`source\` that names it.`;

  for (const path of unit.configFiles) {
    const fault = sources.faultOf(path);
    if (fault === "absent")
      return prose`${unit.path} includes ${path}, which does not exist. Add it, or correct the \`include\` block.`;
    if (fault) return prose`tfpr cannot read the unit: ${describeFault(path, fault)}`;
    if (configTextOf(sources, path).body.isBroken)
      return prose`${path} does not parse. \`terragrunt hcl validate\` shows where.`;
  }
  if (unit.includes.includes(undefined))
    return prose`tfpr cannot find a file that ${unit.path} includes. Check that it exists, inside the repository.`;
  const lost = unit.dependencies.find((one) => one.isEnabled && one.directory === undefined);
  if (lost)
    return prose`${lost.address} of ${directory} names no unit of the repository, so tfpr cannot order the two. Correct its path. To read a unit of another repository, use \`terraform_remote_state\`.`;
  const onStack = unit.dependencies.find(
    ({ isEnabled, directory = "" }) =>
      isEnabled && sources.generated.unitsOfStack(directory).length > 0,
  );
  if (onStack)
    return prose`${onStack.address} of ${directory} names a whole stack, which tfpr does not support. Give each unit that it reads a \`dependency\` block.`;
  if (unit.setting("download_dir") !== undefined)
    return prose`tfpr does not support \`download_dir\`: it keeps each unit's files in a working copy of its own. Remove it from the configuration of ${directory}, and set \`TG_DOWNLOAD_DIR\` where you need it.`;
  if (unit.hasBlock("engine"))
    return prose`tfpr does not support Terragrunt's \`engine\` block. Remove it, ${exclude}.`;
  if (stack.workspace !== undefined)
    return prose`${directory} is a Terragrunt unit, so Terragrunt chooses its state. Remove its \`workspace\` from the settings. For a state in each environment, read a variable with \`get_env\`, and set it to \`{environment}\` in \`env\`.`;
  return versionProblem(unit, sources.workspace);
}

/** What is worth saying about a unit that can be planned. */
export function unitNotes({ isFetched }: Unit): Note[] {
  if (!isFetched) return [];
  const text = prose`Its \`terragrunt.hcl\` comes from outside the repository. Until it runs, tfpr assumes that it includes the nearest \`root.hcl\`, and depends on the units that its \`values\` name.`;
  return [{ level: "info", text }];
}

/** For a plain root. */
export function ignoredUnitFile({ directory }: Stack, sources: Sources): Note[] {
  const path = unitFileIn(directory, sources.files);
  if (!sources.files.list(directory).includes(path)) return [];
  const text = prose`${path} has no effect here: the directory is a root by itself, and runs without Terragrunt. To run it as a unit, set \`engine: terragrunt\` for it.`;
  return [{ level: "warning", text }];
}
