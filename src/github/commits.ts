import * as z from "zod";
import type { CommitFacts, CommitStatus, MergedPull } from "../model/history.ts";
import type { GitHub } from "./client.ts";
import { expectStored, mayBeTooHeavy, type Purpose } from "./errors.ts";
import { PAGE_INFO, type Page, page, pageOf } from "./pages.ts";

const COMMITS_IN_A_QUERY = 100;
const LAST_COMMITS = 30;
const READ_STATUSES = { to: "read the commits' statuses", needs: "statuses: write" };

const STATUSES = "status { contexts { context state description createdAt targetUrl } }";

const STATES = {
  PENDING: "pending",
  EXPECTED: "pending",
  SUCCESS: "success",
  FAILURE: "failure",
  ERROR: "error",
} as const;

const statusNode = z
  .object({
    context: z.string(),
    state: z.enum(["PENDING", "EXPECTED", "SUCCESS", "FAILURE", "ERROR"]),
    description: z.string().nullable(),
    createdAt: z.string(),
    targetUrl: z.string().nullable(),
  })
  .transform(
    ({ context, state, description, createdAt, targetUrl }): CommitStatus => ({
      context,
      state: STATES[state],
      description: description ?? "",
      createdAt,
      targetUrl: targetUrl ?? undefined,
    }),
  );

/** The shape of `STATUSES`. */
const statusesShape = z
  .object({ contexts: z.array(statusNode) })
  .nullable()
  .transform((status) => status?.contexts ?? []);

const repositoryNode = z.object({ id: z.string() });
const pullNode = z.object({
  number: z.number(),
  mergedAt: z.string().nullable(),
  headRefOid: z.string(),
  repository: repositoryNode,
});
const withPulls = z.object({ repository: repositoryNode, pulls: pageOf(pullNode) });
type WithPulls = z.infer<typeof withPulls>;

function commitField(sha: string, fields: string): string {
  return `object(oid: "${sha}") { ... on Commit { ${fields} } }`;
}

function pullsField(size: number, after?: string): string {
  return `repository { id } pulls: associatedPullRequests(${page(size, after)}) {
    ${PAGE_INFO} nodes { number mergedAt headRefOid repository { id } }
  }`;
}

/** The statuses and merged pull requests of commits, in the order given. */
export async function readCommits(github: GitHub, shas: string[]): Promise<CommitFacts[]> {
  const purpose = {
    to: "read the commits' statuses and pull requests",
    needs: "statuses: write` and `pull-requests: write",
  };
  const commits = await github.queryEach(purpose, {
    items: shas,
    size: COMMITS_IN_A_QUERY,
    field: (sha) => commitField(sha, `${STATUSES} ${pullsField(10)}`),
    shape: withPulls.extend({ status: statusesShape }).nullable(),
  });
  const found = await withMergedPulls(github, purpose, shas, commits);
  return found.map((facts, index) => ({ ...facts, statuses: commits[index]?.status ?? [] }));
}

type CommitPulls = Pick<CommitFacts, "sha" | "pulls">;

/** The merged pull requests of commits, in the order given. It needs no `statuses` permission. */
export async function readCommitPulls(github: GitHub, shas: string[]): Promise<CommitPulls[]> {
  const purpose = { to: "read the commits' pull requests", needs: "pull-requests: write" };
  const commits = await github.queryEach(purpose, {
    items: shas,
    size: COMMITS_IN_A_QUERY,
    field: (sha) => commitField(sha, pullsField(10)),
    shape: withPulls.nullable(),
  });
  return withMergedPulls(github, purpose, shas, commits);
}

/** Reads on from each commit's first page. A commit that GitHub does not have is `null`. */
async function withMergedPulls(
  github: GitHub,
  purpose: Purpose,
  shas: string[],
  firstPages: Array<WithPulls | null>,
): Promise<CommitPulls[]> {
  const commits = shas.map((sha, index) => ({ sha, ...mergedHere(firstPages[index]) }));
  for (let items = commits.filter(hasMore); items.length > 0; items = items.filter(hasMore)) {
    const pages = await github.queryEach(purpose, {
      items,
      size: COMMITS_IN_A_QUERY,
      field: ({ sha, next }) => commitField(sha, pullsField(100, next)),
      shape: withPulls,
    });
    for (const [index, commit] of items.entries()) {
      const { nodes, next } = mergedHere(pages[index]);
      commit.nodes.push(...nodes);
      commit.next = next;
    }
  }
  return commits.map(({ sha, nodes }) => ({ sha, pulls: nodes }));
}

function hasMore({ next }: Page<unknown>): boolean {
  return next !== undefined;
}

/** In a fork, GitHub also lists the parent's pull requests, whose numbers mean nothing here. */
function mergedHere(commit: WithPulls | null | undefined): Page<MergedPull> {
  if (!commit) return { nodes: [], next: undefined };
  const nodes = commit.pulls.nodes.flatMap(({ number, mergedAt, headRefOid, repository }) =>
    mergedAt && repository.id === commit.repository.id
      ? [{ number, mergedAt, headSha: headRefOid }]
      : [],
  );
  return { nodes, next: commit.pulls.next };
}

/** The statuses of each commit, in the order given. */
export async function readStatuses(github: GitHub, shas: string[]): Promise<CommitStatus[][]> {
  const commits = await github.queryEach(READ_STATUSES, {
    items: shas,
    size: COMMITS_IN_A_QUERY,
    field: (sha) => commitField(sha, STATUSES),
    shape: z.object({ status: statusesShape }).nullable(),
  });
  return commits.map((commit) => commit?.status ?? []);
}

/**
 * The statuses of a branch's last few commits, newest first. When the query is too heavy, the commits
 * are listed first, and their statuses read in batches.
 */
export async function readBranchStatuses(github: GitHub, branch: string): Promise<CommitFacts[]> {
  const revision = `expression: ${JSON.stringify(`refs/heads/${branch}`)}`;
  const history = async <Node>(
    fields: string,
    node: z.ZodType<Node>,
    request = {},
  ): Promise<Node[]> => {
    const { object } = await github.query(
      READ_STATUSES,
      `object(${revision}) { ... on Commit { history(first: ${LAST_COMMITS}) { nodes { ${fields} } } } }`,
      z.object({ object: z.object({ history: z.object({ nodes: z.array(node) }) }).nullable() }),
      request,
    );
    return object?.history.nodes ?? [];
  };
  const commit = z.object({ oid: z.string() });
  try {
    const nodes = await history(`oid ${STATUSES}`, commit.extend({ status: statusesShape }), {
      retries: 0,
    });
    return nodes.map(({ oid, status }) => ({ sha: oid, statuses: status, pulls: [] }));
  } catch (error) {
    if (!mayBeTooHeavy(error)) throw error;
    const shas = (await history("oid", commit)).map(({ oid }) => oid);
    const statuses = await readStatuses(github, shas);
    return shas.map((sha, index) => ({ sha, statuses: statuses[index] ?? [], pulls: [] }));
  }
}

export async function setStatus(
  github: GitHub,
  sha: string,
  { context, state, description }: CommitStatus,
  url: string | undefined,
): Promise<void> {
  const status = { ...github.repo, sha, context, state, description, target_url: url };
  await github.call({ to: "set a commit status", needs: "statuses: write" }, (octokit) =>
    octokit.rest.repos.createCommitStatus(status).then(expectStored),
  );
}
