import { posix } from "node:path";
import { ancestorsOf } from "../../config/paths.ts";
import { patternOf, textOf, type Value } from "../../hcl/evaluate.ts";
import type { NamedPath } from "../../hcl/path-references.ts";
import { unique } from "../../model/collections.ts";
import type { Dependency } from "../../model/stack.ts";
import type { Sources } from "../sources.ts";
import { backendOf, generateBlocks, UNKNOWN_BACKEND, type UnitBackend } from "./backend.ts";
import { ConfigFile, type UnitContext, type UnitEnvironment } from "./config-file.ts";
import { dependenciesByValues, dependenciesIn } from "./dependencies.ts";
import { excludesFilesAbove } from "./excludes-file.ts";
import { AUTOINCLUDE_FILE, STACK_FILE, unitFileIn } from "./files.ts";
import { filesReadBy, varFilesOf } from "./files-read.ts";
import type { Generated } from "./generated-files.ts";
import { blocksIn, lastValue, terraformBlocks, truthOf } from "./merge.ts";
import { mergedInput } from "./merge-inputs.ts";
import { sourceOf, type UnitSource } from "./source.ts";
import { StackFile } from "./stack-file.ts";

/** A Terragrunt unit, as far as its files show without running anything. */
export class Unit {
  readonly directory: string;
  /** Set when a stack file makes it. */
  readonly generated?: Generated;
  readonly #context: UnitContext;
  readonly #own: ConfigFile;
  /** The one that makes it, or the directory's own if that has a problem. */
  readonly #stack?: StackFile;
  readonly #autoincluded: ConfigFile[];
  #reading?: { files: ConfigFile[]; named: NamedPath[] };
  #text?: string;
  #dependencies?: Dependency[];

  constructor(sources: Sources, directory: string, environment: UnitEnvironment) {
    const generated = sources.generated.unitAt(directory);
    this.directory = directory;
    this.generated = generated;
    if (generated) this.#stack = StackFile.of(generated, sources, environment);
    else if (sources.generated.problems.has(directory))
      this.#stack = new StackFile(sources, posix.join(directory, STACK_FILE), environment);
    this.#context = {
      sources,
      environment,
      directory,
      read: new Map(),
      searched: new Set(),
      givenValues: generated && this.#stack?.valuesOf(generated),
    };
    this.#own = new ConfigFile(this.#context, unitFileIn(directory, sources.files));
    const written = sources.files
      .list(directory)
      .filter((path) => posix.basename(path) === AUTOINCLUDE_FILE)
      .map((path) => new ConfigFile(this.#context, path));
    const ofStack = generated && this.#stack?.autoincludeOf(generated, this.#context);
    this.#autoincluded = [...written, ...(ofStack ?? [])];
  }

  /** Its `terragrunt.hcl`, where people edit it. */
  get path(): string {
    return this.#context.sources.generated.originOf(this.#own.path);
  }

  /** Unset stands for an include that can name no file of the repository. */
  get includes(): Array<string | undefined> {
    return this.#own.includes.flatMap(({ files }) =>
      files.length > 0 ? files.filter(isSure).map(({ path }) => path) : [undefined],
    );
  }

