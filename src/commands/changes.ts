import { parseSettings } from "../config/settings.ts";
import { UserError } from "../model/errors.ts";
import type { Trigger } from "../model/event.ts";
import type { Settings } from "../model/settings.ts";
import type { Change, ChangedFile } from "../model/stack.ts";
import type { Run } from "./run.ts";
import { VOCABULARY } from "./vocabulary.ts";

/** What an event changes, as git sees it. */
export interface Comparison {
  /** The commit that the checkout is compared with. */
  base: string;
  /** The commit under review. For a pull request that is not the test merge, but its own last commit. */
  head: string;
  change: Change;
}

/** Most branches are a few commits old. The last depth is git's own word for all of the history. */
const DEPTHS = [50, 1000, 2 ** 31 - 1];

/** Unset when the event has nothing to compare with, so that every stack counts. */
export async function compare(run: Run): Promise<Comparison | undefined> {
  const { git, trigger } = run;
  const range = await rangeOf(run, trigger);
  if (!range) return undefined;
  await git.ensureCommit(range.base);
  // The CLI sees changes that are not yet committed.
  const to = trigger.name === "local" ? undefined : run.head;
  return {
    ...range,
    change: await changeOf(run, await git.changedFiles(range.base, to), range.base, to),
  };
}

async function rangeOf(
  run: Run,
  trigger: Trigger,
): Promise<Omit<Comparison, "change"> | undefined> {
  const { git, head } = run;
  switch (trigger.name) {
    case "pull_request":
      return pullRequestRange(run, trigger);
    case "merge_group":
      return { base: trigger.baseSha, head };
    case "push": {
      const base = trigger.before ?? (await git.parentsOf(head))[0];
      // What a force push replaced may be gone.
      const isThere =
        base &&
        (await git.ensureCommit(base).then(
          () => true,
          (error) => (trigger.forced ? false : Promise.reject(error)),
        ));
      return isThere ? { base, head } : undefined;
    }
    case "local": {
      if (trigger.base === undefined) return undefined;
      const tip = await git.resolve(trigger.base);
      const base = tip && (await git.mergeBase(tip, head));
      if (base) return { base, head };
      throw new UserError(
        `\`--base ${trigger.base}\` names no commit that shares history with HEAD. Check the name, or fetch it.`,
      );
    }
    default:
      return undefined;
  }
}

async function pullRequestRange(
  { git, head, workflow }: Run,
  pull: Trigger & { name: "pull_request" },
): Promise<Omit<Comparison, "change">> {
  // The event's base can be older than the one that GitHub merged, so the test merge's own parents count.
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

async function settingsAt({ git, inputs }: Run, commit: string | undefined): Promise<Settings> {
  const text = commit && (await git.readAt(commit, inputs.config));
  try {
    return parseSettings(text ?? "", inputs.config, VOCABULARY);
  } catch {
    // Settings that were broken fed no plan, so their repair counts as setting them all.
    return parseSettings("", inputs.config, VOCABULARY);
  }
}
