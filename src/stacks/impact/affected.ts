import { posix } from "node:path";
import { ancestorsOf, isWithin } from "../../config/paths.ts";
import { pathMatcher } from "../../config/patterns.ts";
import { settingsFor } from "../../config/stack-settings.ts";
import { fixedPart, type NamedPath } from "../../hcl/path-references.ts";
import { VERSION_FILES } from "../../install/version-files.ts";
import { append, escapeRegExp, groupBy } from "../../model/collections.ts";
import { codeList, prose } from "../../model/prose.ts";
import type { Settings } from "../../model/settings.ts";
import type { Affected, Change, Stack } from "../../model/stack.ts";
import { declaredIn, excludedBy, type FoundStack } from "../discovery/find-stacks.ts";
import { backendType, environmentOfFile } from "../discovery/layouts.ts";
import type { FileTree } from "../file-tree.ts";
import type { Order } from "../order.ts";
import type { Sources } from "../sources.ts";
import { BACKEND_FILE, isReadme, isTerraformFile } from "../terraform-files.ts";
import { backendFilesOf, varFilesOf } from "../values.ts";

export interface Layout {
  tree: FileTree;
  sources: Sources;
  stacks: FoundStack[];
  order: Order;
  settingsFile: string;
}

/** Prose and workflows feed no plan. Above all, tfpr's own README commit must not start another apply. */
export function isInert(path: string, owner = "."): boolean {
  return /\.md$/i.test(path) || (path.startsWith(".github/") && !owner.startsWith(".github/"));
}

/** Tells which stacks a change affects. Its indexes are built once, since a merge asks about many commits. */
export class Impact {
  readonly #layout: Layout;
  readonly #ofRoot: Map<string, Stack[]>;
  /** By the directory of their root and of each module that they call. */
  readonly #ofCode = new Map<string, Stack[]>();
  /** By each of their variable and backend files. */
  readonly #loading = new Map<string, Stack[]>();
  /** By each file or folder that their code names. */
  readonly #naming = new Map<string, Stack[]>();
  /** By each folder on the way to what they use: it may be a submodule or a symlink, which changes as one file. */
  readonly #passing = new Map<string, Stack[]>();
  /** By the folder in which a path with a variable part starts. */
  readonly #wildcards = new Map<string, Array<NamedPath & { stack: Stack; pattern: RegExp }>>();
  readonly #watchers: Array<{ stacks: Stack[]; matches(path: string): boolean }>;

  constructor(layout: Layout) {
    const { stacks, sources } = layout;
    this.#layout = layout;
    this.#ofRoot = groupBy(stacks, (stack) => stack.directory);
    for (const stack of stacks) {
      const code = [stack.directory, ...sources.modulesOf(stack.directory)];
      const varFiles = varFilesOf(stack, layout.tree);
      const loaded = [...varFiles, ...backendFilesOf(stack)];
      const references = sources.referencesOf(stack.directory, varFiles);
      const named = [...loaded, ...references.map(({ path }) => path)];
      for (const directory of code) append(this.#ofCode, directory, stack);
      for (const folder of new Set([...code, ...[...code, ...named].flatMap(ancestorsOf)]))
        append(this.#passing, folder, stack);
      for (const path of loaded) append(this.#loading, path, stack);
      for (const reference of references) this.#name(stack, reference);
    }
    const watching = groupBy(
      stacks.filter(({ settings }) => settings.watch.length > 0),
      ({ settings }) => settings.watch.join("\n"),
    );
    this.#watchers = [...watching].map(([globs, alike]) => ({
      stacks: alike,
      matches: pathMatcher(globs.split("\n")),
    }));
  }

