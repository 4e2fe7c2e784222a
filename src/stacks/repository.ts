import { posix } from "node:path";
import { isWithin } from "../config/paths.ts";
import { isExact, stackMatcher } from "../config/patterns.ts";
import { blocksOf, Hcl } from "../hcl/hcl.ts";
import { bodyOf, type SourceFile } from "../hcl/outline.ts";
import type { Note } from "../model/prose.ts";
import type { Environment, Settings } from "../model/settings.ts";
import type {
  Affected,
  Change,
  ModuleDetails,
  Stack,
  StackDetails,
  StackName,
  TrackedFile,
} from "../model/stack.ts";
import { lifecyclesOf, moduleDetails } from "./details.ts";
import { excludedBy, type FoundStack, findStacks } from "./discovery/find-stacks.ts";
import { backendType } from "./discovery/layouts.ts";
import { Problems } from "./discovery/problems.ts";
import { stateIsLost } from "./discovery/state-location.ts";
import { FileTree } from "./file-tree.ts";
import { Impact, isInert } from "./impact/affected.ts";
import { type Scope, warningsFor } from "./impact/warnings.ts";
import { type Order, orderOf } from "./order.ts";
import { Sources } from "./sources.ts";
import { isTrue, secretsOf, varFilesOf } from "./values.ts";

export interface Checkout {
  workspace: string;
  files: TrackedFile[];
  settings: Settings;
  settingsFile: string;
  workingDirectory: string;
  /** The job's, which may set variables. */
  environment?: Environment;
}

/** Patterns match a module as they would a stack in its directory. */
export function moduleName(directory: string): StackName {
  return { id: directory, directory, environment: posix.basename(directory) };
}

/** The stacks and modules of a checkout, and what a change does to them. */
export class Repository {
  /** Those below `working-directory`, with staging and production last. */
  readonly stacks: Stack[];
  /** Those of other jobs too. */
  readonly allStacks: FoundStack[];
  readonly order: Order;
  readonly #scope: Scope;
  readonly #isExcluded: (name: StackName) => boolean;
  #impact?: Impact;
  readonly #problems: Problems;

  private constructor(
    { workspace, files, settings, settingsFile, workingDirectory }: Checkout,
    hcl: Hcl,
  ) {
    const [tree, sources] = [new FileTree(workspace, files), new Sources(workspace, hcl)];
    const { stacks, roots } = findStacks(tree, sources, settings);
    const isExcluded = excludedBy(settings);
    this.#isExcluded = isExcluded;
    const isInScope = (path: string): boolean =>
      isWithin(path, workingDirectory) && !isExcluded(moduleName(path));
    this.allStacks = stacks;
    this.stacks = stacks.filter((stack) => isWithin(stack.directory, workingDirectory));
    this.order = orderOf(stacks);
    this.#scope = { tree, sources, stacks, roots, order: this.order, settingsFile, isInScope };
    this.#problems = new Problems(this.#scope);
  }

  static async discover(checkout: Checkout): Promise<Repository> {
    return new Repository(checkout, await Hcl.load());
  }

  get tree(): FileTree {
    return this.#scope.tree;
  }

  get sources(): Sources {
    return this.#scope.sources;
  }

  get roots(): ReadonlySet<string> {
    return this.#scope.roots;
  }

  get #changes(): Impact {
    this.#impact ??= new Impact(this.#scope);
    return this.#impact;
  }

  /** Whether a pattern matches any stack or module. One for an exact id need not. */
  knows(pattern: string): boolean {
    const matches = stackMatcher([pattern]);
    return (
      isExact(pattern) ||
      this.allStacks.some(matches) ||
      [...this.#scope.tree.directories].map(moduleName).some(matches)
    );
  }

  affectedBy(change: Change): Affected {
    return this.#changes.affectedBy(change);
  }

  warningsFor(
    change: Change,
    readBefore: (path: string) => Promise<string | undefined>,
  ): Promise<Note[]> {
    return warningsFor(this.#scope, this.#changes, change, readBefore);
  }

  /** Modules that no stack calls, if they changed or call one that did, as a library's examples do. */
  loneModules(change: Change | "all"): string[] {
    const { tree, sources, roots, isInScope } = this.#scope;
    const lone = [...tree.directories].filter(
      (directory) =>
        !roots.has(directory) && !this.#changes.isCalled(directory) && isInScope(directory),
    );
    if (change === "all") return lone;
    const changed = new Set(
      this.pathsOf(change)
        .filter((path) => !isInert(path, tree.ownerOf(path)))
        .map((path) => tree.ownerOf(path)),
    );
    return lone.filter((directory) =>
      [directory, ...sources.modulesOf(directory)].some((one) => changed.has(one)),
    );
  }

  /** The modules and roots that are this job's business, and the modules that its stacks call. */
  codeDirectories(): string[] {
    const { tree, sources, isInScope } = this.#scope;
    const called = new Set(
      this.stacks
        .flatMap((stack) => sources.modulesOf(stack.directory))
        .filter((module) => !this.#isExcluded(moduleName(module))),
    );
    return [...tree.directories].filter(
      (directory) => isInScope(directory) || called.has(directory),
    );
  }

  /** The changed paths, and those under which symlinks show them. */
  pathsOf(change: Change): string[] {
    return change.files.flatMap(({ path }) => this.#scope.tree.aliasesOf(path));
  }

  declaresResources(files: SourceFile[]): boolean {
    const bodies = files.map((file) => bodyOf(this.#scope.sources.hcl, file));
    return blocksOf(bodies, "resource").length + blocksOf(bodies, "module").length > 0;
  }

  inspectModule(directory: string): ModuleDetails {
    return moduleDetails(this.#scope.sources, directory);
  }

  /** `environment` is the job's. */
  inspect(stack: Stack, environment: Environment): StackDetails {
    const { sources, tree } = this.#scope;
    const details = moduleDetails(sources, stack.directory, varFilesOf(stack, tree));
    const variables = blocksOf(sources.bodiesIn(stack.directory), "variable");
    return {
      ...details,
      problem: this.#problems.of(stack as FoundStack, details.modules, environment),
      notes: this.#problems.unloadedFiles(stack as FoundStack, this.#changes),
      backend: backendType(sources.backendOf(stack.directory)),
      stateIsLost: stateIsLost(stack, sources, [
        sources.workspace,
        environment.RUNNER_TEMP ?? sources.workspace,
      ]),
      hasEphemeralVariables: variables.some((variable) => isTrue(variable, "ephemeral")),
      secrets: secretsOf(stack, tree, sources, environment),
      lifecycles: lifecyclesOf(sources, stack.directory),
    };
  }
}
