import type { Octokit } from "@octokit/rest";
import * as z from "zod";
import { UserError } from "../model/errors.ts";
import type { WorkflowRun } from "../model/event.ts";
import { pause, retryOutages } from "../system/retry.ts";
import { expectShape, GitHubError, mayBeTooHeavy, type Purpose } from "./errors.ts";
import { connect } from "./octokit.ts";

export { GitHubError };

const CREATE_WAIT_SECONDS = [2, 4, 6];

type Address = Pick<WorkflowRun, "owner" | "repo" | "apiUrl" | "graphqlUrl">;

/** Asks the same of many commits or pull requests. */
export interface Batch<Item, Answer> {
  items: Item[];
  /** How many to ask for in one query, at first. */
  size: number;
  /** A field of `repository`. */
  field: (item: Item) => string;
  shape: z.ZodType<Answer>;
}

/**
 * The one API client, bound to the run's repository. Once `signal` is aborted it waits for nothing,
 * but still makes calls: a cancelled apply must be reported.
 */
export class GitHub {
  readonly repo: { owner: string; repo: string };
  readonly #octokit: Octokit;
  /** On GitHub Enterprise Server, GraphQL is not below the REST API. */
  readonly graphqlBase: string;
  readonly #signal: AbortSignal | undefined;
  /** How many milliseconds GitHub's clock is ahead of the runner's. */
  #clockOffset = 0;
  readonly #createdAt = Date.now();

  constructor(workflow: Address, token: string, log: (text: string) => void, signal?: AbortSignal) {
    if (!token)
      throw new UserError(
        "The `github-token` input is empty. Leave it out to use the job's own token.",
      );
    this.repo = { owner: workflow.owner, repo: workflow.repo };
    this.graphqlBase = workflow.graphqlUrl.replace(/\/graphql$/, "");
    this.#signal = signal;
    this.#octokit = connect({
      apiUrl: workflow.apiUrl,
      token,
      log,
      signal,
      onDate: (date, sentAt) => this.#setClock(Date.parse(date ?? ""), sentAt),
    });
  }

  /** GitHub's time in ISO 8601, judged by its last reply. Before any, it is the runner's. */
  now(): string {
    return new Date(Date.now() + this.#clockOffset).toISOString();
  }

  /** When the run began, by GitHub's clock. */
  startedAt(): string {
    return new Date(this.#createdAt + this.#clockOffset).toISOString();
  }

  /** Lets GitHub's count of writes start afresh. False when the run is cancelled. */
  async waitAMinute(): Promise<boolean> {
    await pause(60, this.#signal);
    return !this.#signal?.aborted;
  }

  /** The header counts whole seconds, so this takes the least correction that fits it. */
  #setClock(date: number, sentAt: number): void {
    if (Number.isNaN(date)) return;
    const [least, most] = [date - Date.now(), date + 1000 - sentAt];
    this.#clockOffset = Math.min(Math.max(0, least), most);
  }

  /** A call that is safe to repeat. */
  async call<T>(purpose: Purpose, request: (octokit: Octokit) => Promise<T>): Promise<T> {
    try {
      return await request(this.#octokit);
    } catch (error) {
      throw new GitHubError(purpose, error);
    }
  }

  /** Runs `fields` inside `repository { }`, and checks the reply against `shape`. */
  async query<T>(
    purpose: Purpose,
    fields: string,
    shape: z.ZodType<T>,
    request: { retries?: 0 } = {},
  ): Promise<T> {
    const query = `query($owner: String!, $repo: String!) {
      repository(owner: $owner, name: $repo) { ${fields} }
    }`;
    return this.call(purpose, async (octokit) => {
      const reply = await octokit.graphql(query, {
        ...this.repo,
        baseUrl: this.graphqlBase,
        request,
      });
      return expectShape(z.object({ repository: shape }), reply).repository as T;
    });
  }

  /** An answer for each item, in their order. */
  async queryEach<Item, Answer>(purpose: Purpose, batch: Batch<Item, Answer>): Promise<Answer[]> {
    const answers: Answer[] = [];
    for (let from = 0; from < batch.items.length; from += batch.size) {
      const items = batch.items.slice(from, from + batch.size);
      answers.push(...(await this.#queryOrSplit(purpose, { ...batch, items })));
    }
    return answers;
  }

  /** GitHub would end the same heavy query again. */
  async #queryOrSplit<Item, Answer>(
    purpose: Purpose,
    batch: Batch<Item, Answer>,
  ): Promise<Answer[]> {
    const { items, field, shape } = batch;
    const fields = items.map((item, index) => `item${index}: ${field(item)}`).join("\n");
    const aliases = z.object(Object.fromEntries(items.map((_, index) => [`item${index}`, shape])));
    const canSplit = items.length > 1;
    try {
      return Object.values(
        await this.query(purpose, fields, aliases, canSplit ? { retries: 0 } : {}),
      );
    } catch (error) {
      if (!(canSplit && mayBeTooHeavy(error))) throw error;
      return this.queryEach(purpose, { ...batch, size: Math.ceil(items.length / 2) });
    }
  }

  /**
   * A POST that must land once. One that failed with a 5xx may have been stored, so `find` looks
   * before each repeat. `create` must spread the parameters that it is given into its call.
   */
  async createOnce<T>(
    purpose: Purpose,
    create: (
      octokit: Octokit,
      parameters: GitHub["repo"] & { request: { retries: 0 } },
    ) => Promise<T>,
    find: () => Promise<T | undefined>,
  ): Promise<T> {
    const parameters = { ...this.repo, request: { retries: 0 as const } };
    let failure: GitHubError | undefined;
    const findOrCreate = async (attempt: number): Promise<T> => {
      const stored = failure && (await find().catch(() => Promise.reject(failure)));
      if (stored !== undefined) return stored;
      // The last attempt only looks: nothing would tell whether its write had landed.
      if (attempt > CREATE_WAIT_SECONDS.length) throw failure;
      try {
        return await create(this.#octokit, parameters);
      } catch (error) {
        failure = new GitHubError(purpose, error);
        throw failure;
      }
    };
    return retryOutages(findOrCreate, { signal: this.#signal, waits: CREATE_WAIT_SECONDS });
  }

  async defaultBranch(): Promise<string> {
    const { defaultBranchRef } = await this.query(
      { to: "read the repository's default branch", needs: "contents: read" },
      "defaultBranchRef { name }",
      z.object({ defaultBranchRef: z.object({ name: z.string() }) }),
    );
    return defaultBranchRef.name;
  }
}
