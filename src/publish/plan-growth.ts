import { type GitHub, GitHubError } from "../github/client.ts";
import { readPulls } from "../github/comments.ts";
import { readCommitPulls } from "../github/commits.ts";
import { readAncestors, readParents } from "../github/pulls.ts";
import { unique } from "../model/collections.ts";
import { Evidence } from "../review/evidence.ts";
import { type EarlierComment, grewAt, hasGrown, NOW, type RecordedPlan } from "../review/growth.ts";
import type { PlanRecord, StackRecord } from "../review/record.ts";

type RecordsOf = (stackId: string, shas: string[]) => StackRecord[];

/** The new records, each with when its stack's plan last grew. */
export async function withGrowth(
  github: GitHub,
  { head, base, isApproved }: Pick<PlanRecord, "head" | "base"> & { isApproved: boolean },
  stacks: RecordedPlan[],
  earlier: EarlierComment | undefined,
): Promise<StackRecord[]> {
  if (!earlier) return stacks.map(({ record }) => record);
  const earlierOf = ({ id }: StackRecord): StackRecord | undefined =>
    earlier.record?.stacks.find((stack) => stack.id === id);
  // What cannot be read may have been of this commit.
  const oldHead = earlier.record?.head ?? head;
  const isSameChange =
    oldHead === head || (isApproved && (await isUpdateOf(github, oldHead, head)));
  const suspects = stacks.filter(
    (stack) => isSameChange && hasGrown(earlierOf(stack.record), stack),
  );

  // As at a merge, other reviewed merges may explain the difference.
  const unapplied = suspects.flatMap(({ record }) => [
    ...(earlierOf(record)?.unapplied ?? []),
    ...(record.unapplied ?? []),
  ]);
  const oldBase = suspects.length > 0 ? (earlier.record?.base ?? base) : base;
  const { since, recordsOf } = await mergesBetween(github, oldBase, base, unapplied);
  const grown = suspects.filter((stack) => {
    const { id, unapplied = [] } = stack.record;
    const before = earlierOf(stack.record);
    const merged = unique([...(before?.unapplied ?? []), ...since]);
    return hasGrown(before, stack, {
      applied: recordsOf(
        id,
        merged.filter((sha) => !unapplied.includes(sha)),
      ),
      unapplied: recordsOf(id, unapplied),
    });
  });

  return stacks.map((stack) => {
    const { record } = stack;
    if (grown.includes(stack)) return { ...record, grewAt: NOW };
    const before = earlierOf(record);
    if (!before) return record;
    const carried = { grewAt: grewAt(before, earlier.writtenAt) };
    // After a plan that failed, the next is compared with the last that was shown.
    if (!record.passed && isSameChange) return { ...before, ...record, ...carried };
    return { ...record, ...carried };
  });
}

/** "Update branch" merges the base in, and GitHub keeps the approvals even where it dismisses others. */
async function isUpdateOf(github: GitHub, oldHead: string, head: string): Promise<boolean> {
  const [first, second] = await readParents(github, head);
  return first === oldHead && second !== undefined;
}

/** `since` is oldest first. What GitHub does not tell explains nothing. */
async function mergesBetween(
  github: GitHub,
  oldBase: string,
  base: string,
  unapplied: string[],
): Promise<{ since: string[]; recordsOf: RecordsOf }> {
  try {
    const ancestors = oldBase === base ? [] : await readAncestors(github, base);
    const since = ancestors.slice(0, Math.max(0, ancestors.indexOf(oldBase))).reverse();
    const commits = await readCommitPulls(github, unique([...unapplied, ...since]));
    const numbers = commits.flatMap(({ pulls }) => pulls.map(({ number }) => number));
    const evidence = new Evidence();
    for (const { number, comments, approvedAt } of await readPulls(github, numbers))
      evidence.add(number, comments, approvedAt);
    const recordsOf: RecordsOf = (stackId, shas) => {
      const reviews = shas
        .flatMap((sha) => commits.filter((commit) => commit.sha === sha))
        .map((commit) => evidence.reviewOf(stackId, commit));
      return unique(reviews.flatMap((review) => ("stack" in review ? [review.stack] : [])));
    };
    return { since, recordsOf };
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    return { since: [], recordsOf: () => [] };
  }
}
