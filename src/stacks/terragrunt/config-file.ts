import { posix } from "node:path";
import { parse as parseYaml } from "yaml";
import { ancestorsOf, repositoryPath } from "../../config/paths.ts";
import {
  evaluate,
  isKnown,
  patternOf,
  type Scope,
  textOf,
  UNKNOWN,
  Unknown,
  type Value,
} from "../../hcl/evaluate.ts";
import { type Block, blocksOf } from "../../hcl/hcl.ts";
import { cached } from "../../model/collections.ts";
import type { Sources } from "../sources.ts";
import { UNIT_FILE } from "./files.ts";

/** What `get_env` gives. */
export type UnitEnvironment = Readonly<Record<string, string | Unknown | undefined>>;

/** What the files of one unit have in common. Paths are relative to the repository. */
export interface UnitContext {
  sources: Sources;
  environment: UnitEnvironment;
  directory: string;
  /** The files that `read_terragrunt_config` has read. */
  read: Map<string, ConfigFile>;
  /** Where `find_in_parent_folders` has looked: a file that comes or goes there counts. */
  searched: Set<string>;
  /** What `read_terragrunt_config` may read where its path is not known, with `*` for that. */
  unknownReads: Set<string>;
}

/** One file of Terragrunt's, with its locals and functions as one unit sees them. */
export class ConfigFile implements Scope {
  readonly path: string;
  readonly body: Block;
  /** Where its relative paths start: for an included file, that is the including one's folder. */
  readonly base: string;
  readonly #context: UnitContext;
  readonly #isIncluded: boolean;
  readonly #values = new Map<string, Value>();
  #includes?: Map<string, ConfigFile | undefined>;

  constructor(context: UnitContext, path: string, includedBy?: ConfigFile) {
    this.path = path;
    this.body = context.sources.body(path);
    this.base = includedBy?.base ?? posix.dirname(path);
    this.#context = context;
    this.#isIncluded = includedBy !== undefined;
  }

  /** By label. One whose path cannot be worked out is unset. */
  get includes(): Map<string, ConfigFile | undefined> {
    if (this.#includes) return this.#includes;
    this.#includes = new Map();
    // Terragrunt allows one level.
    for (const block of this.#isIncluded ? [] : blocksOf([this.body], "include")) {
      const path = this.pathOf(this.attribute(block, "path") ?? UNKNOWN);
      const isNamed = path !== undefined && !path.includes("*");
      const file = isNamed ? new ConfigFile(this.#context, path, this) : undefined;
      this.#includes.set(block.labels[0] ?? "", file);
    }
    return this.#includes;
  }

  /** Itself, after the files that it includes. A later one's setting wins. */
  get merged(): ConfigFile[] {
    const included = blocksOf([this.body], "include")
      .filter((block) => this.attribute(block, "merge_strategy") !== "no_merge")
      .flatMap((block) => this.includes.get(block.labels[0] ?? "") ?? []);
    return [...included, this];
  }

  evaluate(source: string): Value {
    return evaluate(this.#context.sources.hcl.expression(source), this);
  }

  attribute(block: Block, name: string): Value | undefined {
    const source = block.attributes.get(name);
    return source === undefined ? undefined : this.evaluate(source);
  }

  /** Relative to the repository, with `*` for what is not known. Unset outside it. */
  pathOf(value: Value, base = this.base): string | undefined {
    const pattern = patternOf(value);
    if (pattern.startsWith("*")) return pattern;
    const { workspace } = this.#context.sources;
    return repositoryPath(posix.relative(workspace, posix.resolve(workspace, base, pattern)));
  }

  lookUp(namespace: string, name: string): Value {
    const key = `${namespace}.${name}`;
    if (!this.#values.has(key)) {
      // This ends a cycle.
      this.#values.set(key, UNKNOWN);
      if (namespace === "local") this.#values.set(key, this.#local(name));
      if (namespace === "include") this.#values.set(key, this.#included(name));
      if (key === "path.cwd") this.#values.set(key, this.#absolute(this.base));
    }
    return this.#values.get(key) as Value;
  }

  #local(name: string): Value {
    const block = blocksOf([this.body], "locals").find(({ attributes }) => attributes.has(name));
    return block ? (this.attribute(block, name) as Value) : UNKNOWN;
  }

  #included(name: string): Value {
    const labelled = this.includes.get(name);
    if (labelled) return labelled.#exposed();
    const only = this.includes.get("");
    return only ? (only.#exposed()[name] ?? UNKNOWN) : UNKNOWN;
  }

  /** What another file sees of it. */
  #exposed(): Record<string, Value> {
    const names = blocksOf([this.body], "locals").flatMap((block) => [...block.attributes.keys()]);
    return {
      locals: Object.fromEntries(names.map((name) => [name, this.lookUp("local", name)])),
      inputs: cached(this.#values, "inputs", () => {
        this.#values.set("inputs", UNKNOWN);
        return this.attribute(this.body, "inputs") ?? UNKNOWN;
      }),
    };
  }

