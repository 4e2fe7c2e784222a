import { isWithin } from "../../config/paths.ts";
import { pathMatcher } from "../../config/patterns.ts";
import { PLACEHOLDER } from "../../config/placeholder.ts";
import type { WrittenStackSettings } from "../../config/schema.ts";
import { withAdditions } from "../../config/settings-edit.ts";
import { foundEnvironment } from "../../config/stack-settings.ts";
import { append, cached, groupBy, unique } from "../../model/collections.ts";
import type { DeclaredStacks } from "../../model/settings.ts";
import type { Stack } from "../../model/stack.ts";
import { backendKind } from "../../stacks/discovery/backends.ts";
import { compactEntries } from "../../stacks/discovery/compact-entries.ts";
import type { Repository } from "../../stacks/repository.ts";
import { isTerraformFile } from "../../stacks/terraform-files.ts";
import { readAtlantis } from "./atlantis.ts";
import { asOverrides, patternMaker } from "./overrides.ts";
import type { Project, ToolSettings } from "./project.ts";
import { projectEntries, writtenFlags } from "./project-entries.ts";
import { pinFor } from "./stack-pins.ts";
import { readTerramate } from "./terramate.ts";
import { readTfaction } from "./tfaction.ts";
import { workflowPins } from "./workflow-pins.ts";

/** What the team already wrote, as tfpr's settings. */
export interface CarriedOver {
  /** Empty when there is nothing to set. */
  text: string;
  /** The files that it is from. */
  sources: string[];
  /** The roots that the other tool does not run. */
  excluded: string[];
  /** Sentences on what the settings do not get. */
  left: string[];
}

/** `found` has no settings. `discoverWith` reads the repository under others. */
export async function carryOver(
  found: Repository,
  discoverWith: (settings: string) => Promise<Repository>,
): Promise<CarriedOver> {
  const tools = [readAtlantis(found), readTfaction(found), readTerramate(found)].filter(
    (tool) => tool !== undefined,
  );
  const left = tools.flatMap((tool) => tool.left.map((sentence) => `${tool.source}: ${sentence}`));
  const projects = tools.flatMap((tool) => tool.projects);
  const entries = projectEntries(projects, found);
  const ignored = ignoredStacks(tools, found);
  const exclude = exclusionsFor(ignored, found);
  const declared = withAdditions("", { exclude, stacks: [...entries.values()] });
  const repository = exclude.length + entries.size > 0 ? await discoverWith(declared) : found;

  const ofRoot = groupBy(repository.stacks, (stack) => stack.directory);
  const stacksOf = (project: Project): Stack[] => {
    const [name] = entries.get(project)?.environments ?? [];
    const all = ofRoot.get(project.directory) ?? [];
    return all.filter((stack) => name === undefined || foundEnvironment(stack) === name);
  };
  const settings = new Map<Stack, WrittenStackSettings>(repository.stacks.map((one) => [one, {}]));
  const isWorthWatching = watchFilter(repository, tools);
  for (const project of projects) {
    const entry = entries.get(project);
    for (const stack of stacksOf(project)) {
      const earlier = settings.get(stack);
      const watch = (project.settings.watch ?? []).filter((glob) => isWorthWatching(glob, stack));
      settings.set(stack, {
        ...earlier,
        ...project.settings,
        ...(stack.isUnit && project.settings.engine === "terragrunt" && { engine: undefined }),
        ...(!entry && flagsAsSettings(project)),
        watch: unique([...(earlier?.watch ?? []), ...watch]),
      });
      if (entry) addPlaceholders(entry, stack, project, repository);
    }
  }

  const patternsFor = patternMaker(repository.stacks);
  const upstream = upstreamStacks(projects, stacksOf, left);
  const pins = workflowPins(repository);
  const pinned: Stack[] = [];
  for (const [stack, own] of settings) {
    const pin = own["engine-version"] ? {} : pinFor(stack, pins, repository, left);
    if (pin.engine || pin["engine-version"]) pinned.push(stack);
    settings.set(stack, { ...pin, ...own, "depends-on": patternsFor(upstream.get(stack) ?? []) });
  }
  const units = await rootsWithUnitFiles(repository, projects, discoverWith);
  for (const stack of units) settings.set(stack, throughTerragrunt(settings.get(stack)));
  const stacks = compactEntries([...entries.values()], found.roots);
  const text = withAdditions("", { ...asOverrides(settings, patternsFor), exclude, stacks });
  const sources = tools.map(({ source }) => source);
  if (pinned.length > 0) sources.push("the workflows' set-up steps");
  if (units.length > 0) sources.push("the `terragrunt.hcl` beside a root");
  return {
    text: text.trim() === "null" ? "" : text,
    sources,
    excluded: unique(ignored.map(({ directory }) => directory)),
    left: unique(left),
  };
}

