import * as z from "zod";
import { UserError } from "../model/errors.ts";
import type { GitHub } from "./client.ts";
import { expectShape } from "./errors.ts";
import { page, pageOf } from "./pages.ts";

const READ = { to: "read the drift issues", needs: "issues: write" };
const WRITE = { to: "write a drift issue", needs: "issues: write" };

export interface Issue {
  number: number;
  isOpen: boolean;
  body: string;
}

const issuePage = z.object({
  hasIssuesEnabled: z.boolean(),
  issues: pageOf(
    z.object({
      number: z.number(),
      state: z.string(),
      body: z.string(),
      viewerDidAuthor: z.boolean(),
    }),
  ),
});

/** Open and closed ones that tfpr's identity wrote, oldest first. */
export async function ownIssues(github: GitHub): Promise<Issue[]> {
  const { viewer } = await github.call(READ, async (octokit) =>
    expectShape(
      z.object({ viewer: z.object({ login: z.string() }) }),
      await octokit.graphql("{ viewer { login } }", {
        baseUrl: github.graphqlBase,
      }),
    ),
  );
  const fields = (
    after?: string,
  ): string => `hasIssuesEnabled issues(${page(100, after)}, filterBy: { createdBy: ${JSON.stringify(viewer.login)} }) {
    pageInfo { hasNextPage endCursor } nodes { number state body viewerDidAuthor }
  }`;
  const found: Issue[] = [];
  for (let after: string | undefined, more = true; more; ) {
    const { hasIssuesEnabled, issues } = await github.query(READ, fields(after), issuePage);
    if (!hasIssuesEnabled)
      throw new UserError(
        "Issues are turned off in this repository, so drift is only in the job summary. Turn them on, or set `drift: false`.",
      );
    found.push(
      ...issues.nodes
        .filter((issue) => issue.viewerDidAuthor)
        .map(({ number, state, body }) => ({ number, body, isOpen: state === "OPEN" })),
    );
    [after, more] = [issues.next, issues.next !== undefined];
  }
  return found;
}

export async function openIssue(github: GitHub, title: string, body: string): Promise<void> {
  await github.createOnce<unknown>(
    WRITE,
    (octokit, parameters) => octokit.rest.issues.create({ ...parameters, title, body }),
    async () => (await ownIssues(github)).find((issue) => issue.body.trim() === body.trim()),
  );
}

export async function updateIssue(
  github: GitHub,
  number: number,
  change: { body?: string; state: "open" | "closed" },
): Promise<void> {
  await github.call(WRITE, (octokit) =>
    octokit.rest.issues.update({ ...github.repo, issue_number: number, ...change }),
  );
}

export async function commentOnIssue(github: GitHub, number: number, body: string): Promise<void> {
  const issue = { ...github.repo, issue_number: number };
  await github.createOnce<unknown>(
    WRITE,
    (octokit, parameters) => octokit.rest.issues.createComment({ ...parameters, ...issue, body }),
    async () =>
      (
        await github.call(READ, (octokit) =>
          octokit.paginate(octokit.rest.issues.listComments, { ...issue, per_page: 100 }),
        )
      ).find((comment) => comment.body === body),
  );
}