  /** Terragrunt's own functions. Those that run a program or ask a cloud stay unknown. */
  call(name: string, args: Value[]): Value | undefined {
    const [first = UNKNOWN, second] = args;
    switch (name) {
      case "get_terragrunt_dir":
        return this.#absolute(this.base);
      case "get_original_terragrunt_dir":
        return this.#absolute(this.#context.directory);
      case "get_parent_terragrunt_dir":
        return this.#parent(args[0]);
      case "get_repo_root":
        return this.#absolute(".");
      case "get_path_from_repo_root":
        return this.base;
      case "get_path_to_repo_root":
        return between(this.#absolute(this.base), this.#absolute("."));
      case "path_relative_to_include":
        return between(this.#parent(args[0]), this.#absolute(this.base));
      case "path_relative_from_include":
        return between(this.#absolute(this.base), this.#parent(args[0]));
      case "find_in_parent_folders":
        return this.#findAbove(args[0] ?? UNIT_FILE, second);
      case "get_env":
        if (!isKnown(first)) return UNKNOWN;
        return this.#context.environment[String(first)] ?? second ?? UNKNOWN;
      case "read_terragrunt_config":
        return this.#readConfig(first, second);
      case "mark_as_read":
        return first;
      case "file":
        return this.#text(first);
      case "jsondecode":
      case "yamldecode":
        return decoded(first);
      default:
        return undefined;
    }
  }

  #absolute(path: string): string {
    return posix.resolve(this.#context.sources.workspace, path);
  }

  #parent(label: Value | undefined): Value {
    if (this.#isIncluded || this.includes.size === 0)
      return this.#absolute(posix.dirname(this.path));
    const [only] = this.includes.values();
    const parent = label === undefined ? only : this.includes.get(patternOf(label));
    return parent ? this.#absolute(posix.dirname(parent.path)) : UNKNOWN;
  }

  #findAbove(name: Value, fallback: Value | undefined): Value {
    const { sources, searched } = this.#context;
    if (textOf(name) === undefined) return new Unknown(`*${patternOf(name)}`);
    for (const folder of ancestorsOf(this.base)) {
      const path = repositoryPath(posix.join(folder, String(name)));
      if (path === undefined) continue;
      const isFile = sources.faultOf(path) !== "absent";
      if (!isFile && sources.files.list(path).length > 0) return this.#absolute(path);
      searched.add(path);
      if (isFile) return this.#absolute(path);
    }
    return fallback ?? new Unknown(`*${name}`);
  }

  #readConfig(name: Value, fallback: Value | undefined): Value {
    const { sources, read, unknownReads } = this.#context;
    const named = this.pathOf(name);
    if (named?.includes("*")) unknownReads.add(named);
    if (named === undefined || named.includes("*")) return UNKNOWN;
    const path = sources.files.list(named).length > 0 ? posix.join(named, UNIT_FILE) : named;
    if (sources.faultOf(path) === "absent") return fallback ?? UNKNOWN;
    return cached(read, path, () => new ConfigFile(this.#context, path)).#exposed();
  }

  #text(name: Value): Value {
    const { sources } = this.#context;
    const path = this.pathOf(name, posix.dirname(this.path));
    return path === undefined || sources.faultOf(path) ? UNKNOWN : sources.read(path).text;
  }
}

function between(from: Value, to: Value): Value {
  if (typeof from !== "string" || typeof to !== "string") return UNKNOWN;
  return posix.relative(from, to) || ".";
}

/** JSON is YAML too. */
function decoded(text: Value): Value {
  if (typeof text !== "string") return UNKNOWN;
  try {
    return parseYaml(text, { merge: true, logLevel: "error" });
  } catch {
    // Terragrunt will say what is wrong with it.
    return UNKNOWN;
  }
}