/** A root with a whole backend is a plain one by default, and would run without its inputs. */
async function rootsWithUnitFiles(
  repository: Repository,
  projects: Project[],
  discoverWith: (settings: string) => Promise<Repository>,
): Promise<Stack[]> {
  const isSettled = ({ directory }: Stack): boolean =>
    projects.some((one) => one.directory === directory && one.flags?.commands !== "hidden");
  const roots = repository.stacks
    .filter((stack) => stack.id === stack.directory && stack.backendConfig.length === 0)
    .filter((stack) => !isSettled(stack) && repository.signsOf(stack).unusedUnitFile());
  if (roots.length === 0) return [];
  // The file may only be there for others to include.
  const { stacks } = await discoverWith("engine: terragrunt");
  return roots.filter(({ id }) => stacks.some((one) => one.id === id && one.isUnit));
}

function throughTerragrunt(settings: WrittenStackSettings = {}): WrittenStackSettings {
  if (settings.engine !== "tofu") return { ...settings, engine: "terragrunt" };
  return { ...settings, engine: "terragrunt", env: { ...settings.env, TG_TF_PATH: "tofu" } };
}

function ignoredStacks(tools: ToolSettings[], { stacks }: Repository): Stack[] {
  const run = new Set(tools.flatMap(({ projects }) => projects.map(({ directory }) => directory)));
  return stacks.filter(
    ({ directory }) => !run.has(directory) && tools.some((tool) => tool.ignores(directory)),
  );
}

/** An entry of `exclude` also takes what lies below it, and the environments of its name. */
function exclusionsFor(ignored: Stack[], { stacks }: Repository): string[] {
  const kept = stacks.filter((stack) => !ignored.includes(stack));
  const takesMore = ({ directory }: Stack): boolean =>
    kept.some((other) => isWithin(other.directory, directory) || other.environment === directory);
  return unique(ignored.map((stack) => (takesMore(stack) ? `=${stack.id}` : stack.directory)));
}

function flagsAsSettings({ directory, flags }: Project): WrittenStackSettings {
  if (!flags) return {};
  const { workspace, varFiles, backendConfig } = writtenFlags(directory, flags);
  return { workspace, "var-files": varFiles, "backend-config": backendConfig };
}

/** For the parts of the state's name that neither the code nor the project gives. */
function addPlaceholders(
  entry: DeclaredStacks,
  stack: Stack,
  { settings }: Project,
  repository: Repository,
): void {
  const { state } = repository.summary(stack);
  if (stack.isUnit) return;
  if (state.lacksWorkspace) entry.workspace = PLACEHOLDER;
  if (state.type === "cloud" || state.type === "pg") return;
  const { variables = {} } = backendKind(state.type);
  const missing = state.missing.filter((key) => !settings.env?.[variables[key] ?? ""]);
  entry.backendConfig.push(...missing.map((key) => `${key}=${PLACEHOLDER}`));
}

/** tfpr follows a stack's own files and its module calls by itself, and more exactly than a glob. */
function watchFilter(
  repository: Repository,
  tools: ToolSettings[],
): (glob: string, stack: Stack) => boolean {
  const { tree, roots } = repository;
  const matches = new Map<string, string[]>();
  const affected = new Map<string, Set<string>>();
  const affectedBy = (path: string): Set<string> =>
    cached(
      affected,
      path,
      () => new Set(repository.affectedBy({ files: [{ path, change: "modified" }] }).keys()),
    );
  const isFollowed = (path: string, stack: Stack): boolean => {
    const owner = tree.ownerOf(path);
    if (owner === stack.directory || tools.some(({ source }) => source === path)) return true;
    const isOfModule =
      owner !== undefined && !roots.has(owner) && (isTerraformFile(path) || owner !== ".");
    return isOfModule || affectedBy(path).has(stack.id);
  };
  return (glob, stack) =>
    cached(matches, glob, () => [...tree.paths].filter(pathMatcher([glob]))).some(
      (path) => !isFollowed(path, stack),
    );
}

/** An order passes through a project that is no stack. One that would close a cycle is left out. */
function upstreamStacks(
  projects: Project[],
  stacksOf: (project: Project) => Stack[],
  left: string[],
): Map<Stack, Stack[]> {
  const upstream = new Map<Stack, Stack[]>();
  const downstream = new Map<Stack, Stack[]>();
  const followersOf = (stack: Stack): Set<Stack> => {
    const reached = new Set([stack]);
    for (const one of reached) for (const next of downstream.get(one) ?? []) reached.add(next);
    return reached;
  };
  for (const project of projects) {
    const earlier = new Set(project.after);
    for (const one of earlier) {
      if (stacksOf(one).length === 0) for (const next of one.after) earlier.add(next);
    }
    for (const stack of stacksOf(project)) {
      const wanted = [...earlier].flatMap(stacksOf).filter((other) => other !== stack);
      const followers = followersOf(stack);
      const cyclic = wanted.filter((other) => followers.has(other));
      left.push(
        ...cyclic.map(({ id }) => `That ${stack.id} follows ${id}, which would be a cycle.`),
      );
      const added = wanted.filter((other) => !cyclic.includes(other));
      for (const other of added) append(downstream, other, stack);
      upstream.set(stack, unique([...(upstream.get(stack) ?? []), ...added]));
    }
  }
  return upstream;
}
