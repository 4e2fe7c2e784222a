import { getExecOutput } from "@actions/exec";
import { UserError } from "../model/errors.ts";
import type { Environment } from "../model/settings.ts";
import type { ChangedFile, TrackedFile } from "../model/stack.ts";
import type { ProcessResult } from "../system/process.ts";

export interface GitCredentials {
  serverUrl: string;
  token: string;
}

export interface GitOptions {
  input?: string;
  env?: Environment;
}

export interface LoggedCommit {
  sha: string;
  /** Unset for the repository's first commit. */
  parent?: string;
  files: ChangedFile[];
}

const DIFF_FLAGS = ["--raw", "--no-renames", "--no-abbrev", "--ignore-submodules=none", "-z"];

export class Git {
  readonly directory: string;
  readonly #environment: Environment;

  constructor(directory: string, environment: Environment, credentials?: GitCredentials) {
    this.directory = directory;
    const config: Array<[string, string]> = [["safe.directory", directory]];
    if (credentials?.token) {
      const key = `http.${new URL(credentials.serverUrl).origin}/.extraheader`;
      const basic = Buffer.from(`x-access-token:${credentials.token}`).toString("base64");
      // The empty value drops the header that actions/checkout left: GitHub refuses two.
      config.push([key, ""], [key, `AUTHORIZATION: basic ${basic}`]);
    }
    this.#environment = {
      ...withConfig(environment, config),
      GIT_TERMINAL_PROMPT: "0",
      LC_ALL: "C",
    };
  }

  /** A failing exit code is a result. */
  attempt(args: string[], options: GitOptions = {}): Promise<ProcessResult> {
    return getExecOutput("git", args, {
      cwd: this.directory,
      env: { ...this.#environment, ...options.env } as Record<string, string>,
      input: options.input === undefined ? undefined : Buffer.from(options.input),
      silent: true,
      ignoreReturnCode: true,
    });
  }

  /** The standard output, without its last newline. */
  async run(args: string[], options: GitOptions = {}): Promise<string> {
    const { exitCode, stdout, stderr } = await this.attempt(args, options);
    if (exitCode !== 0)
      throw new UserError(
        `git ${args.find((arg) => /^[a-z-]{3,}$/.test(arg))} failed: ${stderr.trim()}`,
      );
    return stdout.replace(/\n$/, "");
  }

  async #optional(args: string[]): Promise<string | undefined> {
    const { exitCode, stdout } = await this.attempt(args);
    return exitCode === 0 ? stdout : undefined;
  }

  /** Unset outside a repository. */
  async top(): Promise<string | undefined> {
    return (await this.#optional(["rev-parse", "--show-toplevel"]))?.replace(/\n$/, "");
  }

  async resolve(revision: string): Promise<string | undefined> {
    return (
      await this.#optional([
        "rev-parse",
        "--verify",
        "-q",
        "--end-of-options",
        `${revision}^{commit}`,
      ])
    )?.trim();
  }

  /** Works at the edge of a shallow clone too, where `HEAD^` does not. */
  async parentsOf(commit: string): Promise<string[]> {
    const [header = ""] = (await this.run(["cat-file", "commit", commit])).split("\n\n");
    return header.match(/(?<=^parent )\w+/gm) ?? [];
  }

  treeOf(commit: string): Promise<string> {
    return this.run(["rev-parse", `${commit}^{tree}`]);
  }

  /** Unset when origin has no such branch. */
  async remoteTip(branch: string): Promise<string | undefined> {
    const { exitCode, stdout, stderr } = await this.attempt([
      "ls-remote",
      "origin",
      `refs/heads/${branch}`,
    ]);
    if (exitCode !== 0) throw unreadable(stderr);
    return stdout.match(/^\w+/)?.[0];
  }

  async mergeBase(one: string, other: string): Promise<string | undefined> {
    return (await this.#optional(["merge-base", one, other]))?.trim();
  }

  async revisions(...args: string[]): Promise<string[]> {
    return (await this.run(["rev-list", ...args, "--"])).split("\n").filter(Boolean);
  }

  async trackedFiles(): Promise<TrackedFile[]> {
    const entries = (await this.run(["ls-files", "--stage", "-z"])).split("\0").filter(Boolean);
    return entries.map((entry) => ({
      path: entry.slice(entry.indexOf("\t") + 1),
      isSymlink: entry.startsWith("120"),
    }));
  }

  /** The paths directly in a directory at a commit. */
  async filesAt(commit: string, directory: string): Promise<string[]> {
    const args = [
      "--literal-pathspecs",
      "ls-tree",
      "--name-only",
      "-z",
      commit,
      "--",
      `${directory}/`,
    ];
    return (await this.run(args)).split("\0").filter(Boolean);
  }

  readAt(commit: string, path: string): Promise<string | undefined> {
    return this.#optional(["cat-file", "blob", `${commit}:${path}`]);
  }

  /** With no `to`, the work tree is compared. */
  async changedFiles(from: string, to?: string): Promise<ChangedFile[]> {
    return (
      parseRawDiff(await this.run(["diff", ...DIFF_FLAGS, from, ...(to ? [to] : []), "--"]))[0]
        ?.files ?? []
    );
  }

  /** HEAD and its first parents, each with what it changed. The clone must be one commit deeper than `count`. */
  async firstParents(count: number): Promise<LoggedCommit[]> {
    const flags = [
      "--first-parent",
      "-m",
      "--root",
      "--no-show-signature",
      `--max-count=${count}`,
      "--format=%H %P",
    ];
    return parseRawDiff(await this.run(["log", ...flags, ...DIFF_FLAGS, "HEAD", "--"]));
  }

  /** Fetches commits or refs from origin. `depth` is ignored in a full clone, which it would turn shallow. */
  async fetch(wanted: string[], depth: number): Promise<void> {
    const shallow = (await this.run(["rev-parse", "--is-shallow-repository"])) === "true";
    const flags = [
      "--quiet",
      "--no-tags",
      "--no-recurse-submodules",
      "--refmap=",
      ...(shallow ? [`--depth=${depth}`] : []),
    ];
    const { exitCode, stderr } = await this.attempt([
      "-c",
      "gc.auto=0",
      "fetch",
      ...flags,
      "origin",
      ...wanted,
    ]);
    if (exitCode !== 0) throw unreadable(stderr);
  }

  /** Fetches a branch, and `alsoWanted` with it. Returns the branch's tip. */
  async fetchBranch(branch: string, depth: number, alsoWanted: string[] = []): Promise<string> {
    const ref = `refs/tfpr/${branch}`;
    await this.fetch([`+refs/heads/${branch}:${ref}`, ...alsoWanted], depth);
    const tip = await this.run(["rev-parse", ref]);
    await this.run(["update-ref", "-d", ref]);
    return tip;
  }

  async ensureCommit(sha: string): Promise<void> {
    if (!(await this.resolve(sha))) await this.fetch([sha], 1);
  }
}

