import { UserError } from "../model/errors.ts";
import { type GitHub, GitHubError } from "./client.ts";

const PURPOSE = { to: "open a pull request for the READMEs", needs: "pull-requests: write" };

export interface Proposal {
  /** A branch of this repository. */
  head: string;
  base: string;
  title: string;
  body: string;
}

/** The number of the open pull request for these branches, which is opened if there is none. */
export async function ensurePull(github: GitHub, proposal: Proposal): Promise<number> {
  const filter = {
    ...github.repo,
    state: "open",
    head: `${github.repo.owner}:${proposal.head}`,
    base: proposal.base,
  } as const;
  const find = async (): Promise<number | undefined> =>
    (await github.call(PURPOSE, (octokit) => octokit.rest.pulls.list(filter))).data[0]?.number;
  const open = (): Promise<number> =>
    github.createOnce(
      PURPOSE,
      async (octokit, parameters) =>
        (await octokit.rest.pulls.create({ ...parameters, ...proposal })).data.number,
      find,
    );
  try {
    return (await find()) ?? (await open());
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    if (error.reason.includes("not permitted to create")) {
      throw new UserError(
        `tfpr pushed the READMEs to \`${proposal.head}\`, but may not open a pull request. In the repository's Settings > Actions, allow GitHub Actions to create pull requests, or set \`docs: check\`.`,
      );
    }
    // Another job may have got there first.
    return (error.status === 422 && (await find())) || Promise.reject(error);
  }
}