  #name(stack: Stack, { path, kind }: NamedPath): void {
    if (!path.includes("*")) {
      append(this.#naming, path, stack);
    } else {
      const pattern = new RegExp(`^${path.split("*").map(escapeRegExp).join(".*")}(/|$)`);
      append(this.#wildcards, fixedPart(path), { stack, pattern, path, kind });
    }
  }

  isCalled(directory: string): boolean {
    return this.#ofCode.has(directory);
  }

  /** Whether any stack names or watches the file. */
  isUsed(path: string): boolean {
    return this.#layout.tree
      .aliasesOf(path)
      .some(
        (alias) =>
          this.#loading.has(alias) ||
          this.#naming.has(alias) ||
          this.#watchers.some(({ matches }) => matches(alias)),
      );
  }

  affectedBy(change: Change): Affected {
    const { tree, stacks, order } = this.#layout;
    const deleted = change.files
      .filter((file) => file.change === "deleted")
      .map((file) => file.path);
    const gone = {
      code: new Set(deleted.filter(isTerraformFile).map(posix.dirname)),
      backendFiles: deleted.filter((path) => BACKEND_FILE.test(path)),
    };
    const files = new Map<Stack, string[]>();
    for (const { path } of change.files) {
      for (const stack of new Set(
        tree.aliasesOf(path).flatMap((alias) => this.#stacksOf(alias, gone)),
      ))
        append(files, stack, path);
    }

    const affected: Affected = new Map(
      [...files].map(([{ id }, paths]) => [id, prose`${codeList(paths, 1)} changed`]),
    );
    if (change.settings) {
      const [before, after] = [
        planInputs(change.settings.before),
        planInputs(change.settings.after),
      ];
      for (const stack of stacks.filter(
        (one) => !affected.has(one.id) && before(one) !== after(one),
      ))
        affected.set(stack.id, prose`its settings changed`);
    }
    const direct = new Set(affected.keys());
    for (const stack of stacks.filter(
      ({ id, settings }) => settings.dependsOn.length > 0 && !direct.has(id),
    )) {
      const upstream = [...order.upstreamOf(stack)].find(({ id }) => direct.has(id));
      if (upstream) affected.set(stack.id, prose`it depends on ${upstream.id}`);
    }
    return affected;
  }

  #stacksOf(path: string, gone: { code: Set<string>; backendFiles: string[] }): Stack[] {
    const { tree, settingsFile } = this.#layout;
    const folders = ancestorsOf(path);
    const isOwn = (stack: Stack): boolean =>
      !this.#isAnotherEnvironments(stack, path, gone.backendFiles);

    const owner = folders.find(
      (folder) => tree.directories.has(folder) || this.#ofCode.has(folder) || gone.code.has(folder),
    );
    const isPlain = !isInert(path, owner) && path !== settingsFile;
    const mayBeGenerated = isReadme(path) && folders[0] === owner;
    const wildcards = folders
      .flatMap((folder) => this.#wildcards.get(folder) ?? [])
      .filter(
        (named) => isPlain || isInert(named.path) || (named.kind === "glob" && !mayBeGenerated),
      )
      .filter(({ stack, pattern, kind }) => pattern.test(path) && (kind !== "own" || isOwn(stack)));
    return [
      ...(this.#loading.get(path) ?? []),
      ...[path, ...folders].flatMap((named) => this.#naming.get(named) ?? []),
      ...(this.#passing.get(path) ?? []),
      ...(isPlain && owner ? (this.#ofCode.get(owner) ?? []).filter(isOwn) : []),
      ...wildcards.map(({ stack }) => stack),
      ...this.#watchers.flatMap(({ stacks, matches }) => (matches(path) ? stacks : [])),
      ...this.#governedBy(path),
    ];
  }

  #isAnotherEnvironments(stack: Stack, path: string, goneBackendFiles: string[]): boolean {
    const { directory } = stack;
    const siblings = this.#ofRoot.get(directory) ?? [];
    if (!isWithin(path, directory) || stack.id === directory) return false;
    const users = (this.#loading.get(path) ?? []).filter((user) => user.directory === directory);
    if (users.length > 0) return !users.includes(stack);
    const type = backendType(this.#layout.sources.backendOf(directory));
    const environment = environmentOfFile(directory, path, type);
    if (!environment || environment === stack.environment || isTerraformFile(path)) return false;
    const isFor = (file: string): boolean =>
      isWithin(file, directory) && environmentOfFile(directory, file, type) === environment;
    return (
      siblings.some((sibling) => sibling.environment === environment) ||
      [
        ...goneBackendFiles,
        ...this.#layout.tree.valueFilesOf(directory).filter((file) => BACKEND_FILE.test(file)),
      ].some(isFor)
    );
  }

  /** A version file governs the stacks below it that have no nearer one for the engine. */
  #governedBy(path: string): Stack[] {
    const name = posix.basename(path);
    if (!VERSION_FILES.includes(name)) return [];
    const { tree, sources } = this.#layout;
    const nearest = ({ directory }: Stack): string | undefined =>
      [directory, ...ancestorsOf(directory)]
        .map((folder) => posix.join(folder, name))
        .find(
          (file) =>
            file === path ||
            (tree.paths.has(file) && /terraform|opentofu/i.test(name + sources.read(file).text)),
        );
    return this.#layout.stacks.filter((stack) => nearest(stack) === path);
  }
}

/** All that the settings feed into a stack's plan, as comparable text. */
function planInputs(settings: Settings): (stack: Stack) => string {
  const isExcluded = excludedBy(settings);
  const declared = groupBy(settings.stacks.flatMap(declaredIn), (draft) => draft.directory);
  return (stack) => {
    const { engine, engineVersion, env, planArgs } = settingsFor(settings, stack);
    const name = stack.id === stack.directory ? "" : stack.environment;
    const declaration = declared.get(stack.directory)?.filter((draft) => draft.name === name);
    return JSON.stringify([
      isExcluded(stack),
      declaration,
      engine,
      engineVersion,
      Object.entries(env).sort(),
      planArgs,
    ]);
  };
}
