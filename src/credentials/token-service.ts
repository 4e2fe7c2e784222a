import { messageOf, outage, UserError } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import type { Environment } from "../model/settings.ts";

/** The runner's means to ask for a token. With them, a program can name any audience. */
export const TOKEN_SERVICE_VARIABLES = [
  "ACTIONS_ID_TOKEN_REQUEST_URL",
  "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
];
const TIMEOUT_MILLISECONDS = 15_000;
const RETRIES = 3;

export function hasTokenService(job: Environment): boolean {
  return TOKEN_SERVICE_VARIABLES.every((name) => job[name]);
}

/** Asks GitHub for an OIDC token. `job` is the job's environment. */
export async function requestToken(job: Environment, audience: string): Promise<string> {
  const { ACTIONS_ID_TOKEN_REQUEST_URL: address, ACTIONS_ID_TOKEN_REQUEST_TOKEN: bearer } = job;
  if (!address || !bearer) {
    throw new UserError(
      "`oidc-audience` is set, but this job cannot ask for an OIDC token. Add `id-token: write` to the job's `permissions`. GitHub gives no token to a pull request from a fork: push its commits to a branch of this repository.",
    );
  }
  const url = new URL(address);
  url.searchParams.set("audience", audience);
  const { status, body } = await get(url, bearer).catch((error: unknown) => {
    throw unreachable(messageOf(error));
  });
  if (status === 429 || status >= 500) throw unreachable(`HTTP ${status}`);
  if (status !== 200) {
    throw new UserError(
      `GitHub refused an OIDC token for the audience \`${audience}\` (HTTP ${status}). Check \`oidc-audience\`, and that the job has \`id-token: write\`.`,
    );
  }
  const token = (parseJson(body) as { value?: unknown } | undefined)?.value;
  if (typeof token !== "string" || token === "") throw unreachable("its answer held no token");
  return token;
}

async function get(url: URL, bearer: string): Promise<{ status: number; body: string }> {
  // It honours the proxy variables. Most runs need no token, and should not wait for it to load.
  const { HttpClient } = await import("@actions/http-client");
  const client = new HttpClient("tfpr", [], {
    allowRetries: true,
    maxRetries: RETRIES,
    socketTimeout: TIMEOUT_MILLISECONDS,
  });
  const response = await client.get(url.href, { authorization: `Bearer ${bearer}` });
  return { status: response.message.statusCode ?? 0, body: await response.readBody() };
}

function unreachable(why: string): UserError {
  return outage(`GitHub's token service gave no OIDC token: ${why}. Re-run the job.`);
}
