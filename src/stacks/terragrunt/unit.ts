import { posix } from "node:path";
import { repositoryPath } from "../../config/paths.ts";
import { patternOf, textOf, UNKNOWN, Unknown, type Value } from "../../hcl/evaluate.ts";
import { type Block, blocksOf } from "../../hcl/hcl.ts";
import type { NamedPath } from "../../hcl/path-references.ts";
import { unique } from "../../model/collections.ts";
import type { Dependency } from "../../model/stack.ts";
import type { Sources } from "../sources.ts";
import { ConfigFile, type UnitContext, type UnitEnvironment } from "./config-file.ts";
import { dependenciesIn } from "./dependencies.ts";
import { unitFileIn } from "./files.ts";
import { filesReadBy } from "./files-read.ts";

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

/** The backend that a unit's configuration gives its module. */
export interface UnitBackend {
  type: string;
  config: Value;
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
      unknownReads: new Set(),
    };
    this.#own = new ConfigFile(this.#context, unitFileIn(directory));
  }

  /** Unset stands for an include whose path cannot be worked out. */
  get includes(): Array<string | undefined> {
    return [...this.#own.includes.values()].map((file) => file?.path);
  }

  /** Its own file, its includes and the configurations that they read. */
  get configFiles(): string[] {
    return unique(this.#read().files.map(({ path }) => path));
  }

  /** Patterns of configurations that it reads, and that tfpr cannot name. */
  get unknownReads(): string[] {
    this.#read();
    return [...this.#context.unknownReads];
  }

  /** Every file that its configuration depends on, whether it exists or not. */
  get namedPaths(): NamedPath[] {
    return this.#read().named;
  }

  /** Unset when the unit's own directory holds the code. */
  get source(): UnitSource | undefined {
    const value = this.#last("terraform", "source");
    if (value === undefined || value === null) return undefined;
    const text = patternOf(value);
    if (REMOTE_SOURCE.test(text)) return { text };
    const [folder = "", inside = ""] = text.replace(/\?.*/, "").split(/\/\/+(.*)/);
    const copied = this.#own.pathOf(folder);
    const module = copied && repositoryPath(posix.join(copied, inside));
    if (module === undefined) return { text };
    if (module.includes("*")) return { text, pattern: module.startsWith("*") ? "*" : module };
    return { text, copied, module: this.#context.sources.resolve(".", module) };
  }

  get dependencies(): Dependency[] {
    if (this.#dependencies) return this.#dependencies;
    const { sources, read } = this.#context;
    // What looks like a comment and interpolates may stand in a heredoc.
    const text = this.configFiles
      .map((path) => sources.read(path).text.replace(/^\s*(#|\/\/)(?!.*[$%]\{).*/gm, ""))
      .join("\n");
    const included = [...this.#own.includes.values()].filter((file) => file !== undefined);
    // A file that is read, or included and not merged, can hand on its dependencies' outputs.
    const apart = [...read.values(), ...included.filter((one) => !this.#own.merged.includes(one))];
    this.#dependencies = [this.#own, ...apart].flatMap(({ merged }) =>
      dependenciesIn(merged, text),
    );
    return this.#dependencies;
  }

  /** Unset when it leaves the backend to its module. */
  get backend(): UnitBackend | undefined {
    const [file, block] = this.#blocks("remote_state").at(-1) ?? [];
    if (file && block) {
      const type = textOf(file.attribute(block, "backend") ?? UNKNOWN) ?? "unknown";
      // A deep merge may add an include's settings.
      const isOnly = this.#blocks("remote_state").length === 1;
      return { type, config: (isOnly && file.attribute(block, "config")) || UNKNOWN };
    }
    const type = this.generatedCode.match(/\bbackend\s+\\?"(\w+)/)?.[1];
    if (type) return { type, config: UNKNOWN };
    const isHidden = this.setting("remote_state") !== undefined || this.generatedCode !== "";
    const hasOwn = this.#context.sources.backendOf(this.source?.module ?? this.directory);
    const isForeign = this.source !== undefined && this.source.module === undefined;
    return !hasOwn && (isHidden || isForeign) ? { type: "unknown", config: UNKNOWN } : undefined;
  }

  /** The `contents` of its `generate` blocks, as they are written. */
  get generatedCode(): string {
    return this.#blocks("generate")
      .map(([, block]) => block.attributes.get("contents"))
      .join("\n");
  }

  /** A quoted setting of the backend that a `generate` block writes. */
  generatedBackendSetting(name: string): Value | undefined {
    const setting = new RegExp(String.raw`\bbackend\s+"[^]*?\s${name}\s*=\s*(".*")`);
    for (const [file, block] of this.#blocks("generate").toReversed()) {
      const source = block.attributes.get("contents")?.match(setting)?.[1];
      if (source) return file.evaluate(source);
    }
    return undefined;
  }

  /** From `terraform_binary`. */
  get binary(): string | undefined {
    return patternOf(this.setting("terraform_binary") ?? "") || undefined;
  }

  /** An attribute at the top of its configuration. */
  setting(name: string): Value | undefined {
    const file = this.#own.merged.findLast(({ body }) => body.attributes.has(name));
    return file?.attribute(file.body, name);
  }

  /** Whether its `exclude` block surely keeps `run --all` from planning or applying it. */
  get isExcluded(): boolean {
    const actions = [this.#last("exclude", "actions")].flat().map(String);
    const isStopped = actions.some((one) => /^(all|all_except_output|plan|apply)$/.test(one));
    return isStopped && this.#last("exclude", "if") === true;
  }

  hasBlock(type: string): boolean {
    return this.#blocks(type).length > 0;
  }

  /** What `inputs` gives a variable. Unset leaves its default. */
  input(name: string): Value | undefined {
    for (const file of this.#own.merged.toReversed()) {
      const inputs = file.attribute(file.body, "inputs");
      if (inputs instanceof Unknown) return UNKNOWN;
      const entry = Object.entries(inputs ?? {}).find(([key]) => key === name);
      if (entry) return entry[1];
    }
    return undefined;
  }

  #blocks(type: string): Array<[ConfigFile, Block]> {
    return this.#own.merged.flatMap((file) =>
      blocksOf([file.body], type).map((block): [ConfigFile, Block] => [file, block]),
    );
  }

  #last(type: string, attribute: string): Value | undefined {
    const [file, block] =
      this.#blocks(type).findLast(([, one]) => one.attributes.has(attribute)) ?? [];
    return block && file?.attribute(block, attribute);
  }

  #read(): { files: ConfigFile[]; named: NamedPath[] } {
    if (this.#reading) return this.#reading;
    const { sources, read, searched } = this.#context;
    const files = new Set([this.#own]);
    const named: NamedPath[] = [];
    // The set grows while it is walked.
    for (const file of files) {
      named.push(...filesReadBy(file, sources));
      for (const next of [...file.includes.values(), ...read.values()]) if (next) files.add(next);
    }
    const plain = unique([...[...files].map(({ path }) => path), ...searched]);
    named.push(...plain.map((path): NamedPath => ({ path, kind: "plain" })));
    this.#reading = { files: [...files], named };
    return this.#reading;
  }
}
