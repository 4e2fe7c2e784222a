import type { ImportPlace } from "../advice/import-blocks.ts";
import { isWithin } from "../config/paths.ts";
import { Git } from "../git/git.ts";
import { staleSubmodules } from "../git/submodules.ts";
import { blocksOf, Hcl } from "../hcl/hcl.ts";
import { bodyOf, type SourceFile } from "../hcl/outline.ts";
import { cached } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import type { Found } from "../model/found.ts";
import type { Note, Snippet } from "../model/prose.ts";
import type { EngineChoice, Environment, Settings } from "../model/settings.ts";
import {
  type Affected,
  type Change,
  type ModuleDetails,
  moduleName,
  type Stack,
  type StackDetails,
  type StackName,
  type TrackedFile,
} from "../model/stack.ts";
import type { TestTarget } from "../model/tests.ts";
import { Configurations } from "./configuration.ts";
import { environmentsToPaste } from "./discovery/environments-to-paste.ts";
import { excludedBy, type FoundStack, findPreviews, findStacks } from "./discovery/find-stacks.ts";
import { samplePreviews } from "./discovery/previews.ts";
import type { CodeForSigns } from "./discovery/signs.ts";
import { Signs, withUnloadedEdits } from "./discovery/signs.ts";
import { type Suggestion, suggestedSettings } from "./discovery/suggested-settings.ts";
import { FileTree } from "./file-tree.ts";
import { Impact, isInert } from "./impact/affected.ts";
import { allCodeBefore, generatedUnitsBefore, type ReadBefore } from "./impact/earlier-code.ts";
import { foundFiles } from "./impact/found-files.ts";
import { mayHaveMoved, movedStates } from "./impact/moved-states.ts";
import { predecessorsOf } from "./impact/predecessors.ts";
import { type IsDestroyed, type LayoutInScope, warningsFor } from "./impact/warnings.ts";
import { importPlaceOf } from "./import-place.ts";
import { Inspector, type StackSummary } from "./inspector.ts";
import { MissingContent } from "./missing-content.ts";
import { type Order, orderOf } from "./order.ts";
import { readFinder } from "./readers/found-reads.ts";
import { type Owners, stateOwners } from "./readers/owners.ts";
import { checkSettings } from "./settings/check.ts";
import type { Sources } from "./sources.ts";
import { sourcesWithUnits } from "./terragrunt/generate.ts";
import { RemoteStacks } from "./terragrunt/remote-stacks.ts";
import { testTargetsOf, testTargetsOfModule } from "./test-files.ts";
import { WorkTree } from "./work-tree.ts";

export interface RepositoryOptions {
  workspace: string;
  files: TrackedFile[];
  settings: Settings;
  settingsFile: string;
  workingDirectory: string;
  /** The job's, which may set variables. */
  environment?: Environment;
  /** By stack id, what the ledger keeps of the last plans. It is read while the code is. */
  found?: Promise<ReadonlyMap<string, Found>>;
  /** The input. */
  engine?: EngineChoice;
  /** The pull request whose previews count among the stacks. */
  previewsOf?: number;
}

/** The stacks and modules of a checkout, and what a change does to them. */
export class Repository {
  /** Those below `working-directory`, with staging and production last. */
  readonly stacks: Stack[];
  /** Those of other jobs too. */
  readonly allStacks: FoundStack[];
  readonly order: Order;
  /** By their code, or else by their last plan. */
  readonly ownersOf: Owners;
  readonly isExcluded: (name: StackName) => boolean;
  /** The same files, with the previews that these settings give a pull request. */
  readonly withPreviews: (pull: number, settings: Settings) => Repository;
  readonly #scope: LayoutInScope;
  readonly #excluded: StackName[];
  readonly #environment: Environment;
  readonly #missing: MissingContent;
  readonly #inspectors = new WeakMap<Environment, Inspector>();
  #impact?: Impact;

