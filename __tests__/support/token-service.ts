import { randomUUID } from "node:crypto";
import { serve } from "./scratch.ts";

const BEARER = "the-bearer-of-this-job";
const SUBJECT = "repo:acme@1/infra@2:ref:refs/heads/main";
const encoded = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");

/** Stands in for the service from which a job with `id-token: write` gets its OIDC tokens. */
export async function startTokenService({ lifetime = 300 } = {}) {
  const issued: Array<{ audience: string; token: string }> = [];
  /** Replies to give, one to a request, before any further token. */
  const faults: Array<{ status: number; body?: string }> = [];
  const { url } = await serve((request, response) => {
    const query = new URL(request.url, "http://127.0.0.1").searchParams;
    const isKnown =
      request.headers.authorization === `Bearer ${BEARER}` && query.has("api-version");
    const fault = isKnown ? faults.shift() : { status: 401, body: "" };
    if (fault) return response.writeHead(fault.status).end(fault.body);
    const [audience, iat] = [query.get("audience"), Math.floor(Date.now() / 1000)];
    const claims = { jti: randomUUID(), sub: SUBJECT, aud: audience, iat, exp: iat + lifetime };
    const token = `${encoded({ alg: "RS256" })}.${encoded(claims)}.${randomUUID()}`;
    issued.push({ audience, token });
    return response.end(JSON.stringify({ value: token }));
  });
  const env = {
    ACTIONS_ID_TOKEN_REQUEST_URL: `${url}/idtoken?api-version=2.0`,
    ACTIONS_ID_TOKEN_REQUEST_TOKEN: BEARER,
  };
  return { env, issued, faults };
}
