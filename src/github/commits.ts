import type { CommitFacts, CommitStatus } from "../model/history.ts";
import type { GitHub } from "./client.ts";

const COMMITS_IN_A_QUERY = 100;
const STATUSES = "oid status { contexts { context state description } }";
const PULLS = "associatedPullRequests(first: 10) { nodes { number mergedAt headRefOid } }";

interface CommitNode {
  oid: string;
  status: {
    contexts: Array<{ context: string; state: string; description: string | null }>;
  } | null;
  associatedPullRequests?: {
    nodes: Array<{ number: number; mergedAt: string | null; headRefOid: string }>;
  } | null;
}

/** The statuses and merged pull requests of commits, in the order given. */
export async function readCommits(github: GitHub, shas: string[]): Promise<CommitFacts[]> {
  if (shas.length === 0) return [];
  const purpose = {
    to: "read the commits' statuses and pull requests",
    needs: "statuses: write` and `pull-requests: write",
  };
  const batch = shas.slice(0, COMMITS_IN_A_QUERY);
  const fields = batch.map(
    (sha) => `c${sha}: object(oid: "${sha}") { ... on Commit { ${STATUSES} ${PULLS} } }`,
  );
  const found = await github.query<Record<string, CommitNode | null>>(purpose, fields.join("\n"));
  const facts = batch.map((sha) => toFacts(found[`c${sha}`] ?? { oid: sha, status: null }));
  return [...facts, ...(await readCommits(github, shas.slice(COMMITS_IN_A_QUERY)))];
}

/** The statuses of a commit and its ancestors, newest first, with no need for their history in the clone. */
export async function readRecentStatuses(github: GitHub, sha: string): Promise<CommitFacts[]> {
  const { object } = await github.query<{ object: { history: { nodes: CommitNode[] } } | null }>(
    { to: "read the commits' statuses", needs: "statuses: read" },
    `object(oid: "${sha}") { ... on Commit { history(first: ${COMMITS_IN_A_QUERY}) { nodes { ${STATUSES} } } } }`,
  );
  return object?.history.nodes.map(toFacts) ?? [];
}

function toFacts({ oid, status, associatedPullRequests }: CommitNode): CommitFacts {
  return {
    sha: oid,
    statuses: (status?.contexts ?? []).map(({ context, state, description }) => ({
      context,
      state: state.toLowerCase() as CommitStatus["state"],
      description: description ?? "",
    })),
    pulls: (associatedPullRequests?.nodes ?? []).flatMap(({ number, mergedAt, headRefOid }) =>
      mergedAt ? [{ number, mergedAt, headSha: headRefOid }] : [],
    ),
  };
}

export async function setStatus(
  github: GitHub,
  sha: string,
  status: CommitStatus,
  url: string,
): Promise<void> {
  await github.call(
    { to: "keep the apply's progress as a commit status", needs: "statuses: write" },
    (octokit) =>
      octokit.rest.repos.createCommitStatus({ ...github.repo, sha, ...status, target_url: url }),
  );
}
