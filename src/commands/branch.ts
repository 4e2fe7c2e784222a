import { GitBranch } from "../apply/git-branch.ts";
import { History } from "../apply/history.ts";
import { checkpointRef } from "../apply/ledger/checkpoint.ts";
import { Ledger } from "../apply/ledger/ledger.ts";
import { ProgressReader } from "../apply/progress-reader.ts";
import { GitRefStore } from "../git/ref-store.ts";
import type { IsDestroyed } from "../stacks/impact/warnings.ts";
import { changeOf } from "./changes.ts";
import type { GitHubRun } from "./run.ts";

export function ledgerOf({ git, workflow, tempDirectory }: GitHubRun): Ledger {
  const url = `${workflow.serverUrl}/${workflow.owner}/${workflow.repo}`;
  return new Ledger(new GitRefStore(git, url, tempDirectory));
}

/** Looks back from `commit`. Nothing is read before a stack is asked about. */
export function readerOf(
  run: GitHubRun,
  ledger: Ledger,
  branch: string,
  commit: string,
): ProgressReader {
  const { git, github, repository, signal, request, workflow, inputs } = run;
  const { task, change } = request;
  const source = new GitBranch({
    git,
    github,
    repository,
    signal,
    branch,
    commit,
    push: task.name === "merge" && change?.kind === "push" ? change : undefined,
    isForPlan: task.name !== "merge" && task.name !== "approval",
    changeOf: (files, from, to) => changeOf(run, files, from, to),
  });
  const branchRef = {
    branch,
    checkpointRef: checkpointRef(branch, inputs.config),
    isRerun: workflow.isRerun,
  };
  return new ProgressReader(new History(source), ledger, branchRef);
}

/** The branch that changes are merged into first, as opposed to one that they are promoted to. */
export function isMainBranch(
  { settings, defaultBranch }: GitHubRun,
  branch: string | undefined,
): boolean {
  return branch !== undefined && [defaultBranch, settings.defaults.branch].includes(branch);
}

/**
 * Tells whether the ledger knows a root's stacks, or one of them, to be destroyed. In doubt it does
 * not.
 */
export function destroyedIn(load: () => Promise<Ledger>): IsDestroyed {
  let loading: Promise<Ledger> | undefined;
  return async (directory, environment) => {
    loading ??= load();
    const ledger = await loading.catch(() => undefined);
    const entries = ledger?.stackIds().map((id) => ledger.read(id).entry) ?? [];
    const own = entries.filter((entry) => entry && isStackOf(entry.stack, directory, environment));
    return (
      own.length > 0 &&
      own.every((entry) => entry?.applied?.destroyed && !entry.unfinished && !entry.applying)
    );
  };
}

function isStackOf(id: string, directory: string, environment: string | undefined): boolean {
  const isAtTop = directory === "." && !/[/:]/.test(id);
  if (environment !== undefined)
    return id === `${directory}:${environment}` || (isAtTop && id === environment);
  return id === directory || id.startsWith(`${directory}:`) || isAtTop;
}

/** For a run that has not read the ledger. */
export function destroyedStacks(run: GitHubRun): IsDestroyed {
  return destroyedIn(async () => {
    const ledger = ledgerOf(run);
    await ledger.load();
    return ledger;
  });
}
