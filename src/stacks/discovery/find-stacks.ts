import { posix } from "node:path";
import { repositoryPath } from "../../config/paths.ts";
import { pathMatcher, stackMatcher } from "../../config/patterns.ts";
import { fillEnvironment, settingsFor } from "../../config/stack-settings.ts";
import type { Block } from "../../hcl/hcl.ts";
import { groupBy, unique } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { codeList, type Note, prose } from "../../model/prose.ts";
import type { DeclaredStacks, Settings } from "../../model/settings.ts";
import type { Stack, StackName } from "../../model/stack.ts";
import type { FileTree } from "../file-tree.ts";
import { ownTier } from "../order.ts";
import type { Sources } from "../sources.ts";
import { backendType, environmentsOf } from "./layouts.ts";
import { needsSettings, realEnvironments } from "./needs-settings.ts";

export interface FoundStack extends Stack {
  isDeclared: boolean;
  problem?: Note;
}

type Draft = Pick<
  FoundStack,
  "directory" | "workspace" | "varFiles" | "backendConfig" | "isDeclared" | "problem"
> & {
  name: string;
};

export function excludedBy({ exclude }: Settings): (stack: StackName) => boolean {
  const [matchesName, matchesPath] = [stackMatcher(exclude), pathMatcher(exclude)];
  return (stack) => matchesName(stack) || matchesPath(stack.directory);
}

/** Every stack of the repository that is not excluded, and every root, excluded or not. */
export function findStacks(
  tree: FileTree,
  sources: Sources,
  settings: Settings,
): { stacks: FoundStack[]; roots: Set<string> } {
  const declared = new Set(settings.stacks.map((entry) => entry.directory));
  const discovered = [...tree.directories].flatMap((root) => {
    const backend = declared.has(root) ? undefined : sources.backendOf(root);
    return backend ? discoverIn(root, backend, tree.valueFilesOf(root)) : [];
  });
  const drafts = [...settings.stacks.flatMap(declaredIn), ...discovered];
  if (drafts.length > LIMITS.stacksInRepository) {
    throw new UserError(
      `The repository has ${drafts.length} stacks, and tfpr's limit is ${LIMITS.stacksInRepository}. Split the repository.`,
    );
  }
  const roots = new Set(drafts.map((draft) => draft.directory));
  const isExcluded = excludedBy(settings);
  const stacks = drafts.flatMap(({ name, ...draft }) => {
    const stackName = nameOf(draft.directory, name, roots);
    return isExcluded(stackName)
      ? []
      : { ...draft, ...stackName, settings: settingsFor(settings, stackName) };
  });
  // A stack's progress is a commit status, whose name is not case-sensitive.
  const [twins] = [...groupBy(stacks, (stack) => stack.id.toLowerCase()).values()].filter(
    (same) => same.length > 1,
  );
  if (twins)
    throw new UserError(
      `Two stacks have the id \`${twins[0]?.id}\`, letter case aside. Declare it once, or rename one.`,
    );
  return {
    stacks: stacks.sort(
      (one, other) => ownTier(one) - ownTier(other) || (one.id < other.id ? -1 : 1),
    ),
    roots,
  };
}

function nameOf(directory: string, name: string, roots: Set<string>): StackName {
  if (name === "") return { id: directory, directory, environment: posix.basename(directory) };
  return {
    id: directory === "." && !roots.has(name) ? name : `${directory}:${name}`,
    directory,
    environment: name,
  };
}

export function declaredIn({
  directory,
  environments,
  workspace,
  varFiles,
  backendConfig,
}: DeclaredStacks): Draft[] {
  return (environments.length > 0 ? environments : [""]).map((name) => {
    const fill = (text: string): string => fillEnvironment(text, name || posix.basename(directory));
    const file = (path: string): string => {
      const inside = posix.isAbsolute(path)
        ? undefined
        : repositoryPath(posix.join(directory, fill(path)));
      if (inside) return inside;
      throw new UserError(
        `\`${path}\` in \`stacks\` is outside the repository. Give a path relative to ${directory}.`,
      );
    };
    return {
      directory,
      name,
      isDeclared: true,
      workspace: workspace && fill(workspace),
      varFiles: varFiles.map(file),
      backendConfig: backendConfig.map((entry) =>
        entry.includes("=") ? { setting: fill(entry) } : { file: file(entry) },
      ),
    };
  });
}

function discoverIn(root: string, backend: Block, valueFiles: string[]): Draft[] {
  const environments = environmentsOf(root, valueFiles, backendType(backend));
  const draft = (
    name: string,
    varFiles: string[],
    backendFiles: string[],
    problem?: Note,
  ): Draft => ({
    directory: root,
    name,
    isDeclared: false,
    varFiles,
    backendConfig: backendFiles.map((file) => ({ file })),
    problem,
  });
  const named = environments.filter(({ name }) => name !== "");
  const stateless = environments.filter(
    ({ name, backendFiles }) => name === "" || backendFiles.length !== 1,
  );
  if (named.length > 0 && stateless.length === 0)
    return named.map((one) => draft(one.name, one.varFiles, one.backendFiles));

  const backendFiles = environments.flatMap((environment) => environment.backendFiles);
  const generic = environments.find(({ name }) => name === "")?.backendFiles ?? [];
  if (named.length > 1 || backendFiles.length > Math.min(generic.length, 1)) {
    const unclear = unique(
      stateless.flatMap((environment) => [...environment.varFiles, ...environment.backendFiles]),
    );
    const problem = needsSettings(
      root,
      environments,
      prose`it has files for several environments, but not one backend file for each (see ${codeList(unclear, 3)})`,
    );
    const real = realEnvironments(environments);
    return real.length > 0
      ? real.map((one) => draft(one.name, one.varFiles, [], problem))
      : [draft("", [], [], problem)];
  }
  const isEmpty =
    backend.type === "backend" &&
    backend.attributes.size + backend.blocks.length + generic.length === 0;
  const why = prose`its \`backend\` block is empty and it has no \`*.tfbackend\` file`;
  return [draft("", [], generic, isEmpty ? needsSettings(root, environments, why) : undefined)];
}
