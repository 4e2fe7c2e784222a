import { posix } from "node:path";
import { isWithin } from "../config/paths.ts";
import type { Change } from "../model/stack.ts";
import type { FileTree } from "../stacks/file-tree.ts";
import type { Repository } from "../stacks/repository.ts";
import type { Sources } from "../stacks/sources.ts";
import { isReadme, isTerraformFile } from "../stacks/terraform-files.ts";
import { filesAbove } from "../system/files.ts";
import { DOCS_CONFIG_FILES } from "./terraform-docs.ts";

/** The modules and roots whose README the change may have outdated. */
export function documentedDirectories(repository: Repository, change: Change | "all"): string[] {
  const directories = repository.codeDirectories();
  if (change === "all") return directories;
  return directories.filter(
    outdatedBy(repository.pathsOf(change), repository.tree, repository.sources),
  );
}

/** Tells whether a change to these paths may outdate a directory's README. */
function outdatedBy(
  paths: string[],
  tree: FileTree,
  sources: Sources,
): (directory: string) => boolean {
  // terraform-docs' settings may take a header, a footer or an example from a file.
  const isIncluded = (path: string, owner: string): boolean => {
    const [config] = isReadme(path) ? [] : filesAbove(sources.workspace, owner, DOCS_CONFIG_FILES);
    return config !== undefined && sources.read(config).text.includes(posix.basename(path));
  };
  const changed = new Set(
    paths.flatMap((path) => {
      const owner = tree.ownerOf(path);
      return isTerraformFile(path)
        ? [posix.dirname(path)]
        : owner && isIncluded(path, owner)
          ? [owner]
          : [];
    }),
  );
  const configured = paths.flatMap((path) => {
    const name = DOCS_CONFIG_FILES.findLast((candidate) => `/${path}`.endsWith(`/${candidate}`));
    return name ? [path.slice(0, -name.length - 1) || "."] : [];
  });
  return (directory) =>
    changed.has(directory) || configured.some((folder) => isWithin(directory, folder));
}
