import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { isWithin, repositoryPath } from "../config/paths.ts";
import type { Block, Hcl } from "../hcl/hcl.ts";
import { bodyOf, type Outline, outlineOf, type SourceFile } from "../hcl/outline.ts";
import type { NamedPath, PathReference } from "../hcl/path-references.ts";
import { cached, unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { LIMITS, mebibytes } from "../model/limits.ts";
import { isFile, readText } from "../system/files.ts";
import { isTerraformFile, OVERRIDE_FILE } from "./terraform-files.ts";

const LONGEST_CHAIN_OF_LOCALS = 10;

/** The checkout's Terraform code, read on demand and once. Paths are relative to the repository. */
export class Sources {
  readonly workspace: string;
  readonly hcl: Hcl;
  readonly #listings = new Map<string, string[]>();
  readonly #outlines = new Map<string, Outline>();
  readonly #bodies = new Map<string, Block>();
  readonly #resolved = new Map<string, string>();

  constructor(workspace: string, hcl: Hcl) {
    this.workspace = workspace;
    this.hcl = hcl;
  }

  /** Untracked files count: an earlier step may have fetched a module. Files that override others come last. */
  filesIn(directory: string): string[] {
    return cached(this.#listings, directory, () => {
      const path = join(this.workspace, directory);
      const names =
        existsSync(path) && !isFile(path) ? readdirSync(path).filter(isTerraformFile) : [];
      const rank = (name: string): number =>
        Number(name.includes(".tofu")) + 2 * Number(OVERRIDE_FILE.test(name));
      return names
        .sort((one, other) => rank(one) - rank(other))
        .map((name) => posix.join(directory, name));
    });
  }

  /** Empty for a file that is missing or too large. */
  read(path: string): SourceFile {
    const absolute = join(this.workspace, path);
    try {
      return {
        path,
        text: statSync(absolute).size > LIMITS.terraformFileBytes ? "" : readText(absolute),
      };
    } catch {
      return { path, text: "" };
    }
  }

  requireReadable(paths: string[]): void {
    const isTooLarge = (absolute: string): boolean =>
      isFile(absolute) && statSync(absolute).size > LIMITS.terraformFileBytes;
    const path = paths.find((candidate) => isTooLarge(join(this.workspace, candidate)));
    if (!path) return;
    throw new UserError(
      `${path} is larger than ${mebibytes(LIMITS.terraformFileBytes)}, which is tfpr's limit. Split it, or move its data to a file that the code reads.`,
    );
  }

  outline(path: string): Outline {
    return cached(this.#outlines, path, () => outlineOf(this.hcl, this.read(path)));
  }

  outlinesIn(directory: string): Outline[] {
    return this.filesIn(directory).map((path) => this.outline(path));
  }

  body(path: string): Block {
    return cached(this.#bodies, path, () => bodyOf(this.hcl, this.read(path)));
  }

  bodiesIn(directory: string): Block[] {
    return this.filesIn(directory).map((path) => this.body(path));
  }

  backendOf(directory: string): Block | undefined {
    return this.outlinesIn(directory).findLast((outline) => outline.backend)?.backend;
  }

  /** The directory that a local `source` names, with symlinks resolved as Terraform does. Unset outside the repository. */
  resolve(directory: string, source: string): string | undefined {
    const path = repositoryPath(posix.join(directory, source));
    if (path === undefined) return undefined;
    return cached(this.#resolved, path, () => {
      const absolute = join(this.workspace, path);
      return (
        (existsSync(absolute) &&
          repositoryPath(relative(this.workspace, realpathSync(absolute)))) ||
        path
      );
    });
  }

  /** The local modules that a directory calls, at any depth. */
  modulesOf(directory: string): string[] {
    const found = new Set([directory]);
    for (const caller of found) {
      for (const source of unique(this.outlinesIn(caller).flatMap((outline) => outline.sources)))
        found.add(this.resolve(caller, source) ?? caller);
    }
    return [...found].slice(1);
  }

  /** The paths that a root, its modules and its variable files name. */
  referencesOf(root: string, varFiles: string[]): NamedPath[] {
    const owners = [root, ...this.modulesOf(root)].map((directory) => ({
      directory,
      outlines: this.outlinesIn(directory),
    }));
    owners.push({ directory: root, outlines: varFiles.map((file) => this.outline(file)) });
    const leadsUp = (path: string): boolean =>
      owners.some(({ directory }) => isWithin(directory, path));
    return owners.flatMap(({ directory, outlines }) => {
      const locals = new Map(outlines.flatMap((outline) => outline.locals));
      const locate = ({ from, path }: PathReference, depth = 0): string | undefined => {
        const local = depth < LONGEST_CHAIN_OF_LOCALS ? locals.get(from) : undefined;
        const start =
          { "path.module": directory, "path.root": root }[from] ??
          (local && locate(local, depth + 1));
        return start && repositoryPath(posix.join(start, path));
      };
      return outlines
        .flatMap((outline) => outline.references)
        .flatMap((reference): NamedPath[] => {
          const [path, { kind }] = [locate(reference), reference];
          if (path === undefined) return [];
          if (!leadsUp(path)) return [{ path, kind }];
          // A path that merely leads up to the code says nothing of what is read, unless all of it is packed.
          return kind === "packed" && path !== directory
            ? [{ path: posix.join(path, "*"), kind }]
            : [];
        });
    });
  }
}
