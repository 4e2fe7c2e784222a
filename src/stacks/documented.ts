import { posix } from "node:path";
import { isWithin } from "../config/paths.ts";
import { filesAbove } from "../tools/files.ts";
import { isReadme } from "../tools/readme.ts";
import { DOCS_CONFIG_FILES } from "../tools/terraform-docs.ts";
import type { FileTree } from "./file-tree.ts";
import type { Sources } from "./sources.ts";
import { isTerraformFile } from "./terraform-files.ts";

/** Tells whether a change to these paths may outdate a directory's README. */
export function outdatedBy(paths: string[], tree: FileTree, sources: Sources): (directory: string) => boolean {
  // terraform-docs' settings may take a header, a footer or an example from a file.
  const isIncluded = (path: string, owner: string): boolean => {
    const [config] = isReadme(path) ? [] : filesAbove(sources.workspace, owner, DOCS_CONFIG_FILES);
    return config !== undefined && sources.read(config).text.includes(posix.basename(path));
  };
  const changed = new Set(
    paths.flatMap((path) => {
      const owner = tree.ownerOf(path);
      return isTerraformFile(path) ? [posix.dirname(path)] : owner && isIncluded(path, owner) ? [owner] : [];
    }),
  );
  const configured = paths.flatMap((path) => {
    const name = DOCS_CONFIG_FILES.findLast((candidate) => `/${path}`.endsWith(`/${candidate}`));
    return name ? [path.slice(0, -name.length - 1) || "."] : [];
  });
  return (directory) => changed.has(directory) || configured.some((folder) => isWithin(directory, folder));
}
