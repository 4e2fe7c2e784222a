import type { FlowResult } from "../apply/flow.ts";
import { heldBehind, stillWaiting } from "../apply/promotion.ts";
import { commandMatcher } from "../config/patterns.ts";
import { recordShownPlans } from "../ledger/shown-plans.ts";
import { messageOf } from "../model/errors.ts";
import { idList, type Note, prose } from "../model/prose.ts";
import { answer } from "../publish/answers.ts";
import type { ApplySelection } from "./apply-selection.ts";
import type { GitHubRun } from "./run.ts";

/**
 * Remembers the ids that a person's run offers, so that each approves its plan with the same commit
 * and mode. Returns what the answer says of the changes that still wait.
 */
export async function afterApproval(
  run: Pick<GitHubRun, "github" | "ledger" | "output" | "request" | "repository" | "masker">,
  { authority, branch, stacks }: ApplySelection,
  taken: FlowResult[],
): Promise<Note[]> {
  const { github, ledger, output, request, repository } = run;
  const { kind, commit, mode, repair, person: by = "" } = authority;
  const warn = (error: unknown): void =>
    output.annotate({ severity: "warning", message: messageOf(error) });
  const results = taken.map(({ result }) => result);
  const isAsOf = kind === "promotion" || branch.timeline.later.length > 0;
  if (!repair && (isAsOf || (mode !== "normal" && request.comment))) {
    const offered = results.filter(({ verdict }) => verdict?.planId);
    const shown = mode === "normal" ? { commit } : { mode };
    await recordShownPlans(ledger, offered, { by, at: github.now(), ...shown }).catch(warn);
  }

  const { task, comment } = request;
  if (task.name !== "promotion" || !comment)
    return [...stillWaiting(branch, stacks, []), ...heldBehind(branch, results)];
  const isNamed = commandMatcher(task.patterns);
  const notes = stillWaiting(
    branch,
    stacks,
    repository.allStacks.filter((one) => !isNamed(one)),
  );
  if (taken.length > 0) return notes;
  const why =
    stacks.length > 0
      ? prose`nothing up to this merge waits in ${idList(stacks)}. A stack that has a later merge is never rolled back.`
      : prose`as of this merge, its branch had no such stack. Approve on the pull request that added or renamed it, or on a later one.`;
  const more = notes.flatMap(({ text }) => prose`\n\n${text}`);
  await answer(run, comment, prose`Nothing was applied: ${why}${more}`);
  return notes;
}
