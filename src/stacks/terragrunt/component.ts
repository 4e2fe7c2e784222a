import { posix } from "node:path";
import { ancestorsOf, isWithin, relativeTo } from "../../config/paths.ts";
import { gitSourceOf } from "../../git/source-address.ts";
import { UNKNOWN } from "../../hcl/evaluate.ts";
import { type Block, blocksOf } from "../../hcl/hcl.ts";
import { UserError } from "../../model/errors.ts";
import { hclLiteral } from "../../model/hcl-literal.ts";
import { type Prose, plainText, prose } from "../../model/prose.ts";
import type { Sources } from "../sources.ts";
import { UNIT_FILE } from "./files.ts";
import type { Generated, GeneratedFiles } from "./generated-files.ts";
import type { FetchedFiles } from "./remote-stacks.ts";
import { sourceOf } from "./source.ts";
import type { StackFile } from "./stack-file.ts";

// What Terragrunt makes of one `unit` or `stack` block.

/** What a unit from a catalog includes, by Terragrunt's convention and by its older one. */
const ROOT_FILES = ["root.hcl", UNIT_FILE];

export function generatedBy(
  block: Block,
  stack: StackFile,
  name: Prose,
): Generated | { problem: Prose } {
  const { file, context } = stack;
  const { sources } = context;
  const { generated } = sources;
  const directory = stack.directoryOf(block);
  if (directory === undefined || blocksOf([block], "expansion").length > 0) {
    const problem = prose`tfpr cannot work out the \`path\` of ${name}, so it is neither planned nor applied. Give each unit a block, and a \`path\` inside the stack that needs no \`run_cmd\` and no variable that the job lacks.`;
    return { problem };
  }
  if (generated.byDirectory.has(directory))
    return { problem: prose`${name} has the \`path\` of another block. Give each its own.` };
  // `TG_SOURCE` replaces a unit's module, and not the unit.
  const { text, modules, patterns } = sourceOf(file.attribute(block, "source") ?? UNKNOWN, file, {
    ...context,
    environment: {},
  });
  const isStack = block.type === "stack";
  if (patterns.length > 0 || modules.length > 1 || (isStack && text.includes("*"))) {
    const problem = prose`tfpr cannot work out the \`source\` of ${name}. Write it so that it needs no \`run_cmd\` and no variable that the job lacks.`;
    return { problem };
  }

  const made = { block, directory, stackFile: file.path };
  const [folder] = modules;
  const inFetchedStack = folder === undefined ? undefined : generated.fetchedAt(folder);
  if (folder !== undefined && !inFetchedStack?.size) {
    const origin = generated.originOf(folder);
    if (generated.checkout.list(origin).length > 0 && !isWithin(directory, origin))
      return { ...made, origin };
    const problem = prose`The \`source\` of ${name} is ${origin}, which is empty, missing, or holds the stack itself. Correct it. If it is in a submodule, set \`submodules: recursive\` in the \`actions/checkout\` step.`;
    return { problem };
  }
  if (!isStack) return { ...made, fetched: assumedUnit(text, directory, sources) };
  if (inFetchedStack) return { ...made, fetched: inFetchedStack };
  return { ...made, ...remoteStack(text, directory, name, generated) };
}

function remoteStack(
  source: string,
  directory: string,
  name: Prose,
  { remote, fetchFailures }: GeneratedFiles,
): Pick<Generated, "fetched" | "problem"> {
  const unlisted = (problem: Prose): Pick<Generated, "fetched" | "problem"> => ({
    fetched: new Map(),
    problem,
  });
  if (!gitSourceOf(source)) {
    return unlisted(
      prose`${name} does not come from git, so tfpr cannot list its units. Start a git URL with \`git::\`, or copy the stack's folder into the repository. Its units may still come from elsewhere, and keep their states.`,
    );
  }
  const files = remote?.isExcluded(directory) ? undefined : remote?.filesOf(source);
  if (!files) return unlisted(prose`${name} is not fetched.`);
  if (!(files instanceof UserError)) return { fetched: files };

  const wayOut = files.isOutage
    ? prose`Run it again when that repository can be reached.`
    : prose`Correct its \`source\`, or give git access to that repository in every job.`;
  const problem = prose`tfpr could not fetch ${name}, so it cannot list its units: ${files.message}. ${wayOut}`;
  const failure = new UserError(plainText(orWithoutUnits(problem, directory)));
  fetchFailures.push(Object.assign(failure, { isOutage: files.isOutage }));
  return unlisted(problem);
}

/** Adds the last way out for a stack whose units tfpr cannot name. */
export function orWithoutUnits(problem: Prose, directory: string): Prose {
  return prose`${problem} To go on without those units, list ${`=${directory}`} under \`exclude\` in the settings.`;
}

/** It serves to choose the unit and to show its state. The real one is read when the unit runs. */
function assumedUnit(source: string, directory: string, sources: Sources): FetchedFiles {
  const root = ROOT_FILES.flatMap((name) =>
    ancestorsOf(directory).map((folder) => posix.join(folder, name)),
  ).find((path) => sources.faultOf(path) !== "absent");
  const include =
    root && `include "root" {\npath = ${hclLiteral(relativeTo(directory, root))}\n}\n`;
  const text = `${include ?? ""}terraform {\nsource = ${hclLiteral(`fetched::${source}`)}\n}\n`;
  return new Map([[UNIT_FILE, { text }]]);
}
