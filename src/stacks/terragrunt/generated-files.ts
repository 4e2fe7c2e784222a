import { posix } from "node:path";
import { ancestorsOf, relativeTo } from "../../config/paths.ts";
import type { Block } from "../../hcl/hcl.ts";
import { unique } from "../../model/collections.ts";
import type { UserError } from "../../model/errors.ts";
import type { Prose } from "../../model/prose.ts";
import type { Environment } from "../../model/settings.ts";
import type { Content, Files } from "../work-tree.ts";
import { ABSENT } from "../work-tree.ts";
import { GENERATED_FOLDER, STACK_FILE } from "./files.ts";
import { type FetchedFiles, filesBelow, type RemoteStacks } from "./remote-stacks.ts";

/** A `unit` or `stack` block of a stack file, and the folder that Terragrunt makes of it. */
export interface Generated {
  block: Block;
  /** That of a nested stack is itself generated. */
  stackFile: string;
  directory: string;
  /** The folder of the checkout that is copied. */
  origin?: string;
  /** For a stack from elsewhere, its files. For such a unit, what tfpr takes its one file for. */
  fetched?: FetchedFiles;
  /** Why tfpr cannot name the units of such a stack. */
  problem?: Prose;
}

/** The checkout as it would be after `terragrunt stack generate`. Nothing is written. */
export class GeneratedFiles implements Files {
  readonly checkout: Files;
  /** What the stack files were read with. */
  readonly environment: Environment;
  /** Unset for files that are generated already. */
  readonly remote?: RemoteStacks;
  readonly byDirectory = new Map<string, Generated>();
  /** By the directory of a stack, why tfpr cannot name all of its units. */
  readonly problems = new Map<string, Prose>();
  /** Of those problems, the stacks that git could not fetch. */
  readonly fetchFailures: UserError[] = [];
  /** The folders of a catalog: what is in them runs only as a copy. */
  readonly catalogs = new Set<string>();
  /** The files of the checkout that say which units there are. */
  readonly decidingFiles = new Set<string>();
  readonly #tracked: ReadonlySet<string>;

  constructor(
    checkout: Files,
    tracked: ReadonlySet<string> = new Set(),
    environment = {},
    remote?: RemoteStacks,
  ) {
    this.checkout = checkout;
    this.remote = remote;
    this.environment = environment;
    this.#tracked = tracked;
  }

  get units(): Generated[] {
    return [...this.byDirectory.values()].filter(({ block }) => block.type === "unit");
  }

  unitAt(directory: string): Generated | undefined {
    const generated = this.byDirectory.get(directory);
    return generated?.block.type === "unit" ? generated : undefined;
  }

  /** The units that the directory's stack file makes, with those of its nested stacks. */
  unitsOfStack(directory: string): string[] {
    const stackFile = posix.join(directory, STACK_FILE);
    return [...this.byDirectory.values()]
      .filter((one) => one.stackFile === stackFile && one.directory !== directory)
      .flatMap((one) =>
        one.block.type === "unit" ? one.directory : this.unitsOfStack(one.directory),
      );
  }

  /** Whether the path is a generated folder, or lies in one. */
  holds(path: string): boolean {
    return this.#around(path) !== undefined;
  }

  /** Where `terragrunt stack generate` runs to make the directory. */
  stackDirectoryOf(directory: string): string | undefined {
    const generated = this.byDirectory.get(directory);
    if (!generated) return undefined;
    const above = posix.dirname(generated.stackFile);
    return (above !== directory && this.stackDirectoryOf(above)) || above;
  }

  /** The file or folder of the checkout of which the path is a copy, or else the path itself. */
  originOf(path: string): string {
    const generated = this.#around(path);
    if (generated?.origin === undefined) return path;
    return posix.join(generated.origin, relativeTo(generated.directory, path));
  }

  /** What a stack or unit from elsewhere has at or below the path. Unset outside of those. */
  fetchedAt(path: string): FetchedFiles | undefined {
    const generated = this.#around(path);
    if (!generated?.fetched) return undefined;
    return filesBelow(generated.fetched, relativeTo(generated.directory, path));
  }

  list(directory: string): string[] {
    const generated = this.#around(directory);
    if (!generated) return this.checkout.list(directory);
    const copied = generated.origin ? this.checkout.list(this.originOf(directory)) : [];
    const fetched = [...(this.fetchedAt(directory)?.keys() ?? [])].map((path) =>
      path.replace(/\/.*/, ""),
    );
    return unique([
      ...[...copied, ...fetched].map((path) => posix.join(directory, posix.basename(path))),
      ...this.checkout.list(directory).filter((path) => this.#stays(path)),
    ]).sort();
  }

  read(path: string): Content {
    const generated = this.#around(path);
    if (!generated) return this.checkout.read(path);
    const fetched = generated.fetched?.get(relativeTo(generated.directory, path));
    if (fetched) return fetched;
    const copied = generated.origin ? this.checkout.read(this.originOf(path)) : ABSENT;
    if (copied.fault !== "absent" || !this.#stays(path)) return copied;
    return this.checkout.read(path);
  }

  /** What an earlier `stack generate` left is out of date. A committed lock file is not. */
  #stays(path: string): boolean {
    return !path.includes(`${GENERATED_FOLDER}/`) || this.#tracked.has(path);
  }

  #around(path: string): Generated | undefined {
    if (this.byDirectory.size === 0) return undefined;
    const folder = [path, ...ancestorsOf(path)].find((one) => this.byDirectory.has(one));
    if (folder === undefined) return undefined;
    return this.byDirectory.get(folder);
  }
}