function unreadable(stderr: string): UserError {
  return remoteFailure(
    "fetch from the repository",
    "add `contents: read` to the workflow's `permissions`",
    stderr,
  );
}

/** `grant` says how to give the token the permission that this takes. */
export function remoteFailure(to: string, grant: string, stderr: string): UserError {
  const isOutage =
    /error: 5\d\d|Could not resolve host|Failed to connect|timed out|Connection reset/.test(stderr);
  const isForbidden = /error: 40[34]|not found|Authentication failed/.test(stderr);
  const isTokenBad = /could not read Username/.test(stderr);
  const wayOut = isOutage
    ? "Re-run the job when GitHub is back."
    : isForbidden
      ? `The token lacks a permission: ${grant}.`
      : isTokenBad
        ? "GitHub did not accept the token: check the `github-token` input."
        : "";
  return Object.assign(
    new UserError(
      [`tfpr could not ${to}.`, wayOut, `git said: ${stderr.trim()}`].filter(Boolean).join(" "),
    ),
    { isOutage },
  );
}

/** Configuration passed this way is in no file and on no command line. */
function withConfig(environment: Environment, config: Array<[string, string]>): Environment {
  const first = Number(environment.GIT_CONFIG_COUNT ?? 0);
  const variables = config.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return {
    ...environment,
    ...Object.fromEntries(variables),
    GIT_CONFIG_COUNT: String(first + config.length),
  };
}

/** Reads `--raw -z` output. A diff has no commit lines, and gives one nameless commit. */
function parseRawDiff(output: string): LoggedCommit[] {
  const commits: LoggedCommit[] = [];
  const fields = output.split("\0").values();
  for (const untrimmed of fields) {
    const field = untrimmed.trim();
    if (field.startsWith(":")) {
      if (commits.length === 0) commits.push({ sha: "", files: [] });
      const change = field.endsWith("A") ? "added" : field.endsWith("D") ? "deleted" : "modified";
      commits.at(-1)?.files.push({ path: fields.next().value ?? "", change });
    } else if (field !== "") {
      const [sha = "", parent] = field.split(" ");
      commits.push({ sha, parent, files: [] });
    }
  }
  return commits;
}
