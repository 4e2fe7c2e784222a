import { GitHub } from "../../../src/github/client.ts";
import { scratch } from "../scratch.ts";
import { StandInGitHub } from "./server.ts";
import { SOMEBODY, type Token } from "./store.ts";

export const shaOf = (number: number) => number.toString(16).padStart(40, "0");

type ClientOptions = Partial<Token> & { signal?: AbortSignal; log?: (text: string) => void };

/** tfpr's client of a stand-in, in the test's own process. */
export function clientOf(server: StandInGitHub, options: ClientOptions = {}) {
  const address = {
    owner: "acme",
    repo: "infra",
    apiUrl: `${server.url}/api/v3`,
    graphqlUrl: `${server.url}/api/graphql`,
  };
  return new GitHub(address, server.issueToken(options), options.log ?? (() => {}), options.signal);
}

/** A stand-in with no git repository behind it, and a client. */
export async function connected(options: ClientOptions = {}) {
  const server = await new StandInGitHub(scratch()).start();
  return { server, github: clientOf(server, options) };
}

/** A pull request with no commits behind it. Its head is `shaOf` its number. */
export function addPull(server: StandInGitHub, base = "main") {
  const number = server.issues.length + 1;
  const pull = { head: `change-${number}`, base, headSha: shaOf(number) };
  return server.open({ title: pull.head, body: "", author: SOMEBODY, pull });
}
