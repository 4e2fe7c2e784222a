import { posix } from "node:path";
import { repositoryPath } from "../../config/paths.ts";
import { patternOf, type Value } from "../../hcl/evaluate.ts";
import type { NamedPath } from "../../hcl/path-references.ts";
import { unique } from "../../model/collections.ts";
import type { Dependency } from "../../model/stack.ts";
import type { Sources } from "../sources.ts";
import { backendOf, generateBlocks, type UnitBackend } from "./backend.ts";
import { ConfigFile, type UnitContext, type UnitEnvironment } from "./config-file.ts";
import { dependenciesIn } from "./dependencies.ts";
import { unitFileIn } from "./files.ts";
import { filesReadBy, varFilesOf } from "./files-read.ts";
import { blocksIn, lastValue, mergedInput, terraformBlocks, truthOf } from "./merge.ts";

const REMOTE_SOURCE = /::|:\/\/|^git@|^[\w-]+(\.[\w-]+)+\//;

/** What `terraform.source` names. With no `module` and no `pattern`, it is not the repository's. */
export interface UnitSource {
  /** With `*` for what is not known. */
  text: string;
  module?: string;
  /** The folder that Terragrunt copies: what stands before `//`. */
  copied?: string;
  /** The directories that it may name, when it is not known. */
  pattern?: string;
}

/** A Terragrunt unit, as far as its files show without running anything. */
export class Unit {
  readonly directory: string;
  readonly #context: UnitContext;
  readonly #own: ConfigFile;
  #reading?: { files: ConfigFile[]; named: NamedPath[] };
  #dependencies?: Dependency[];

  constructor(sources: Sources, directory: string, environment: UnitEnvironment) {
    this.directory = directory;
    this.#context = {
      sources,
      environment,
      directory,
      read: new Map(),
      searched: new Set(),
    };
    this.#own = new ConfigFile(this.#context, unitFileIn(directory));
  }

  /** Unset stands for an include that can name no file of the repository. */
  get includes(): Array<string | undefined> {
    return this.#own.includes.flatMap(({ files }) =>
      files.length > 0 ? files.filter(isSure).map(({ path }) => path) : [undefined],
    );
  }

  /** Its own file, after those that are merged into it. */
  get merged(): ConfigFile[] {
    return this.#own.merged;
  }

  /** Every configuration file that it has or may have. */
  get files(): ConfigFile[] {
    return this.#read().files;
  }

  /** Its own file, its includes and the configurations that they surely read. */
  get configFiles(): string[] {
    return unique(
      this.#read()
        .files.filter(isSure)
        .map(({ path }) => path),
    );
  }

  /** The code of all its configuration files, and of those that it may have. */
  get text(): string {
    const { sources } = this.#context;
    // What looks like a comment and interpolates may stand in a heredoc.
    return unique(this.files.map(({ path }) => path))
      .map((path) => sources.read(path).text.replace(/^\s*(#|\/\/)(?!.*[$%]\{).*/gm, ""))
      .join("\n");
  }

  /** Every file that its configuration depends on, whether it exists or not. */
  get namedPaths(): NamedPath[] {
    return this.#read().named;
  }

  /** Unset when the unit's own directory holds the code. */
  get source(): UnitSource | undefined {
    const value = lastValue(blocksIn(this.merged, "terraform"), "source");
    if (value === undefined) return undefined;
    const text = patternOf(value).replace(/^file:\/\//, "");
    const { TG_SOURCE, TG_SOURCE_MAP } = this.#context.environment;
    const isRemote = REMOTE_SOURCE.test(text);
    if (TG_SOURCE || (TG_SOURCE_MAP && isRemote)) return { text, pattern: "*" };
    if (isRemote) return { text };
    const [folder = "", inside = ""] = text.replace(/\?.*/, "").split(/\/\/+(.*)/);
    const copied = this.#own.pathOf(folder);
    const module = copied && repositoryPath(posix.join(copied, inside));
    if (module === undefined) return { text };
    if (module.includes("*")) return { text, pattern: module.startsWith("*") ? "*" : module };
    return { text, copied, module: this.#context.sources.resolve(".", module) };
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
    const { source } = this;
    return backendOf(this.merged, this.#context.sources, source ? source.module : this.directory);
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
    const { sources, read, searched } = this.#context;
    const files = new Set([this.#own]);
    const named: NamedPath[] = [];
    const place = { directory: this.directory, module: this.source?.module };
    // The set grows while it is walked.
    for (const file of files) {
      named.push(...filesReadBy(file, sources, place));
      for (const next of [...file.includes.flatMap((one) => one.files), ...read.values()])
        files.add(next);
    }
    const plain = unique([...[...files].map(({ path }) => path), ...searched]);
    named.push(...plain.map((path): NamedPath => ({ path, kind: "plain" })));
    this.#reading = { files: [...files], named };
    return this.#reading;
  }
}

function isSure({ isGuess }: ConfigFile): boolean {
  return !isGuess;
}
