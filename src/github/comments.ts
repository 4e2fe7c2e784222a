import type { OwnComment } from "../model/history.ts";
import type { GitHub } from "./client.ts";

/** Counted in characters, which is safe under both of GitHub's limits. */
export const COMMENT_LIMIT = 65_536;

const READ = { to: "read the pull request", needs: "pull-requests: write" };
const WRITE = { to: "write the pull request's comment", needs: "pull-requests: write" };

export interface PullRequest {
  number: number;
  isOpen: boolean;
  headSha: string;
  labels: string[];
  /** Oldest first. */
  comments: OwnComment[];
}

type Actor = { __typename: string; login: string } | null;

interface CommentNode {
  fullDatabaseId: string;
  body: string;
  viewerDidAuthor: boolean;
  createdAt: string;
  lastEditedAt: string | null;
  author: Actor;
  editor: Actor;
}

interface PullNode {
  state: string;
  headRefOid: string;
  labels: { nodes: Array<{ name: string }> };
  comments: { nodes: CommentNode[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
}

function pullField(number: number): string {
  return `p${number}: pullRequest(number: ${number}) {
    state headRefOid labels(first: 100) { nodes { name } }
    comments(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { fullDatabaseId body viewerDidAuthor createdAt lastEditedAt author { __typename login } editor { __typename login } }
    }
  }`;
}

/** One call for all of them, and one more for each further page of comments. */
export async function readPulls(
  github: GitHub,
  numbers: number[],
  after?: string | null,
): Promise<PullRequest[]> {
  if (numbers.length === 0) return [];
  const found = await github.query<Record<string, PullNode>>(
    READ,
    numbers.map(pullField).join("\n"),
    after,
  );
  return Promise.all(
    numbers.map(async (number) => {
      const { state, headRefOid, labels, comments } = found[`p${number}`] as PullNode;
      const rest = comments.pageInfo.hasNextPage
        ? await readPull(github, number, comments.pageInfo.endCursor)
        : undefined;
      const own = comments.nodes.filter((comment) => comment.viewerDidAuthor).map(toOwnComment);
      return {
        number,
        isOpen: rest?.isOpen ?? state === "OPEN",
        headSha: rest?.headSha ?? headRefOid,
        labels: labels.nodes.map((label) => label.name),
        comments: [...own, ...(rest?.comments ?? [])],
      };
    }),
  );
}

export async function readPull(
  github: GitHub,
  number: number,
  after?: string | null,
): Promise<PullRequest> {
  return (await readPulls(github, [number], after))[0] as PullRequest;
}

function toOwnComment({
  fullDatabaseId,
  body,
  createdAt,
  lastEditedAt,
  author,
  editor,
}: CommentNode): OwnComment {
  // A person may hold a bot's name, so the kind of account counts too.
  const editedBySelf = editor?.login === author?.login && editor?.__typename === author?.__typename;
  return {
    id: Number(fullDatabaseId),
    body,
    writtenAt: lastEditedAt ?? createdAt,
    editedByOther: lastEditedAt !== null && !editedBySelf,
  };
}

/** `body` must differ from every earlier comment, or a lost answer would be taken for a success. */
export async function postComment(github: GitHub, number: number, body: string): Promise<void> {
  await github.createOnce<unknown>(
    WRITE,
    (octokit, parameters) =>
      octokit.rest.issues.createComment({ ...parameters, issue_number: number, body }),
    async () =>
      (await readPull(github, number)).comments.find(
        (comment) => comment.body.trim() === body.trim(),
      ),
  );
}

export async function editComment(github: GitHub, id: number, body: string): Promise<void> {
  await github.call(WRITE, (octokit) =>
    octokit.rest.issues.updateComment({ ...github.repo, comment_id: id, body }),
  );
}
