import * as z from "zod";
import { isTeam, type Membership, type Memberships } from "../model/approvers.ts";
import { cached } from "../model/collections.ts";
import { type Prose, prose } from "../model/prose.ts";
import type { GitHub } from "./client.ts";
import { expectShape, GitHubError, unlessStatus } from "./errors.ts";

const PURPOSE = { to: "read the team", needs: "members: read" };
const GIVE_ACCESS = prose`Give that token the organisation's permission \`members: read\`, or the scope \`read:org\`.`;
const NO_TOKEN = prose`The job's own token cannot read teams, and the \`org-token\` input is empty. Give tfpr's step one that can.`;

/** Asks once for each team and person. `github` has the `org-token`, and is unset without one. */
export class Teams {
  readonly #github: GitHub | undefined;
  readonly #asked = new Map<string, Promise<Membership>>();

  constructor(github: GitHub | undefined) {
    this.#github = github;
  }

  /** For the teams among the approvers. Somebody who is named there needs none. */
  async of(login: string, approvers: string[]): Promise<Memberships> {
    const memberships = new Map<string, Membership>();
    if (approvers.some((name) => name.toLowerCase() === login.toLowerCase())) return memberships;
    for (const team of approvers.filter(isTeam)) {
      const asking = cached(this.#asked, `${team} ${login}`, () => this.#ask(team, login));
      memberships.set(team, await asking);
    }
    return memberships;
  }

  async #ask(team: string, login: string): Promise<Membership> {
    if (!this.#github) return { fault: NO_TOKEN };
    try {
      return await isMember(this.#github, team, login);
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      return { fault: explain(error) };
    }
  }
}

/** Members of child teams count, and somebody who is only invited does not. */
async function isMember(github: GitHub, team: string, username: string): Promise<boolean> {
  const [org = "", team_slug = ""] = team.slice(1).toLowerCase().split("/");
  const state = await github
    .call(PURPOSE, async ({ rest }) => {
      const { data } = await rest.teams.getMembershipForUserInOrg({ org, team_slug, username });
      return expectShape(z.object({ state: z.string() }), data).state;
    })
    .catch(unlessStatus(404));
  if (state !== undefined) return state === "active";
  // A team that the token cannot see gives the same 404 as a stranger.
  await github.call(PURPOSE, ({ rest }) => rest.teams.getByName({ org, team_slug }));
  return false;
}

function explain({ status, reason, forbidden }: GitHubError): Prose {
  if (status === 401) return prose`GitHub did not accept the \`org-token\`. It may have expired.`;
  if (status === 404)
    return prose`The team does not exist, or the \`org-token\` cannot see it. Check its name. ${GIVE_ACCESS}`;
  if (forbidden) return prose`GitHub refused the \`org-token\`: ${reason}. ${GIVE_ACCESS}`;
  return prose`The request with the \`org-token\` failed: ${reason}. Try again later.`;
}
