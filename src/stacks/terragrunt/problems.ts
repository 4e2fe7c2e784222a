import { posix } from "node:path";
import { wildcardPattern } from "../../hcl/path-references.ts";
import { type Note, type Prose, prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import type { Code } from "../discovery/find-stacks.ts";
import type { Sources } from "../sources.ts";
import { describeFault } from "../work-tree.ts";
import { isUnitFile, JSON_UNIT_FILE, STACK_FILE, unitFileIn } from "./files.ts";
import type { Unit } from "./unit.ts";

const WORKED_OUT = prose`Build the path from literals, locals and Terragrunt's path functions, and keep it inside the repository.`;

/** Why tfpr does not run the unit. */
export function unitProblem(
  stack: Stack,
  unit: Unit,
  code: Pick<Code, "tree" | "sources">,
): Prose | undefined {
  const { directory } = unit;
  const { sources } = code;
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
    return prose`tfpr cannot find a file that ${unitFileIn(directory)} includes. Check that it exists. ${WORKED_OUT}`;
  const lost = unit.dependencies.find((one) => one.isEnabled && one.directory === undefined);
  if (lost)
    return prose`tfpr cannot work out which unit ${lost.address} of ${directory} names, and so not the order of applies. ${WORKED_OUT}`;
  const hidden = hiddenDependencies(unit, code);
  if (hidden)
    return prose`tfpr cannot work out whether ${directory} reads ${hidden}, which has a \`dependency\` block. ${WORKED_OUT}`;
  if (unit.setting("download_dir") !== undefined)
    return prose`tfpr does not support \`download_dir\`: it keeps each unit's files in a working copy of its own. Remove it from the configuration of ${directory}, and set \`TG_DOWNLOAD_DIR\` where you need it.`;
  if (unit.isExcluded)
    return prose`Terragrunt's \`exclude\` block leaves ${directory} out, so tfpr does not run it. Change that block, ${exclude}.`;
  if (unit.hasBlock("engine"))
    return prose`tfpr does not support Terragrunt's \`engine\` block. Remove it, ${exclude}.`;
  if (stack.workspace !== undefined)
    return prose`${directory} is a Terragrunt unit, so Terragrunt chooses its state. Remove its \`workspace\` from the settings. For a state in each environment, read a variable with \`get_env\`, and set it to \`{environment}\` in \`env\`.`;
  return undefined;
}

/** A file that the unit may read, and whose order and mocks tfpr would then miss. */
function hiddenDependencies(
  unit: Unit,
  { tree, sources }: Pick<Code, "tree" | "sources">,
): string | undefined {
  const patterns = unit.unknownReads.map(wildcardPattern);
  if (patterns.length === 0) return undefined;
  return [...tree.paths]
    .filter((path) => path.endsWith(".hcl") && patterns.some((pattern) => pattern.test(path)))
    .filter((path) => !isUnitFile(path) && !unit.configFiles.includes(path))
    .find((path) => /^\s*dependency\s+"/m.test(sources.read(path).text));
}

/** For a plain root. */
export function ignoredUnitFile({ directory }: Stack, sources: Sources): Note[] {
  if (!sources.files.list(directory).includes(unitFileIn(directory))) return [];
  const text = prose`${unitFileIn(directory)} has no effect here: the directory is a root by itself, and runs without Terragrunt. To run it as a unit, set \`engine: terragrunt\` for it.`;
  return [{ level: "warning", text }];
}
