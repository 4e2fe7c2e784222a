import { posix } from "node:path";
import { outlineOf } from "../../hcl/outline.ts";
import { unique } from "../../model/collections.ts";
import { codeList, type Note, type Prose, prose } from "../../model/prose.ts";
import type { Change } from "../../model/stack.ts";
import { declaredIn } from "../discovery/find-stacks.ts";
import { backendType, environmentOfFile } from "../discovery/layouts.ts";
import { BACKEND_FILE, isTerraformFile, VAR_FILE } from "../terraform-files.ts";
import type { Impact, Layout } from "./affected.ts";

export interface Scope extends Layout {
  roots: Set<string>;
  /** Whether the path is this job's business. */
  isInScope(path: string): boolean;
}

const STILL_RUNNING = prose`tfpr destroys nothing for that, so its resources keep running. To remove them, first run the workflow by hand with \`mode: destroy\`. If it only moved, keep its backend settings as they were.`;

/** What a change does that no plan will show. */
export async function warningsFor(
  scope: Scope,
  impact: Impact,
  change: Change,
  readBefore: (path: string) => Promise<string | undefined>,
): Promise<Note[]> {
  const { sources, tree, roots, stacks } = scope;
  const files = change.files.filter(({ path }) => scope.isInScope(path));
  const goneRoots = new Set<string>();
  for (const { path, change: kind } of files) {
    const directory = posix.dirname(path);
    if (
      kind === "added" ||
      !isTerraformFile(path) ||
      roots.has(directory) ||
      goneRoots.has(directory)
    )
      continue;
    // A shared file that roots link to is not a root, though it has a backend.
    if (kind === "modified" && sources.backendOf(directory)) continue;
    const blob = (await readBefore(path)) ?? "";
    // git keeps a symlink as the path that it points to.
    const text =
      isTerraformFile(blob) && !blob.includes("\n")
        ? await readBefore(posix.join(directory, blob))
        : blob;
    if (outlineOf(sources.hcl, { path, text: text ?? "" }).backend) goneRoots.add(directory);
  }

  const stands = (directory: string, name: string): boolean =>
    stacks.some(
      (stack) => stack.directory === directory && (name === "" || stack.environment === name),
    );
  const deletedEnvironments = files.flatMap(({ path, change: kind }) => {
    const directory =
      kind === "deleted" && BACKEND_FILE.test(path) ? tree.ownerOf(path) : undefined;
    const name =
      directory &&
      roots.has(directory) &&
      environmentOfFile(directory, path, backendType(sources.backendOf(directory)));
    return directory && name ? [{ directory, name }] : [];
  });
  const undeclared =
    change.settings?.before.stacks
      .flatMap(declaredIn)
      .filter(({ directory }) => scope.isInScope(directory)) ?? [];
  const goneStacks = [...deletedEnvironments, ...undeclared]
    .filter(({ directory, name }) => !goneRoots.has(directory) && !stands(directory, name))
    .map(
      ({ directory, name }) =>
        [directory === "." ? "" : directory, name].filter(Boolean).join(":") || ".",
    );

  const isInLibrary = (path: string): boolean =>
    stacks.length === 0 || !roots.has(tree.ownerOf(path) ?? stacks[0]?.directory ?? "");
  const stray = files.filter(
    ({ path, change: kind }) =>
      kind !== "deleted" && VAR_FILE.test(path) && !impact.isUsed(path) && !isInLibrary(path),
  );
  const warning = (names: string[], text: (list: Prose) => Prose): Note[] =>
    names.length > 0 ? [{ level: "warning", text: text(codeList(unique(names))) }] : [];
  return [
    ...warning(
      [...goneRoots],
      (list) => prose`This change deletes or moves the root ${list}. ${STILL_RUNNING}`,
    ),
    ...warning(
      goneStacks,
      (list) => prose`This change removes the environment ${list}. ${STILL_RUNNING}`,
    ),
    ...warning(
      stray.map(({ path }) => path),
      (list) =>
        prose`No stack loads ${list}, so no plan shows its effect. Give its environment a backend file, or name it under \`stacks\` in the settings.`,
    ),
  ];
}
