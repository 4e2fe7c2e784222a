import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { FETCH, type Git } from "./git.ts";
import { fetchFailure, isDenial, remoteFailure } from "./remote-errors.ts";

const REFS = "refs/tfpr/";
const FILE = "entry.json";
const COMMITTER = "github-actions[bot] <41898282+github-actions[bot]@users.noreply.github.com>";
const MOVED =
  /\[rejected\]|cannot lock ref|failed to (update|lock)|incorrect old value|already exists|shallow update/;

export interface StoredRef {
  /** The ref's commit. */
  version: string;
  /** Empty when the commit has no such file. */
  text: string;
}

export interface RefWrite {
  ref: string;
  /** The version to write on top of. Unset for a ref that must not exist yet. */
  parent?: string;
  text: string;
  message: string;
}

/** `conflict`: the ref is no longer at `parent`. `denied`: the token may not push at all. */
export type WriteResult = { version: string } | "conflict" | "denied" | { failure: Error };

/** Refs below `refs/tfpr/`, each of whose commits holds one file. */
export interface RefStore {
  readAll(): Promise<Map<string, StoredRef>>;
  /** One push, never forced. Each ref lands or not by itself. */
  write(writes: RefWrite[]): Promise<WriteResult[]>;
}

/**
 * Works in a repository of its own, so that the checkout gains no refs and stays as deep as it is.
 */
export class GitRefStore implements RefStore {
  readonly #url: string;
  readonly #open: () => Promise<Git>;
  #git?: Promise<Git>;

  constructor(checkout: Git, url: string, tempDirectory: string) {
    this.#url = url;
    this.#open = async () => {
      const directory = join(tempDirectory, "ledgers", randomUUID());
      await mkdir(directory, { recursive: true });
      const git = checkout.at(directory);
      await git.run(["init", "--quiet", "--template="]);
      return git;
    };
  }

  #repository(): Promise<Git> {
    this.#git ??= this.#open();
    return this.#git;
  }

  async readAll(): Promise<Map<string, StoredRef>> {
    const git = await this.#repository();
    const args = [...FETCH, "--depth=1", "--prune", this.#url, `+${REFS}*:${REFS}*`];
    const { exitCode, stderr } = await git.attemptRemote(args);
    // With a depth, git exits 1 and says nothing when no ref matches.
    const isEmpty = exitCode === 1 && stderr === "";
    if (isEmpty) return new Map();
    if (exitCode !== 0) throw fetchFailure(stderr);

    const listing = await git.run(["for-each-ref", "--format=%(objectname) %(refname)", REFS]);
    const refs = listing
      .split("\n")
      .filter(Boolean)
      .map((line) => line.split(" "));
    const texts = await readFiles(
      git,
      refs.map(([version = ""]) => version),
    );
    return new Map(
      refs.map(([version = "", ref = ""]) => [ref, { version, text: texts.get(version) ?? "" }]),
    );
  }

  async write(writes: RefWrite[]): Promise<WriteResult[]> {
    const git = await this.#repository();
    const input = writes.map(importCommands).join("");
    const versions = (
      await git.run(["fast-import", "--quiet", "--force", "--date-format=now"], { input })
    ).split("\n");
    const refspecs = writes.map(({ ref }, index) => `${versions[index]}:${ref}`);
    const { stdout, stderr } = await git.attemptRemote([
      "push",
      "--porcelain",
      "--no-verify",
      "--no-signed",
      this.#url,
      ...refspecs,
    ]);
    const lines = new Map(stdout.split("\n").map((line) => [line.split("\t")[1], line]));
    return refspecs.map((refspec, index): WriteResult => {
      const line = lines.get(refspec) ?? "";
      if (/^[ *=]\t/.test(line)) return { version: versions[index] as string };
      if (MOVED.test(line)) return "conflict";
      if (line === "" && isDenial(stderr)) return "denied";
      return { failure: pushFailure(`${stderr}\n${line.split("\t")[2] ?? ""}`) };
    });
  }
}

/** By the commit that holds each. */
async function readFiles(git: Git, commits: string[]): Promise<Map<string, string>> {
  if (commits.length === 0) return new Map();
  const separator = randomUUID();
  const input = commits.map((commit) => `${commit}:${FILE} ${commit}\n`).join("");
  const output = await git.run(["cat-file", `--batch=${separator}%(rest)`], { input });
  const files = output.replace(/^\w+:entry\.json missing$/gm, "").split(separator);
  return new Map(
    files.map((file) => [file.split("\n", 1)[0] ?? "", file.slice(file.indexOf("\n") + 1)]),
  );
}

function importCommands({ parent, text, message }: RefWrite, index: number): string {
  const data = (content: string): string => `data ${Buffer.byteLength(content)}\n${content}`;
  const mark = `:${index + 1}`;
  const lines = [
    `reset refs/drafts/${index}`,
    `commit refs/drafts/${index}`,
    `mark ${mark}`,
    `committer ${COMMITTER} now`,
    // Two runs that made the very same commit would both believe that theirs had landed.
    data(`${message}\n\nWrite-Id: ${randomUUID()}\n`),
    ...(parent ? [`from ${parent}`] : []),
    "deleteall",
    `M 644 inline ${FILE}`,
    data(text),
    "",
    `get-mark ${mark}`,
  ];
  return `${lines.join("\n")}\n`;
}

function pushFailure(stderr: string): Error {
  const isRule = /GH0\d\d|remote rejected/.test(stderr);
  const to = isRule
    ? `write its ledger. Let the job's token push to \`${REFS}*\`, and re-run the job`
    : "write its ledger";
  return remoteFailure(to, "add `contents: write` to the workflow's `permissions`", stderr);
}
