import { existsSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { isWithin, relativeTo } from "../../config/paths.ts";
import { FETCH, Git } from "../../git/git.ts";
import { isOutage } from "../../git/remote-errors.ts";
import { type GitSource, gitSourceOf } from "../../git/source-address.ts";
import { asUserError, UserError } from "../../model/errors.ts";
import type { Environment } from "../../model/settings.ts";
import { withScratch } from "../../system/scratch.ts";
import { type Content, WorkTree } from "../work-tree.ts";
import { STACK_FILE } from "./files.ts";

/** By the path inside a fetched folder. */
export type FetchedFiles = ReadonlyMap<string, Content>;

/** A server sends a single commit only for its whole id. */
const SHORT_COMMIT = /^[0-9a-f]{4,39}$/;
const ALL_REFS = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];

/** The `stack` blocks' sources in other repositories. Only their files say which units there are. */
export class RemoteStacks {
  readonly #environment: Environment;
  readonly #fetched = new Map<string, FetchedFiles | UserError>();
  readonly #wanted = new Set<string>();
  /** Whether the settings leave out the stack at a generated directory, so that it needs no fetch. */
  readonly isExcluded: (directory: string) => boolean;

  constructor(environment: Environment, isExcluded: (directory: string) => boolean) {
    this.#environment = environment;
    this.isExcluded = isExcluded;
  }

  /** Unset until `fetchWanted` has run. */
  filesOf(source: string): FetchedFiles | UserError | undefined {
    if (!this.#fetched.has(source)) this.#wanted.add(source);
    return this.#fetched.get(source);
  }

  /** Returns whether any source had been asked for in vain. */
  async fetchWanted(): Promise<boolean> {
    const sources = [...this.#wanted];
    const fetch = async (source: string): Promise<void> => {
      const place = gitSourceOf(source) as GitSource;
      this.#fetched.set(source, await fetchStack(place, this.#environment).catch(asUserError));
      this.#wanted.delete(source);
    };
    await Promise.all(sources.map(fetch));
    return sources.length > 0;
  }
}

export function filesBelow(files: FetchedFiles, folder: string): FetchedFiles {
  const inside = [...files].filter(([path]) => isWithin(path, folder));
  return new Map(inside.map(([path, content]) => [relativeTo(folder, path), content]));
}

/** git has the job's own access, as it has under Terragrunt, and never tfpr's token. */
function fetchStack(
  { url, ref, folder }: GitSource,
  environment: Environment,
): Promise<FetchedFiles> {
  return withScratch(async (scratch) => {
    const git = new Git(scratch, environment, { isTop: true });
    await git.run(["init", "--quiet", "--initial-branch=tfpr-empty"]);
    const isShort = SHORT_COMMIT.test(ref);
    const wanted = isShort ? ["--", url, ...ALL_REFS] : ["--depth=1", "--", url, ref || "HEAD"];
    await git.retrying(async () => {
      const { exitCode, stderr } = await git.attempt([...FETCH, ...wanted]);
      if (exitCode !== 0) throw refusal(stderr, url);
    });
    const commit = await git.resolve(isShort ? ref : "FETCH_HEAD");
    if (!commit) throw new UserError(`no commit ${ref}`);
    await git.run(["checkout", "--quiet", "--detach", commit]);

    const top = realpathSync(scratch);
    // A link could lead to any file of the runner.
    const staysInside = (path: string): boolean =>
      existsSync(join(top, path)) && isWithin(realpathSync(join(top, path)), top);
    const paths = (await git.trackedFiles())
      .map(({ path }) => path)
      .filter((path) => isWithin(path, folder) && staysInside(path));
    const stackFile = posix.join(folder, STACK_FILE);
    if (!paths.includes(stackFile)) throw new UserError(`no ${stackFile} at that ref`);
    const tree = new WorkTree(top, []);
    return filesBelow(new Map(paths.map((path) => [path, tree.read(path)])), folder);
  });
}

/** git may quote any part of a login that it could not make sense of. */
function refusal(stderr: string, url: string): UserError {
  const login = url.match(/:\/\/(.*)@/)?.[1] ?? "";
  const secrets = login.split(/[:/@]/).filter((part) => part !== "" && part !== "git");
  // After an empty line comes git's general advice.
  const cause = stderr
    .trim()
    .replace(/\n\n.*/s, "")
    .replaceAll("\n", " ");
  const said = secrets.reduce((text, secret) => text.replaceAll(secret, "***"), cause);
  return Object.assign(new UserError(said), { isOutage: isOutage(stderr) });
}
