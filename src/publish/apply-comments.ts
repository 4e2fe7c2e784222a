import { randomUUID } from "node:crypto";
import type { GitHub } from "../github/client.ts";
import { COMMENT_LIMIT, postComment } from "../github/comments.ts";
import { messageOf } from "../model/errors.ts";
import type { Commit } from "../model/history.ts";
import type { Report, StackResult } from "../model/result.ts";
import { renderReport } from "../report/render.ts";
import { applyCommentHeader } from "../review/marker.ts";
import type { Publisher } from "./publish.ts";

/** Tells each pull request how its stacks fared, in a new comment, so that people are notified. */
export async function postApplyComments(
  { github, masker, output }: Publisher & { github: GitHub },
  report: Report,
  commitsOf: (result: StackResult) => Commit[],
): Promise<void> {
  const resultsOfPull = new Map<number, Set<StackResult>>();
  for (const result of report.results) {
    for (const { number } of commitsOf(result).flatMap((commit) => commit.pulls)) {
      resultsOfPull.set(number, (resultsOfPull.get(number) ?? new Set()).add(result));
    }
  }
  for (const [number, results] of resultsOfPull) {
    const header = applyCommentHeader(randomUUID());
    const limit = { characters: COMMENT_LIMIT - header.length };
    const body =
      header +
      renderReport({ ...report, results: [...results] }, { masker, limit, whole: "summary" });
    // The exit code tells of the apply, not of GitHub.
    await postComment(github, number, body).catch((error: unknown) => {
      output.annotate({
        severity: "warning",
        message: `${messageOf(error)} The result is in the job summary.`,
      });
    });
  }
}
