import { type Prose, prose } from "../model/prose.ts";
import type { BranchCommit } from "./timeline.ts";

const MOST_MERGES_NAMED = 10;

/** As in "#5, #6, commit `1a2b3c4`". */
export function nameMerges(commits: BranchCommit[]): Prose {
  const names = new Map(
    commits.map(({ sha, pulls: [pull] }) =>
      pull
        ? [String(pull.number), prose`#${pull.number}`]
        : [sha, prose`commit ${sha.slice(0, 7)}`],
    ),
  );
  const shown = [...names.values()]
    .slice(0, MOST_MERGES_NAMED)
    .flatMap((name, index) => (index > 0 ? [", ", ...name] : name));
  const more = names.size - MOST_MERGES_NAMED;
  return more > 0 ? prose`${shown} and ${more} more` : shown;
}
