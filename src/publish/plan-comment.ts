import { isExact } from "../config/patterns.ts";
import { type GitHub, GitHubError } from "../github/client.ts";
import {
  COMMENT_LIMIT,
  editComment,
  type PullRequest,
  postComment,
  readPull,
} from "../github/comments.ts";
import { syncLabels } from "../github/labels.ts";
import type { Masker } from "../masking/masker.ts";
import type { PullRequestEvent } from "../model/event.ts";
import { prose } from "../model/prose.ts";
import type { Report, StackResult } from "../model/result.ts";
import type { Inputs, Settings } from "../model/settings.ts";
import { labelsFor } from "../report/labels.ts";
import { renderReport } from "../report/render.ts";
import { planCommentHeader, planComments } from "../review/marker.ts";
import { splitPlanId } from "../review/plan-id.ts";
import type { PlanRecord, StackRecord } from "../review/record.ts";
import { reviewedChanges } from "../review/reviewed.ts";
import type { Repository } from "../stacks/repository.ts";
import type { Publisher } from "./publish.ts";

interface CommentContext extends Publisher {
  github: GitHub;
  inputs: Pick<Inputs, "stacks">;
}

interface Checkout {
  repository: Repository;
  settings: Pick<Settings, "labels">;
}

/** No larger plan fits a record, so writing it out would be wasted. */
const MOST_RECORDED_CHANGES = 5000;

/** Writes the comment with its record, and the labels. `checkout` is unset when the repository could not be read. */
export async function postPlanComment(
  context: CommentContext,
  event: PullRequestEvent,
  report: Report,
  { head, base }: Omit<PlanRecord, "stacks">,
  checkout?: Checkout,
): Promise<number> {
  const { github, output, masker } = context;
  const stacks = checkout
    ? report.results.map(recorder(checkout.repository, masker))
    : failedRecords(context);
  const header = planCommentHeader(report.key, { head, base, stacks });
  const body = (pull: PullRequest): string => {
    const behind = prose`GitHub gave this run an older commit than the pull request's last, so the merge will be refused. Push again, or close and reopen it.`;
    const shown =
      pull.headSha === head
        ? report
        : { ...report, notes: [{ level: "warning" as const, text: behind }, ...report.notes] };
    return (
      header +
      renderReport(shown, {
        masker,
        limit: { characters: COMMENT_LIMIT - header.length },
        whole: "summary",
      })
    );
  };

  let pull: PullRequest;
  try {
    // Read as late as possible: the pull request may have moved on while the plan ran.
    pull = await readPull(github, event.number);
    if (!pull.isOpen || ![head, event.headSha].includes(pull.headSha)) {
      output.info(
        `The comment is left alone: the pull request ${pull.isOpen ? "has a newer commit" : "is closed"}.`,
      );
      return 0;
    }
    const existing = planComments(pull.comments, report.key);
    // Two runs that raced may have left two. Both must stay true.
    for (const comment of existing) await editComment(github, comment.id, body(pull));
    if (existing.length === 0 && hasSomethingToSay(report))
      await postComment(github, pull.number, body(pull));
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    const cause =
      event.fork && error.forbidden
        ? "A pull request from a fork has a read-only token, so tfpr cannot comment."
        : error.message;
    output.annotate({
      // After a fault that ended the run, this is most likely the same one again.
      severity: error.forbidden || !checkout ? "warning" : "error",
      message: `${cause} The report is in the job summary.`,
    });
    return error.forbidden ? 0 : 1;
  }

  if (checkout?.settings.labels ?? true) {
    await syncLabels(github, pull, labelsFor(report)).catch((error: Error) =>
      output.annotate({ severity: "warning", message: error.message }),
    );
  }
  return 0;
}

function hasSomethingToSay({ results, modules, notes, error }: Report): boolean {
  return results.length + modules.length + notes.length > 0 || error !== undefined;
}

function recorder(repository: Repository, masker: Masker): (result: StackResult) => StackRecord {
  const volatileOf = new Map(repository.stacks.map((stack) => [stack.id, stack.settings.volatile]));
  return ({ stack: { id }, status, state, plan, planId }) => {
    // A dormant stack's plan is not shown, so nothing of it is reviewed.
    if (state === "dormant") return { id, passed: status !== "failed", changes: [] };
    if (status === "failed" || !plan || !planId) return { id, passed: false };
    const recordOptions = { masker, volatile: volatileOf.get(id) ?? [] };
    const changes =
      plan.changes.length <= MOST_RECORDED_CHANGES
        ? reviewedChanges(plan, "normal", recordOptions)
        : undefined;
    return { id, passed: true, digest: splitPlanId(planId).digest, changes };
  };
}

/** A matrix job's stack is named even so, for `list` to run the job again and mend its comment. */
function failedRecords({ inputs }: CommentContext): StackRecord[] {
  return inputs.stacks.filter(isExact).map((pattern) => ({ id: pattern.slice(1), passed: false }));
}
