import { randomUUID } from "node:crypto";
import type { GitHub } from "../github/client.ts";
import { COMMENT_LIMIT, postComment } from "../github/comments.ts";
import { commentOnIssue } from "../github/issues.ts";
import type { Masker } from "../masking/masker.ts";
import type { Prose } from "../model/prose.ts";
import type { Report } from "../model/result.ts";
import { renderReport } from "../report/render.ts";
import { renderSettled } from "../report/settled.ts";
import { applyCommentHeader } from "../review/marker.ts";

export interface ApplyCommenter {
  github: GitHub;
  masker: Masker;
}

export interface ApplyComment {
  report: Report;
  /** How later merges settled the stacks that are not in the report. */
  settled: Prose[];
  /** What earlier runs did, and did not get to say. */
  earlier: Prose[];
}

/** A new comment each time, so that people are notified. */
export function postApplyComment(
  { github, masker }: ApplyCommenter,
  { number, isIssue }: { number: number; isIssue: boolean },
  { report, settled, earlier }: ApplyComment,
): Promise<void> {
  const header = applyCommentHeader(randomUUID());
  const post = isIssue ? commentOnIssue : postComment;
  const options = { masker, limit: { characters: COMMENT_LIMIT - header.length } };
  const sentences = [...settled, ...earlier];
  if (report.results.length === 0) {
    const title = settled.length > 0 ? "Settled by a Later Merge" : "Result of an Earlier Run";
    return post(github, number, header + renderSettled(report, title, sentences, options));
  }
  const notes = [...sentences.map((text) => ({ level: "info" as const, text })), ...report.notes];
  return post(github, number, header + renderReport({ ...report, notes }, options));
}
