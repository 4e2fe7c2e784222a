import { dueAsReader, type Entry, type Result, type Step, withOutcome } from "./entry.ts";

/**
 * What a run told people of a stack, in a status or a comment. It may never have reached the
 * ledger.
 */
export interface Notice {
  source: "status" | "comment";
  result: Result | "applying";
  commit: string;
  at: string;
  run?: string;
  code?: string;
  /** The apply left no resources in the state. */
  isEmpty?: boolean;
  hookFailed?: boolean;
  actionsLeft?: string[];
}

/** A commit's distance from the run's: greater is older. Unset when it is not known. */
type PositionOf = (commit: string) => number | undefined;

/** The entry with each notice that is newer than it. With none, it is the same object. */
export function withNotices(stored: Entry, notices: Notice[], positionOf: PositionOf): Entry {
  const oldestFirst = (one: Step, other: Step): number => {
    const [from, to] = [positionOf(one.commit), positionOf(other.commit)];
    const byAncestry = from === undefined || to === undefined ? 0 : to - from;
    return byAncestry || Date.parse(one.at) - Date.parse(other.at) || 0;
  };
  const latest = stored.applying ?? stored.outcome;
  const latestResult = stored.applying ? "applying" : stored.outcome?.result;
  const isNews = (notice: Notice): boolean => {
    if (!latest) return true;
    if (notice.commit === latest.commit && notice.result === latestResult) return false;
    return oldestFirst(notice, latest) > 0;
  };
  return notices.filter(isNews).sort(oldestFirst).reduce(withNotice, stored);
}

function withNotice(entry: Entry, notice: Notice): Entry {
  const { source, result, commit, at, run, code, isEmpty, actionsLeft } = notice;
  if (result === "applying") return { ...entry, applying: { commit, at, run } };
  const state = isEmpty ? { hasResources: false } : undefined;
  const outcome = { commit, at, run, result, code, copiedFrom: source };
  // A plan from before the upstream's apply says nothing of the new outputs.
  const isBeforeMark = Date.parse(at) <= Date.parse(entry.dueSince ?? "");
  return {
    ...withOutcome(entry, outcome, { state, actionsLeft }),
    ...(isBeforeMark && dueAsReader(entry)),
    ...(notice.hookFailed && { hookFailed: true }),
  };
}
