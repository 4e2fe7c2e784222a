import * as z from "zod";
import { type GitHub, GitHubError } from "./client.ts";
import type { PullRequest } from "./comments.ts";

const LABEL = { to: "label the pull request", needs: "pull-requests: write" };
const CREATE = { to: "create a label", needs: "issues: write" };

export interface Labels {
  wanted?: { name: string; color: string };
  /** Every label that this job may have set before. */
  managed: string[];
}

export async function syncLabels(
  github: GitHub,
  pull: PullRequest,
  { wanted, managed }: Labels,
): Promise<void> {
  const issue = { ...github.repo, issue_number: pull.number };
  // GitHub does not tell label names apart by letter case.
  const isSet = (name: string): boolean =>
    pull.labels.some((label) => label.toLowerCase() === name.toLowerCase());
  for (const name of managed.filter((label) => label !== wanted?.name && isSet(label))) {
    await github
      .call(LABEL, (octokit) => octokit.rest.issues.removeLabel({ ...issue, name }))
      .catch(unless(404));
  }
  if (!wanted || isSet(wanted.name)) return;
  const known = await github.query(
    LABEL,
    `label(name: ${JSON.stringify(wanted.name)}) { name }`,
    z.object({ label: z.object({ name: z.string() }).nullable() }),
  );
  if (!known.label) {
    await github
      .call(CREATE, (octokit) => octokit.rest.issues.createLabel({ ...github.repo, ...wanted }))
      .catch(unless(422));
  }
  await github.call(LABEL, (octokit) =>
    octokit.rest.issues.addLabels({ ...issue, labels: [wanted.name] }),
  );
}

/** Another job got there first. */
function unless(status: number): (error: unknown) => void {
  return (error) => {
    if (!(error instanceof GitHubError && error.status === status)) throw error;
  };
}
