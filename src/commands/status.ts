import { Ledger } from "../apply/ledger/ledger.ts";
import { type Known, statusesOf } from "../apply/status.ts";
import { GitRefStore } from "../git/ref-store.ts";
import { UserError } from "../model/errors.ts";
import { plainText } from "../model/prose.ts";
import type { Stack } from "../model/stack.ts";
import { renderStatus, statusText } from "../report/status.ts";
import { ledgerOf, readerOf } from "./branch.ts";
import { branchOf, type GitHubRun, isOnGitHub, type Run } from "./run.ts";
import { allowedStacks } from "./select.ts";

/** Lists every stack from the ledger. It starts no program but git, and writes nothing. */
export async function status(run: Run): Promise<number> {
  const { output, masker, inputs, repository } = run;
  const stacks = allowedStacks(run);
  const ledger = isOnGitHub(run) ? ledgerOf(run) : await ledgerOfOrigin(run);
  await ledger.load();
  const onBranch = isOnGitHub(run)
    ? await progressOnBranch(run, ledger, stacks)
    : new Map<string, Known>();

  const present = new Set(repository.allStacks.map(({ id }) => id));
  const isWholeRepository = inputs.stacks.length === 0 && inputs.workingDirectory === ".";
  const gone = isWholeRepository ? ledger.stackIds().filter((id) => !present.has(id)) : [];
  const statuses = statusesOf(
    [...stacks.map(({ id }) => id), ...gone].map(
      (id) => onBranch.get(id) ?? { id, isGone: !present.has(id), ...ledger.read(id) },
    ),
  );

  if (run.workflow) {
    output.info(statusText(statuses));
    output.summarize((bytes) => renderStatus(statuses, masker, { limit: { bytes }, whole: "log" }));
  } else {
    output.summarize(() => masker.mask(statusText(statuses)));
  }
  output.setOutput(
    "status",
    JSON.stringify(statuses.map((one) => ({ ...one, detail: plainText(one.detail) }))),
  );
  return 0;
}

/** In a job, statuses and dropped runs count too. */
async function progressOnBranch(
  run: GitHubRun,
  ledger: Ledger,
  stacks: Stack[],
): Promise<Map<string, Known>> {
  const { branch } = run.workflow;
  const ids = stacks.filter((stack) => branchOf(run, stack) === branch).map(({ id }) => id);
  if (branch === undefined || ids.length === 0) return new Map();
  const reader = readerOf(run, ledger, branch, run.head);
  await reader.read(ids);
  return new Map(
    ids.map((id) => {
      const { entry, damage, unreported, hasLeftBranch } = reader.of(id);
      return [
        id,
        { id, entry, damage, isGone: false, isDue: unreported.length > 0 || hasLeftBranch },
      ];
    }),
  );
}

async function ledgerOfOrigin({ git, tempDirectory }: Run): Promise<Ledger> {
  const { exitCode, stdout } = await git.attempt(["remote", "get-url", "origin"]);
  if (exitCode !== 0)
    throw new UserError(
      "The ledger is read from the remote `origin`, which this clone lacks. Add it with `git remote add`.",
    );
  return new Ledger(new GitRefStore(git, stdout.trim(), tempDirectory));
}
