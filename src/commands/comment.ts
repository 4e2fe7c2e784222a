import { canWrite } from "../github/people.ts";
import { reactTo } from "../github/threads.ts";
import { unique } from "../model/collections.ts";
import { messageOf, UserError } from "../model/errors.ts";
import type { CommandComment } from "../model/event.ts";
import { codeList, type Prose, plainText, prose } from "../model/prose.ts";
import type { Task } from "../model/request.ts";
import { answer, helpWith } from "../publish/answers.ts";
import { driftIssueOf } from "../review/marker.ts";
import { splitPlanId } from "../review/plan-id.ts";
import { requireOwnCommit, stacksNamed } from "./named-stacks.ts";
import { branchOf, type GitHubHost, type GitHubRun, openRun } from "./run.ts";

/** Reacts to a command, and answers it if that takes no run. Returns whether there is work left. */
export async function admitCommand(host: GitHubHost, comment: CommandComment): Promise<boolean> {
  const { github, output, request } = host;
  if (!(await canWrite(github, comment.author))) {
    output.info(`Nothing to do: ${comment.author} has no write access.`);
    return false;
  }
  await reactTo(github, comment).catch((error: unknown) =>
    output.annotate({ severity: "warning", message: messageOf(error) }),
  );
  const text = answerAtOnce(request.task, comment);
  if (text) await answer(host, comment, text);
  return !text;
}

function answerAtOnce(task: Task, { thread }: CommandComment): Prose | undefined {
  if (task.name === "help") return helpWith(task.mistake);
  if (task.name !== "approval" || thread.kind === "merged pull request") return undefined;
  if (thread.kind === "open pull request")
    return prose`Nothing was applied: tfpr applies only merged code. The merge applies what the plan comment shows, with no command.`;
  if (thread.kind === "issue" && driftIssueOf(thread.body)) return undefined;
  return prose`Nothing was applied: \`/tfpr approve\` works on a merged pull request or a drift issue.`;
}

/**
 * A comment starts its run on the default branch, perhaps long ago. This moves the checkout to the
 * tip of the named stacks' branch, and back afterwards.
 */
export async function onStacksBranch(
  first: GitHubRun,
  use: (run: GitHubRun) => Promise<number>,
): Promise<number> {
  const { git, head, workflow, request } = first;
  requireOwnCommit(first);
  const branches = unique(
    stacksNamed(first, idsIn(request.task)).map((stack) => branchOf(first, stack) ?? ""),
  );
  const [branch] = branches;
  if (branch === undefined) return use(first);
  if (branches.length > 1)
    throw new UserError(
      plainText(
        prose`These stacks are applied from several branches: ${codeList(branches)}. Write a comment for each branch.`,
      ),
    );

  const sha = await git.fetchBranch(branch, 1);
  const moved = { ...first, workflow: { ...workflow, sha, branch } };
  if (sha === head) return use(moved);
  const before = (await git.run(["branch", "--show-current"])) || head;
  try {
    await git.checkOut(["--detach", sha]);
    return await use({
      ...moved,
      ...(await openRun(moved)),
      workflow: moved.workflow,
      github: moved.github,
    });
  } finally {
    // The command's result stands, and later steps rarely need the checkout.
    await git.checkOut([before, "--"]).catch(() => {});
  }
}

function idsIn(task: Task): string[] {
  if (task.name === "approval") return task.planIds.map((planId) => splitPlanId(planId).stackId);
  return task.name === "unlock" && task.stackId ? [task.stackId] : [];
}
