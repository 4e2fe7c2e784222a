import { posix } from "node:path";
import type { Hcl } from "../../hcl/hcl.ts";
import { type Prose, prose } from "../../model/prose.ts";
import type { Environment } from "../../model/settings.ts";
import { Sources } from "../sources.ts";
import { describeFault, type Files } from "../work-tree.ts";
import { catalogsOf, isTemplate } from "./catalogs.ts";
import { generatedBy } from "./component.ts";
import { isStackFile, STACK_FILE, unitFileIn } from "./files.ts";
import { filesReadBy } from "./files-read.ts";
import { GeneratedFiles } from "./generated-files.ts";
import { truthOf } from "./merge.ts";
import type { RemoteStacks } from "./remote-stacks.ts";
import { StackFile } from "./stack-file.ts";

// Works out which units `terragrunt stack generate` would make, and runs no code of theirs.

export interface CheckoutFiles {
  workspace: string;
  hcl: Hcl;
  files: Files;
  tracked: ReadonlySet<string>;
  environment: Environment;
  remote?: RemoteStacks;
}

/** The checkout's code, with the units of its stack files in their places. */
export async function sourcesWithUnits(checkout: CheckoutFiles): Promise<Sources> {
  let sources = withLiveStacks(checkout);
  // A fetched stack may name further ones.
  while (await checkout.remote?.fetchWanted()) sources = withLiveStacks(checkout);
  const outage = sources.generated.fetchFailures.find(({ isOutage }) => isOutage);
  if (outage) throw outage;
  return sources;
}

/** As `sourcesWithUnits`, for other files of the same checkout. */
export function otherSources(
  { workspace, hcl, generated: { environment, remote } }: Sources,
  files: Files,
  tracked: ReadonlySet<string>,
): Promise<Sources> {
  return sourcesWithUnits({ workspace, hcl, files, tracked, environment, remote });
}

/**
 * For the commit that a run is about: going on would pass over the changes to those units. An
 * earlier commit may name a ref that is gone, and there only that stack fails.
 */
export function requireRemoteStacks({ generated }: Sources): void {
  const [failure] = generated.fetchFailures;
  if (failure) throw failure;
}

function withLiveStacks(checkout: CheckoutFiles): Sources {
  const stackFiles = [...checkout.tracked].filter(isStackFile);
  const ofAll = expanded(checkout, stackFiles);
  // Only now is it known which of them are there to be copied by another.
  const copied = new Set([...ofAll.generated.byDirectory.values()].map(({ origin }) => origin));
  const uncopied = stackFiles.filter((path) => !copied.has(posix.dirname(path)));
  let sources = uncopied.length === stackFiles.length ? ofAll : expanded(checkout, uncopied);
  const live = uncopied.filter((path) => !isTemplate(path, sources));
  if (live.length < uncopied.length) sources = expanded(checkout, live);
  return sources;
}

function expanded(checkout: CheckoutFiles, stackFiles: string[]): Sources {
  const { workspace, hcl, files, tracked, environment, remote } = checkout;
  const generated = new GeneratedFiles(files, tracked, environment, remote);
  const reading = new Sources(workspace, hcl, generated, tracked);
  if (stackFiles.length === 0) return reading;
  for (const path of stackFiles) addStack(reading, path, [posix.dirname(path)]);
  for (const folder of catalogsOf(generated, stackFiles)) generated.catalogs.add(folder);
  const unitFiles = generated.units.map(({ directory }) => unitFileIn(directory, generated));
  // `reading` has cached the folders as they were before the units were generated.
  return new Sources(workspace, hcl, generated, new Set([...tracked, ...unitFiles]));
}

/** `callers` are this stack and those around it: each by its folder, or a fetched one by its text. */
function addStack(sources: Sources, path: string, callers: string[]): void {
  const { generated } = sources;
  const stack = new StackFile(sources, path, generated.environment);
  const written = generated.originOf(path);
  const problems = [unreadable(stack, sources)];
  for (const block of stack.components) {
    if (truthOf(stack.file.attribute(block, "enabled") ?? true) === false) continue;
    const name = prose`${`${block.type} "${block.labels[0]}"`} in ${written}`;
    const made = generatedBy(block, stack, name);
    if (!("directory" in made)) {
      problems.push(made.problem);
      continue;
    }
    const nested = made.origin ?? made.fetched?.get(STACK_FILE)?.text ?? "";
    if (block.type === "stack" && callers.includes(nested)) {
      problems.push(prose`${name} leads back to a stack around it. Correct its \`source\`.`);
      continue;
    }
    generated.byDirectory.set(made.directory, made);
    if (made.problem) generated.problems.set(made.directory, made.problem);
    else if (block.type === "stack")
      addStack(sources, posix.join(made.directory, STACK_FILE), [...callers, nested]);
  }
  const problem = problems.find(Boolean);
  if (problem) generated.problems.set(stack.context.directory, problem);
  for (const one of pathsReadBy(stack)) generated.decidingFiles.add(generated.originOf(one));
}

function unreadable({ file }: StackFile, sources: Sources): Prose | undefined {
  const written = sources.generated.originOf(file.path);
  if (file.includes.some(({ files }) => files.length !== 1))
    return prose`tfpr cannot find a file that ${written} includes. Check that it exists, inside the repository.`;
  for (const { path, body } of file.merged) {
    const fault = sources.faultOf(path);
    const origin = sources.generated.originOf(path);
    if (fault) return prose`tfpr cannot read the stack: ${describeFault(origin, fault)}`;
    if (body.isBroken)
      return prose`${origin} does not parse. \`terragrunt hcl validate\` shows where.`;
  }
  return undefined;
}

function pathsReadBy({ file, context }: StackFile): string[] {
  const files = [...file.merged, ...context.read.values()];
  const named = files.flatMap((one) => filesReadBy(one, context.sources, context));
  return [...files, ...named].map(({ path }) => path);
}
