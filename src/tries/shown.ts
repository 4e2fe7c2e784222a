import type { CommandRequest } from "../ledger/requests.ts";
import type { OwnComment } from "../model/history.ts";
import type { Verdict } from "../model/verdict.ts";
import type { SavedPlan } from "../pipeline/planned-stack.ts";
import type { RecordOptions } from "../review/effects.ts";
import { uncovered } from "../review/judge.ts";
import { planComments, recordIn } from "../review/marker.ts";
import { splitPlanId } from "../review/plan-id.ts";
import type { StackRecord } from "../review/record.ts";
import { notAsShown } from "./verdicts.ts";

// A try applies what the plan comment showed before the command.

export interface ShownStack extends StackRecord {
  writtenAt: string;
}

/** What tfpr's plan comments show of this commit, the newest first. */
export function shownAt(head: string, comments: OwnComment[]): ShownStack[] {
  return planComments(comments)
    .filter(({ editedByOther }) => !editedByOther)
    .toSorted((one, other) => other.writtenAt.localeCompare(one.writtenAt))
    .flatMap((comment) => {
      const record = recordIn(comment);
      const stacks = record?.head === head ? record.stacks : [];
      return stacks.map((stack) => ({ ...stack, writtenAt: comment.writtenAt }));
    });
}

/** Another job of the run may have rewritten the comment, so the request keeps each plan's digest. */
export function unlessShown(
  request: CommandRequest,
  comments: OwnComment[],
  { plan, planId }: Pick<SavedPlan, "plan" | "planId">,
  options: RecordOptions,
): Verdict | undefined {
  const { stackId: id, digest } = splitPlanId(planId);
  const asked = request.stacks?.find((stack) => stack.id === id)?.digest;
  const shown = shownAt(request.head, comments).find(
    (stack) => stack.id === id && stack.passed && stack.digest === asked,
  );
  const records = [shown ?? { id, passed: true, digest: asked }];
  const differences = [...uncovered(plan, digest, records, options)];
  if (differences.length === 0) return undefined;
  return notAsShown(shown?.changes ? differences : []);
}
