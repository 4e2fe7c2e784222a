import * as z from "zod";
import { UserError } from "../model/errors.ts";
import type { GitHub } from "./client.ts";
import { expectShape, expectStored } from "./errors.ts";
import { ensureLabel } from "./labels.ts";
import { PAGE_INFO, page, pageOf } from "./pages.ts";

const READ = { to: "read the drift issues", needs: "issues: write" };
const WRITE = { to: "write a drift issue", needs: "issues: write" };

/** Issues are found by a label, since GitHub's filter by author can miss a bot's own. */
const LABEL = { name: "tfpr-drift", color: "fbca04" };
const LABELLED = `labels: ["${LABEL.name}"]`;
const NEWEST_FIRST = "orderBy: { field: UPDATED_AT, direction: DESC }";
const MOST_PAGES = 50;

export interface Issue {
  number: number;
  isOpen: boolean;
  body: string;
}

const issueNode = z.object({
  number: z.number(),
  state: z.enum(["OPEN", "CLOSED"]),
  body: z.string(),
  viewerDidAuthor: z.boolean(),
});
const issuePage = z.object({
  hasIssuesEnabled: z.boolean(),
  label: z.object({ name: z.string() }).nullable(),
  issues: pageOf(issueNode),
});

/**
 * The open and closed drift issues that tfpr's identity wrote, oldest first. Those that lack the
 * label get it. Until the label exists, they are looked for among the last 5,000 issues, and from
 * then on among the last 100.
 */
export async function driftIssues(
  github: GitHub,
  isDriftIssue: (body: string) => boolean,
): Promise<Issue[]> {
  const labelled = await ownIssues(github, LABELLED, MOST_PAGES);
  const recent = await ownIssues(github, NEWEST_FIRST, labelled.hasLabel ? 1 : MOST_PAGES);
  const known = new Set(labelled.issues.map(({ number }) => number));
  const unlabelled = recent.issues.filter(
    ({ number, body }) => !known.has(number) && isDriftIssue(body),
  );
  if (!labelled.hasLabel && (unlabelled.length > 0 || recent.pages > 1))
    await ensureLabel(github, LABEL);
  for (const { number } of unlabelled) {
    await github.call(WRITE, (octokit) =>
      octokit.rest.issues.addLabels({ ...github.repo, issue_number: number, labels: [LABEL.name] }),
    );
  }
  return [...labelled.issues.filter(({ body }) => isDriftIssue(body)), ...unlabelled].sort(
    (one, other) => one.number - other.number,
  );
}

async function ownIssues(
  github: GitHub,
  filter: string,
  mostPages: number,
): Promise<{ issues: Issue[]; hasLabel: boolean; pages: number }> {
  const issues: Issue[] = [];
  let after: string | undefined;
  for (let pages = 1; ; pages++) {
    const fields = `hasIssuesEnabled label(name: "${LABEL.name}") { name }
      issues(${page(100, after)}, ${filter}) {
        ${PAGE_INFO} nodes { number state body viewerDidAuthor }
      }`;
    const reply = await github.query(READ, fields, issuePage);
    if (!reply.hasIssuesEnabled)
      throw new UserError(
        "Issues are turned off in this repository, so drift is only in the job summary. Turn them on, or set `drift: false`.",
      );
    for (const { number, state, body, viewerDidAuthor } of reply.issues.nodes) {
      if (viewerDidAuthor) issues.push({ number, body, isOpen: state === "OPEN" });
    }
    after = reply.issues.next;
    if (!after || pages === mostPages) return { issues, hasLabel: reply.label !== null, pages };
  }
}

export async function openIssue(github: GitHub, title: string, body: string): Promise<void> {
  await github.createOnce<unknown>(
    WRITE,
    (octokit, parameters) =>
      octokit.rest.issues
        .create({ ...parameters, title, body, labels: [LABEL.name] })
        .then(expectStored),
    async () => {
      const { issues } = await ownIssues(github, NEWEST_FIRST, 1);
      return issues.find((issue) => issue.body.trim() === body.trim());
    },
  );
}

export async function updateIssue(
  github: GitHub,
  number: number,
  change: { body?: string; state: "open" | "closed" },
): Promise<void> {
  await github.call(WRITE, (octokit) =>
    octokit.rest.issues
      .update({ ...github.repo, issue_number: number, ...change })
      .then(expectStored),
  );
}

export function issueComments(github: GitHub, number: number): Promise<Array<{ body: string }>> {
  return github.call(READ, async (octokit) => {
    const issue = { ...github.repo, issue_number: number, per_page: 100 };
    const all = await octokit.paginate(octokit.rest.issues.listComments, issue);
    return expectShape(z.array(z.object({ body: z.string() })), all);
  });
}

export async function commentOnIssue(github: GitHub, number: number, body: string): Promise<void> {
  const issue = { ...github.repo, issue_number: number };
  const find = async (): Promise<unknown> =>
    (await issueComments(github, number)).find((comment) => comment.body === body);
  await github.createOnce<unknown>(
    WRITE,
    (octokit, parameters) =>
      octokit.rest.issues.createComment({ ...parameters, ...issue, body }).then(expectStored),
    find,
  );
}
