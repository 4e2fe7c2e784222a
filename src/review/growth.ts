import type { OwnComment } from "../model/history.ts";
import type { Plan } from "../model/plan.ts";
import { codeList, type Note, prose } from "../model/prose.ts";
import type { RecordOptions } from "./effects.ts";
import { uncovered } from "./judge.ts";
import { recordIn } from "./marker.ts";
import type { PlanRecord, StackRecord } from "./record.ts";

// A plan has grown when the one before it, of the same change, would not cover it at a merge.

/** What a job's plan comment said until now. */
export interface EarlierComment {
  /** Unset when it is damaged, or somebody else has edited it. */
  record?: PlanRecord;
  writtenAt: string;
}

/** A stack's new record, and what it was made from. */
export interface RecordedPlan {
  record: StackRecord;
  plan?: Plan;
  options: RecordOptions;
}

/** The records of the merges that came between two plans. */
export interface MergesBetween {
  applied: StackRecord[];
  /** Their changes are in the new plan. */
  unapplied: StackRecord[];
}

export function earlierComment(comments: OwnComment[]): EarlierComment | undefined {
  const newest = comments.toSorted((one, other) => one.writtenAt.localeCompare(other.writtenAt));
  const comment = newest.at(-1);
  if (!comment) return undefined;
  const record = comment.editedByOther ? undefined : recordIn(comment);
  return { record, writtenAt: comment.writtenAt };
}

export function hasGrown(
  earlier: StackRecord | undefined,
  { record, plan, options }: RecordedPlan,
  { applied, unapplied }: MergesBetween = { applied: [], unapplied: [] },
): boolean {
  const { digest } = record;
  if (!digest || !plan?.hasChanges) return false;
  if (!earlier) return true;
  const history = { appliedSince: applied, stateIsLedgers: true };
  const [first] = uncovered(plan, digest, [earlier, ...unapplied], options, history);
  return first !== undefined;
}

export function grownNote(stackIds: string[]): Note {
  return {
    level: "warning",
    isLeading: true,
    text: prose`**The plan of ${codeList(stackIds)} has grown since this pull request was approved.** Read it, and approve the pull request again before the merge. If it is merged with no newer approval, tfpr refuses the apply, and gives a plan id to approve.`,
  };
}