  /** Its own file, after those that are merged into it. */
  get merged(): ConfigFile[] {
    return [...this.#own.merged, ...this.#autoincluded];
  }

  /** Every configuration file that it has or may have. */
  get files(): ConfigFile[] {
    return this.#read().files;
  }

  /** Its own file, its includes and the configurations that they surely read, in the checkout. */
  get configFiles(): string[] {
    const { generated } = this.#context.sources;
    const files = this.files.filter(
      (file) => isSure(file) && !generated.fetchedAt(file.path)?.size,
    );
    return unique(files.map(({ path }) => generated.originOf(path)));
  }

  /** Its own file comes from a catalog elsewhere, and is not known until it runs. */
  get isFetched(): boolean {
    return this.generated?.fetched !== undefined;
  }

  /** The code of all its configuration files, and of those that it may have. */
  get text(): string {
    // What looks like a comment and interpolates may stand in a heredoc.
    this.#text ??= unique(this.files.map(({ text }) => text))
      .map((text) => text.replace(/^\s*(#|\/\/)(?!.*[$%]\{).*/gm, ""))
      .join("\n");
    return this.#text;
  }

  /** Every file that its configuration depends on, whether it exists or not. */
  get namedPaths(): NamedPath[] {
    return this.#read().named;
  }

  /** Unset when the unit's own directory holds the code. */
  get source(): UnitSource | undefined {
    const value = lastValue(blocksIn(this.merged, "terraform"), "source");
    if (value === undefined) return undefined;
    return sourceOf(value, this.#own, this.#context);
  }

  get dependencies(): Dependency[] {
    if (this.#dependencies) return this.#dependencies;
    const { text } = this;
    const included = this.#own.includes.flatMap(({ files }) => files);
    // A file that is read, or included and not merged, can hand on its dependencies' outputs.
    const apart = [
      ...this.#context.read.values(),
      ...included.filter((one) => !this.merged.includes(one)),
    ];
    const all = [
      ...dependenciesIn(this.merged, text),
      ...(this.isFetched ? dependenciesByValues(this.#own) : []),
      ...apart
        .flatMap(({ merged }) => dependenciesIn(merged, text))
        .map((one) => ({ ...one, isUnmerged: true })),
    ];
    this.#dependencies = all.filter(
      (one) => !one.isGuess || (one.directory ?? this.directory) !== this.directory,
    );
    return this.#dependencies;
  }

  /** Unset when it leaves the backend to its module. */
  get backend(): UnitBackend | undefined {
    const { source, directory } = this;
    const { sources } = this.#context;
    if (sources.generated.problems.has(directory)) return UNKNOWN_BACKEND;
    return backendOf(this.merged, sources, source ? source.module : directory);
  }

  /** The `contents` of its `generate` blocks, as they are written. */
  get generatedCode(): string {
    return generateBlocks(this.merged)
      .map(({ block }) => block.attributes.get("contents"))
      .join("\n");
  }

  /** From `terraform_binary`. */
  get binary(): string | undefined {
    return patternOf(this.setting("terraform_binary") ?? "") || undefined;
  }

  /** Such as `terraform_version_constraint`. Empty when it is not known. */
  constraints(name: string): string[] {
    return [textOf(this.setting(name) ?? null) ?? []].flat();
  }

  /** An attribute at the top of its configuration. */
  setting(name: string): Value | undefined {
    return lastValue(
      this.merged.map((file) => ({ file, block: file.body })),
      name,
    );
  }

  /** Whether its `exclude` block can leave out the units that it depends on. */
  get mayExcludeDependencies(): boolean {
    return blocksIn(this.merged, "exclude").some(
      ({ file, block }) =>
        truthOf(file.attribute(block, "exclude_dependencies") ?? false) !== false,
    );
  }

  hasBlock(type: string): boolean {
    return blocksIn(this.merged.filter(isSure), type).length > 0;
  }

  /** What its configuration gives a variable. Unset leaves its default. */
  input(name: string): Value | undefined {
    return mergedInput(this.merged, name);
  }

  /** Whether `extra_arguments` may give the variable a value, which wins over every other. */
  mayOverride(name: string): boolean {
    const { sources } = this.#context;
    const places = unique([this.directory, this.source?.module ?? this.directory]);
    return terraformBlocks(this.merged, "extra_arguments").some(({ file, block }) => {
      const flags = ["arguments", "env_vars"].map((one) => block.attributes.get(one)).join();
      const paths = varFilesOf(file, [block]).flatMap((one) =>
        places.map((base) => file.pathOf(one, base)),
      );
      const sets = (path = ""): boolean =>
        path.includes("*") || sources.read(path).text.includes(name);
      return flags.includes(name) || paths.some(sets);
    });
  }

  #read(): { files: ConfigFile[]; named: NamedPath[] } {
    if (this.#reading) return this.#reading;
    const { sources } = this.#context;
    const stacks = this.#stack?.chain ?? [];
    const contexts = [this.#context, ...stacks.map(({ context }) => context)];
    const files = new Set([this.#own, ...this.#autoincluded, ...stacks.map(({ file }) => file)]);
    const named: NamedPath[] = [];
    const place = { directory: this.directory, module: this.source?.module };
    // The set grows while it is walked.
    for (const file of files) {
      named.push(...filesReadBy(file, sources, place));
      const read = contexts.flatMap((context) => [...context.read.values()]);
      for (const next of [...file.includes.flatMap((one) => one.files), ...read]) files.add(next);
    }
    const plain = unique([
      ...[...files].map(({ path }) => path),
      ...contexts.flatMap(({ searched }) => [...searched]),
      ...excludesFilesAbove(this.directory),
      ...(this.isFetched ? this.#configsAbove() : []),
    ]);
    named.push(...plain.map((path): NamedPath => ({ path, kind: "plain" })));
    this.#reading = { files: [...files], named };
    return this.#reading;
  }

  /** Any of these may be what a unit that tfpr has not read finds in its parent folders. */
  #configsAbove(): string[] {
    const folders = ancestorsOf(this.directory);
    const { hclFiles } = this.#context.sources;
    return hclFiles.filter((path) => folders.includes(posix.dirname(path)));
  }
}

function isSure({ isGuess }: ConfigFile): boolean {
  return !isGuess;
}
