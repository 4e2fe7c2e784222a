import type { GitHub } from "../github/client.ts";
import { commentOnIssue, type Issue, updateIssue } from "../github/issues.ts";

/** What a run says on a drift issue, with the link to that run. */
export function issueTeller(
  github: GitHub,
  runUrl: string | undefined,
): Record<"tell" | "close", (issue: Issue, text: string) => Promise<void>> {
  const tell = (issue: Issue, text: string): Promise<void> =>
    commentOnIssue(github, issue.number, `${text} [CI link](${runUrl})`);
  const close = async (issue: Issue, why: string): Promise<void> => {
    if (!issue.isOpen) return;
    await updateIssue(github, issue.number, { state: "closed" });
    await tell(issue, why);
  };
  return { tell, close };
}
