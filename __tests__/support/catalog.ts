import { git } from "./programs.ts";
import { scratch, writeFiles } from "./scratch.ts";

/** Another repository, with units and stacks to fetch. */
export function newCatalog() {
  const path = scratch({});
  git(path, "init", "-q", "-b", "main");
  return {
    path,
    source: (folder: string, ref: string) => `git::file://${path}//${folder}?ref=${ref}`,
    /** Returns the commit. */
    release(tag: string, files) {
      writeFiles(path, files);
      git(path, "add", "-A");
      git(path, "commit", "-qm", tag);
      git(path, "tag", "-a", "-m", tag, tag);
      return git(path, "rev-parse", "HEAD").trim();
    },
  };
}
