import { type Entry, owesApply, type ReaderMark } from "./entry.ts";

// A mark stands in the entry of the stack whose outputs change, and is written with the start of
// its apply. So it cannot be lost apart from that apply, and no reader's write can erase it.

export interface MarksOnReader {
  /** Those that its last outcome has not answered. They make it due. */
  unseen: ReaderMark[];
  /** The ids of those that an outcome answers whose plan is made from now on. */
  seenAfterPlan: string[];
}

export function marksOn(
  reader: Entry,
  entries: Entry[],
  isLater: (commit: string) => boolean,
): MarksOnReader {
  const names = [reader.stack, ...(reader.formerIds ?? [])];
  const found: MarksOnReader = { unseen: [], seenAfterPlan: [] };
  for (const upstream of entries) {
    // The new outputs may not be in the state yet. A stack that tfpr skips will get no further.
    const isOpen =
      upstream !== reader && owesApply(upstream) && upstream.outcome?.state !== "skipped";
    // Its apply may have started before any run knew of this reader.
    const isNew = reader.found?.newUpstreams?.includes(upstream.stack);
    for (const mark of upstream.marks ?? []) {
      if (!isNew && !mark.readers.some((id) => names.includes(id))) continue;
      const isSeen = reader.seenMarks?.includes(mark.id) ?? false;
      // A later commit's pull request reviewed that change, so a later run must answer it.
      if (!isSeen && isLater(mark.commit)) continue;
      if (isSeen || !isOpen) found.seenAfterPlan.push(mark.id);
      if (isSeen || reader.isDormant) continue;
      found.unseen.push(upstream.branch === reader.branch ? mark : { ...mark, commits: [] });
    }
  }
  return found;
}