  private constructor(
    checkout: RepositoryOptions,
    tree: FileTree,
    sources: Sources,
    stale: string[],
    found: ReadonlyMap<string, Found>,
  ) {
    const { files, settings, settingsFile, workingDirectory, environment = {} } = checkout;
    // Going on without them would drop `protect` and `apply: never`.
    if (sources.faultOf(settingsFile) === "sparse") {
      throw new UserError(
        `The sparse checkout leaves out the settings, ${settingsFile}. Add that file's folder to \`sparse-checkout\` in the \`actions/checkout\` step.`,
      );
    }
    const code = {
      tree,
      sources,
      settings,
      engine: checkout.engine,
      configurations: new Configurations(sources, environment),
    };
    const { stacks, excluded, roots } = findStacks(code);
    if (checkout.previewsOf) stacks.push(...findPreviews(code, checkout.previewsOf));
    this.withPreviews = (previewsOf, own) =>
      new Repository({ ...checkout, settings: own, previewsOf }, tree, sources, stale, found);
    this.#excluded = excluded;
    const isExcluded = excludedBy(settings);
    const unread = stacks.filter(({ directory }) => sources.generated.problems.has(directory));
    // The units of a stack file that tfpr cannot read are not known to be gone.
    const mayBeUnlisted = ({ directory }: StackName): boolean =>
      !roots.has(directory) && unread.some((stack) => isWithin(directory, stack.directory));
    this.isExcluded = (name) => isExcluded(name) || mayBeUnlisted(name);
    const isInScope = (path: string): boolean =>
      isWithin(path, workingDirectory) && !isExcluded(moduleName(path));
    this.allStacks = stacks;
    this.stacks = stacks.filter((stack) => isWithin(stack.directory, workingDirectory));
    this.ownersOf = stateOwners(code, stacks, found);
    this.order = orderOf(stacks, [readFinder(code, stacks, this.ownersOf, found)]);
    this.#scope = {
      ...code,
      stacks,
      roots,
      order: this.order,
      foundFiles: foundFiles(stacks, found),
      settingsFile,
      isInScope,
    };
    this.#environment = environment;
    this.#missing = new MissingContent(files, tree, sources, stale);
  }

  static async discover(checkout: RepositoryOptions): Promise<Repository> {
    const { workspace, files, environment = {} } = checkout;
    const tree = new FileTree(workspace, files);
    const isExcluded = excludedBy(checkout.settings);
    const sources = await sourcesWithUnits({
      workspace,
      hcl: await Hcl.load(),
      files: new WorkTree(workspace, files),
      tracked: tree.paths,
      environment,
      remote: new RemoteStacks(environment, (id) =>
        isExcluded({ id, directory: id, environment: id }),
      ),
    });
    await sources.readOutlines(tree.directories);
    const git = new Git(workspace, environment, { isTop: true });
    const stale = await staleSubmodules(git, [...tree.submodules]);
    return new Repository(checkout, tree, sources, stale, (await checkout.found) ?? new Map());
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

  readonly #isUsed = (path: string): boolean => this.#changes.isUsed(path);

  get #codeForSigns(): CodeForSigns {
    return { ...this.#scope, excluded: this.#excluded, isUsed: this.#isUsed };
  }

  #inspector(environment = this.#environment): Inspector {
    return cached(this.#inspectors, environment, () => {
      const scope = this.#scope;
      const configurations =
        environment === this.#environment
          ? scope.configurations
          : new Configurations(scope.sources, environment);
      return new Inspector({ ...scope, configurations }, scope.stacks, this.#missing, this.#isUsed);
    });
  }

  /** Throws for a guard that is off, and returns warnings of other settings that do nothing. */
  checkSettings(orphans: () => Promise<StackName[]>): Promise<string[]> {
    return checkSettings(this.#scope, [...this.allStacks, ...this.#excluded], orphans);
  }

  /** Names for the patterns to match, where no pull request is at hand. */
  previewsMeantBy(patterns: string[]): StackName[] {
    return samplePreviews(patterns, this.#scope);
  }

  affectedBy(change: Change): Affected {
    const affected = this.#changes.affectedBy(change);
    return withUnloadedEdits(affected, change, this.#codeForSigns);
  }

  warningsFor(change: Change, readBefore: ReadBefore, isDestroyed?: IsDestroyed): Promise<Note[]> {
    return warningsFor(this.#scope, this.#changes, change, readBefore, isDestroyed);
  }

  /** A note for each of the stacks whose state is not where it was before the change. */
  movedStates(stacks: Stack[], change: Change, readBefore: ReadBefore): Promise<Note[]> {
    return movedStates(this.#scope, stacks, change, readBefore);
  }

  /** Whether the change points a stack that was there before at another state. */
  async isMoved(
    stack: Stack,
    change: Change,
    readBefore: ReadBefore,
  ): Promise<"no" | "perhaps" | "yes"> {
    if (!mayHaveMoved(stack, change, this.#scope)) return "no";
    if ((await this.predecessorsOf([stack], change, readBefore)).size === 0) return "no";
    const moved = await this.movedStates([stack], change, readBefore);
    return moved.length > 0 ? "yes" : "perhaps";
  }

  /** By id, what each of the stacks was before the change. One that the change adds has none. */
  predecessorsOf(
    stacks: Stack[],
    change: Change,
    readBefore: ReadBefore,
  ): Promise<Map<string, Stack>> {
    return predecessorsOf(this.#scope, stacks, change, readBefore);
  }

  /** The directories of the units that stack files made before the change. */
  generatedUnitsBefore(change: Change, readBefore: ReadBefore): Promise<string[]> {
    return generatedUnitsBefore(this.#scope, change, readBefore);
  }

  /** As `inspect`, in the code before the change. */
  async inspectBefore(stack: Stack, change: Change, readBefore: ReadBefore): Promise<StackDetails> {
    const before = await allCodeBefore(this.#scope, change, readBefore);
    const missing = new MissingContent([], before.tree, before.sources, []);
    return new Inspector(before, [], missing, () => true).details(stack as FoundStack);
  }

  /** The settings file, or `draft` in its place, with entries for the stacks that need them. */
  suggestionFor(
    stacks: Stack[],
    { includeUnsure = false, draft }: { includeUnsure?: boolean; draft?: string } = {},
  ): Suggestion | undefined {
    const { roots, settingsFile, sources } = this.#scope;
    const needs = stacks.flatMap((stack) => {
      const need = this.#inspector().needOf(stack as FoundStack, includeUnsure);
      if (!need?.setting) return [];
      return [{ ...need, root: stack.directory }];
    });
    const text = draft ?? sources.files.read(settingsFile).text;
    return suggestedSettings(needs, roots, { path: settingsFile, text }, this.#scope);
  }

  /** The settings file with `environments` for a stack that jobs run with different states. */
  environmentsToPaste(stack: Stack): Snippet {
    return environmentsToPaste(stack, this.#scope);
  }

  signsOf(stack: Stack): Signs {
    return new Signs(stack, this.#codeForSigns);
  }

  /** Modules that no stack calls, if they changed or call one that did, as examples do. */
  loneModules(change: Change | "all"): string[] {
    const { tree, configurations, roots, isInScope } = this.#scope;
    const lone = [...tree.directories].filter(
      (directory) =>
        !roots.has(directory) && !this.#changes.isCalled(directory) && isInScope(directory),
    );
    if (change === "all") return lone;
    const changed = this.changedDirectories(change);
    const codeOf = (directory: string): string[] => [
      ...configurations.ofModule(directory).directories,
      ...this.testTargetsOfModule(directory).flatMap(({ code }) => code),
    ];
    return lone.filter((directory) => codeOf(directory).some((one) => changed.has(one)));
  }

  /** The roots and modules that own a changed file. */
  changedDirectories(change: Change): Set<string | undefined> {
    const { tree } = this.#scope;
    const paths = this.pathsOf(change).filter((path) => !isInert(path, tree.ownerOf(path)));
    return new Set(paths.map((path) => tree.ownerOf(path)));
  }

  importPlaceOf(stack: Stack): ImportPlace {
    return importPlaceOf(stack, this.allStacks, this.#scope);
  }

  testTargetsOf(stack: Stack): TestTarget[] {
    return testTargetsOf(stack, this.#scope);
  }

  /** For a module that no stack calls. Empty when `test` is off for it. */
  testTargetsOfModule(directory: string): TestTarget[] {
    return testTargetsOfModule(directory, this.#scope);
  }

  /** The modules and roots that are this job's business, and the modules that its stacks call. */
  codeDirectories(): string[] {
    const { tree, configurations, isInScope } = this.#scope;
    const called = new Set(
      this.stacks
        .flatMap((stack) => configurations.of(stack).modules)
        .filter((module) => !this.isExcluded(moduleName(module))),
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

  /** The outputs that the stack's code declares. */
  outputNamesOf(stack: Stack): string[] {
    const { sources, configurations } = this.#scope;
    const outputs = blocksOf(sources.bodiesIn(configurations.of(stack).root), "output");
    return outputs.flatMap(({ labels }) => labels);
  }

  summary(stack: Stack): StackSummary {
    return this.#inspector().summary(stack as FoundStack);
  }

  /** Throws for a module that cannot be read whole. */
  inspectModule(directory: string): ModuleDetails {
    return this.#inspector().moduleDetails(directory);
  }

  /** Throws for a stack that cannot be read whole. `environment` is the job's. */
  inspect(stack: Stack, environment: Environment): StackDetails {
    return this.#inspector(environment).details(stack as FoundStack);
  }
}
