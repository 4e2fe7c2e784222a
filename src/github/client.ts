import { setTimeout as sleep } from "node:timers/promises";
import { defaults } from "@actions/github/lib/utils";
import { retry } from "@octokit/plugin-retry";
import { type ThrottlingOptions, throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import { messageOf, UserError } from "../model/errors.ts";
import type { WorkflowRun } from "../model/event.ts";

const LONGEST_RATE_LIMIT_WAIT_SECONDS = 15 * 60;
const RATE_LIMIT_RETRIES = 5;
const CREATE_ATTEMPTS = 3;

/** What a call is for, so that a failure can say what went wrong and what to grant. */
export interface Purpose {
  /** Completes "tfpr could not ...". */
  to: string;
  /** Such as `pull-requests: write`. */
  needs: string;
}

export class GitHubError extends UserError {
  /** Unset when GitHub did not answer. */
  readonly status: number | undefined;
  /** The token lacks a permission. */
  readonly forbidden: boolean;
  /** GitHub's own words. */
  readonly reason: string;

  constructor(purpose: Purpose, error: unknown) {
    const { status, response } = error as { status?: number; response?: unknown };
    const reason = messageOf(error).slice(0, 300);
    const forbidden =
      /not accessible by/i.test(reason) || (status === 403 && !/rate limit/i.test(reason));
    super(`tfpr could not ${purpose.to}. ${wayOut(purpose, forbidden, status, reason)}`);
    this.status = response ? status : undefined;
    this.forbidden = forbidden;
    this.reason = reason;
    this.isOutage = (status ?? 0) >= 500;
  }
}

function wayOut(
  purpose: Purpose,
  forbidden: boolean,
  status: number | undefined,
  reason: string,
): string {
  if (forbidden)
    return `The token lacks a permission: add \`${purpose.needs}\` to the workflow's \`permissions\`.`;
  if (status === 401)
    return "GitHub did not accept the token: check the `github-token` input. An App's token lasts an hour.";
  const isTransient = (status ?? 0) >= 500 || /rate limit/i.test(reason);
  return `GitHub said: ${reason}${isTransient ? ". Re-run the job when GitHub is back." : ""}`;
}

/** The one API client, bound to the run's repository. */
export class GitHub {
  readonly repo: { owner: string; repo: string };
  readonly #octokit: Octokit;
  /** On GitHub Enterprise Server, GraphQL is not below the REST API. */
  readonly graphqlBase: string;

  constructor(workflow: WorkflowRun, token: string, log: (text: string) => void) {
    if (!token)
      throw new UserError(
        "The `github-token` input is empty. Leave it out to use the job's own token.",
      );
    this.repo = { owner: workflow.owner, repo: workflow.repo };
    this.graphqlBase = workflow.graphqlUrl.replace(/\/graphql$/, "");
    const waitItOut = (
      seconds: number,
      _request: unknown,
      _client: unknown,
      retries: number,
    ): boolean => {
      const willWait = retries < RATE_LIMIT_RETRIES && seconds <= LONGEST_RATE_LIMIT_WAIT_SECONDS;
      if (willWait) log(`GitHub's rate limit was reached; waiting ${seconds} s.`);
      return willWait;
    };
    // The plugin would space writes and GraphQL reads 1 to 3 s apart. tfpr makes few, and waits when it is told to.
    const unspaced = {
      key: () => ({ schedule: async () => {} }),
    } as unknown as ThrottlingOptions["write"];
    const silent = (): void => {};
    this.#octokit = new (Octokit.plugin(retry, throttling))({
      auth: token,
      baseUrl: workflow.apiUrl,
      userAgent: "tfpr",
      // Its fetch honours the proxy variables.
      request: defaults.request,
      log: { debug: silent, info: silent, warn: silent, error: silent },
      throttle: {
        onRateLimit: waitItOut,
        onSecondaryRateLimit: waitItOut,
        write: unspaced,
        notifications: unspaced,
      },
    });
    this.#octokit.hook.before("request", (request) => {
      request.headers["x-github-api-version"] = "2022-11-28";
    });
  }

  /** A call that is safe to repeat. */
  async call<T>(purpose: Purpose, request: (octokit: Octokit) => Promise<T>): Promise<T> {
    try {
      return await request(this.#octokit);
    } catch (error) {
      throw new GitHubError(purpose, error);
    }
  }

  /** Runs `fields` inside `repository { }`. `$after`, where it is used, is the cursor. */
  async query<T>(purpose: Purpose, fields: string, after?: string | null): Promise<T> {
    const cursor = fields.includes("$after") ? ", $after: String" : "";
    const query = `query($owner: String!, $repo: String!${cursor}) { repository(owner: $owner, name: $repo) { ${fields} } }`;
    const variables = { ...this.repo, ...(cursor && { after }), baseUrl: this.graphqlBase };
    return (
      await this.call(purpose, (octokit) => octokit.graphql<{ repository: T }>(query, variables))
    ).repository;
  }

  /**
   * A POST that must land once. One that failed with a 5xx may have been stored, so `find` looks before each repeat.
   * `create` must spread the parameters that it is given into its call.
   */
  async createOnce<T>(
    purpose: Purpose,
    create: (
      octokit: Octokit,
      parameters: GitHub["repo"] & { request: { retries: 0 } },
    ) => Promise<T>,
    find: () => Promise<T | undefined>,
  ): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await create(this.#octokit, { ...this.repo, request: { retries: 0 } });
      } catch (error) {
        const failure = new GitHubError(purpose, error);
        if ((failure.status ?? 500) < 500) throw failure;
        await sleep(attempt * 2000);
        const stored = await find().catch(() => Promise.reject(failure));
        if (stored !== undefined) return stored;
        if (attempt === CREATE_ATTEMPTS) throw failure;
      }
    }
  }

  async defaultBranch(): Promise<string> {
    const purpose = { to: "read the repository's default branch", needs: "contents: read" };
    return (
      await this.query<{ defaultBranchRef: { name: string } }>(purpose, "defaultBranchRef { name }")
    ).defaultBranchRef.name;
  }
}
