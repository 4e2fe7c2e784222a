import * as z from "zod";
import type { GitHub } from "./client.ts";
import type { PullRequest } from "./comments.ts";
import { expectShape, unlessStatus } from "./errors.ts";

const LABEL = { to: "label the pull request", needs: "pull-requests: write" };
const CREATE = { to: "create a label", needs: "issues: write" };

const labelShape = z.object({ name: z.string() });

interface Label {
  name: string;
  color: string;
}

export interface Labels {
  wanted?: Label;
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
      .catch(unlessStatus(404));
  }
  if (!wanted || isSet(wanted.name)) return;
  const known = await github.query(
    LABEL,
    `label(name: ${JSON.stringify(wanted.name)}) { name }`,
    z.object({ label: labelShape.nullable() }),
  );
  if (!known.label) await ensureLabel(github, wanted);
  await github.call(LABEL, async (octokit) => {
    const { data } = await octokit.rest.issues.addLabels({ ...issue, labels: [wanted.name] });
    expectShape(z.array(labelShape), data);
  });
}

export async function ensureLabel(github: GitHub, label: Label): Promise<void> {
  await github
    .call(CREATE, (octokit) => octokit.rest.issues.createLabel({ ...github.repo, ...label }))
    .catch(unlessStatus(422));
}
