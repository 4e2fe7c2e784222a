import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Git } from "../git/git.ts";
import { privateFolder } from "./folders.ts";

/** What a copy has of its own. The rest of the git directory is linked. */
const OWN_ENTRIES = new Set(["HEAD", "index", "index.lock", "config", "info"]);

interface GitDirectories {
  /** Differs from `common` in a linked worktree. */
  own: string;
  common: string;
  index: string;
}

/**
 * Gives working copies a git directory in which they are as clean as the checkout. With the
 * checkout's own, every file behind a link would count as deleted.
 */
export class GitView {
  readonly #git: Git;
  readonly #workspace: string;
  readonly #directory: string;
  #directories?: Promise<GitDirectories>;

  /** `directory` holds what the copies share. */
  constructor(git: Git, workspace: string, directory: string) {
    this.#git = git;
    this.#workspace = workspace;
    this.#directory = directory;
  }

  /** `links` are the paths of the copy that lead into the checkout. */
  async addTo(top: string, links: string[]): Promise<void> {
    this.#directories ??= this.#prepare();
    const { own, common, index } = await this.#directories;
    const at = (name: string): string => join(top, ".git", name);
    await mkdir(at("info"), { recursive: true });
    const shared = (await readdir(common)).filter((name) => !OWN_ENTRIES.has(name));
    const [config, excluded] = await Promise.all([
      readFile(join(common, "config"), "utf8"),
      readFile(join(common, "info", "exclude"), "utf8").catch(() => ""),
    ]);
    const patterns = links.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}\n`);
    await Promise.all([
      ...shared.map((name) => symlink(join(common, name), at(name))),
      copyFile(join(own, "HEAD"), at("HEAD")),
      copyFile(index, at("index")),
      writeFile(at("config"), `${config}\n[core]\n\tbare = false\n\tworktree = ..\n`),
      writeFile(at("info/exclude"), `${excluded}\n${patterns.join("")}`),
    ]);
  }

  /** Makes an index that takes for unchanged what is unchanged in the checkout. */
  async #prepare(): Promise<GitDirectories> {
    const paths = await this.#git.run(["rev-parse", "--git-dir", "--git-common-dir"]);
    const [own = "", common = ""] = paths.split("\n").map((path) => resolve(this.#workspace, path));
    const index = join(await privateFolder(this.#directory), "index");
    if (existsSync(join(own, "index"))) await copyFile(join(own, "index"), index);
    const env = { GIT_INDEX_FILE: index };
    const list = async (...args: string[]): Promise<string[]> =>
      (await this.#git.run([...args, "-z"], { env })).split("\0").filter(Boolean);
    const changed = new Set(await list("diff", "--name-only", "--no-renames"));
    const unchanged = (await list("ls-files")).filter((path) => !changed.has(path));
    const input = unchanged.map((path) => `${path}\0`).join("");
    await this.#git.run(["update-index", "--assume-unchanged", "-z", "--stdin"], { env, input });
    return { own, common, index };
  }
}
