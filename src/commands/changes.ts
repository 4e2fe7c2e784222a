import { parseSettings } from "../config/settings.ts";
import { UserError } from "../model/errors.ts";
import type { PullRequestEvent } from "../model/event.ts";
import type { ChangeSource } from "../model/request.ts";
import type { Settings } from "../model/settings.ts";
import type { Change, ChangedFile } from "../model/stack.ts";
import type { Run } from "./run.ts";
import { VOCABULARY } from "./vocabulary.ts";

/** What an event changes, as git sees it. */
export interface Comparison {
  /** The commit that the checkout is compared with. */
  base: string;
  /**
   * The commit under review. For a pull request that is not the test merge, but its own last
   * commit.
   */
  head: string;
  change: Change;
}

/** Most branches are a few commits old. The last depth is git's own word for all of the history. */
const DEPTHS = [50, 1000, 2 ** 31 - 1];

/** Unset when there is nothing to compare with, so that every stack counts. */
export async function compare(run: Run): Promise<Comparison | undefined> {
  const { git, request } = run;
  const range = request.change && (await rangeOf(run, request.change));
  if (!range) return undefined;
  await git.ensureCommit(range.base);
  // The CLI sees changes that are not yet committed.
  const to = request.change?.kind === "work-tree" ? undefined : run.head;
  const files = await git.changedFiles(range.base, to);
  return { ...range, change: await changeOf(run, files, range.base, to) };
}

type Range = Omit<Comparison, "change">;
type Checkout = Pick<Run, "git" | "head" | "workflow">;

async function rangeOf(checkout: Checkout, source: ChangeSource): Promise<Range | undefined> {
  switch (source.kind) {
    case "pull-request":
      return pullRequestRange(checkout, source.pull);
    case "merge-queue":
      return { base: source.baseSha, head: checkout.head };
    case "push":
      return pushRange(checkout, source.before, source.forced);
    case "work-tree":
      return workTreeRange(checkout, source.base);
  }
}

async function pushRange(
  { git, head }: Checkout,
  before: string | undefined,
  forced: boolean,
): Promise<Range | undefined> {
  const base = before ?? (await git.parentsOf(head))[0];
  if (!base) return undefined;
  try {
    await git.ensureCommit(base);
    return { base, head };
  } catch (error) {
    // What a force push replaced may be gone.
    if (forced && !(error as UserError).isOutage) return undefined;
    throw error;
  }
}

async function workTreeRange({ git, head }: Checkout, revision: string): Promise<Range> {
  const tip = await git.resolve(revision);
  const base = tip && (await git.mergeBase(tip, head));
  if (base) return { base, head };
  throw new UserError(
    `\`--base ${revision}\` names no commit that shares history with HEAD. Check the name, or fetch it.`,
  );
}

async function pullRequestRange(
  { git, head, workflow }: Checkout,
  pull: PullRequestEvent,
): Promise<Range> {
  // The event's base can be older than the one that GitHub merged, so the test merge's own parents
  // count.
  const [first, second] = await git.parentsOf(head);
  const isTestMerge = head !== pull.headSha && (head === workflow?.sha || second === pull.headSha);
  if (isTestMerge && first && second) return { base: first, head: second };

  for (const depth of DEPTHS) {
    const base = await git.mergeBase(await git.fetchBranch(pull.baseBranch, depth, [head]), head);
    if (base === head && head !== pull.headSha) break;
    if (base) return { base, head };
  }
  throw new UserError(
    `The checkout is not of pull request #${pull.number}. Remove \`ref\` from the checkout step.`,
  );
}

/** With no `to`, the settings are those of the work tree. */
export async function changeOf(
  run: Run,
  files: ChangedFile[],
  from: string | undefined,
  to?: string,
): Promise<Change> {
  if (!files.some((file) => file.path === run.inputs.config)) return { files };
  return {
    files,
    settings: {
      before: await settingsAt(run, from),
      after: to ? await settingsAt(run, to) : run.settings,
    },
  };
}

export async function settingsAt(
  { git, inputs }: Run,
  commit: string | undefined,
): Promise<Settings> {
  const text = commit && (await git.readAt(commit, inputs.config));
  try {
    return parseSettings(text ?? "", inputs.config, VOCABULARY);
  } catch {
    // Settings that were broken fed no plan, so their repair counts as setting them all.
    return parseSettings("", inputs.config, VOCABULARY);
  }
}
