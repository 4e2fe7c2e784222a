import { demand, Refusal, type Token } from "./store.ts";

/** By `org/slug`: the state of each login's membership. */
export type Teams = Map<string, Record<string, "active" | "pending">>;

export const TEAM_PATH = /^\/api\/v3\/orgs\/([^/]+)\/teams\/([^/]+)(?:\/memberships\/([^/]+))?$/;

/** A team that is not there, and somebody who is not in it, both give a 404. */
export function teamReply(teams: Teams, token: Token, [, org, slug, login]: string[]) {
  demand(token, "members", "read");
  const team = teams.get(`${org}/${slug}`);
  if (!team || (login && !team[login])) throw new Refusal(404, "Not Found");
  return { status: 200, body: login ? { role: "member", state: team[login] } : { slug } };
}
