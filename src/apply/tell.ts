import { messageOf } from "../model/errors.ts";
import type { CommandComment } from "../model/event.ts";
import type { Report } from "../model/result.ts";
import { type ApplyCommenter, postApplyComment } from "../publish/apply-comments.ts";
import type { Taken } from "./flow.ts";
import type { History } from "./history.ts";
import { outcomesLine } from "./ledger/comment-notices.ts";
import { audienceOf, newsOf } from "./news.ts";

/**
 * Tells each pull request how its stacks fared. The exit code tells of the apply, so a failure here
 * is a warning.
 */
export async function tellPullRequests(
  commenter: ApplyCommenter,
  history: History,
  report: Report,
  all: Taken[],
  command?: CommandComment,
): Promise<void> {
  const warn = (error: unknown): void =>
    commenter.output.annotate({
      severity: "warning",
      message: `${messageOf(error)} The result is in the job summary.`,
    });
  const { pushed, positionOf } = history.timeline;
  const older = all
    .flatMap((taken) => audienceOf(taken, history.timeline))
    .filter(({ sha }) => (positionOf(sha) as number) >= pushed);
  await history.addComments(older).catch(warn);

  const news = newsOf(all, history);
  // Whoever wrote a command gets the whole answer, in the same thread.
  if (command && all.length > 0) news.set(command.thread.number, { taken: all, settled: [] });
  for (const [number, { taken, settled }] of news) {
    const isIssue = command?.thread.number === number && command.thread.kind === "issue";
    await postApplyComment(
      commenter,
      { number, isIssue },
      {
        report: { ...report, results: taken.map(({ result }) => result) },
        settled: settled.map(({ how }) => how),
        hiddenLine: hiddenLineFor(report.commit ?? "", [
          ...taken,
          ...settled.map((one) => one.taken),
        ]),
      },
    ).catch(warn);
  }
}

export function hiddenLineFor(commit: string, all: Taken[]): string {
  const stacks = all.flatMap(({ stack, ending }) => {
    if (!ending) return [];
    const { result, code, state, actionsLeft } = ending;
    return [
      {
        id: stack.id,
        result,
        code,
        isEmpty: state?.hasResources === false || undefined,
        actionsLeft,
      },
    ];
  });
  return outcomesLine({ commit, stacks });
}
