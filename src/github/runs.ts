import * as z from "zod";
import type { GitHub } from "./client.ts";
import { expectShape, GitHubError } from "./errors.ts";

/** Unset when the token may not read runs. One that GitHub has deleted has ended. */
export async function hasRunEnded(github: GitHub, runUrl: string): Promise<boolean | undefined> {
  const id = Number(runUrl.match(/\/actions\/runs\/(\d+)/)?.[1]);
  if (!id) return undefined;
  try {
    return await github.call(
      { to: "look up a workflow run", needs: "actions: read" },
      async (octokit) => {
        const { data } = await octokit.rest.actions.getWorkflowRun({ ...github.repo, run_id: id });
        return expectShape(z.object({ status: z.string() }), data).status === "completed";
      },
    );
  } catch (error) {
    if (error instanceof GitHubError && error.status === 404) return true;
    if (error instanceof GitHubError && error.forbidden) return undefined;
    throw error;
  }
}

const RERUN = { to: "run the pull request's workflow again", needs: "actions: write" };

const runReply = z.object({
  id: z.number(),
  path: z.string(),
  display_title: z.string(),
  head_branch: z.string().nullable(),
  status: z.string().nullable(),
  conclusion: z.string().nullable(),
  run_attempt: z.number().default(1),
  created_at: z.string(),
  html_url: z.string(),
  pull_requests: z.array(z.object({ number: z.number() })).nullable(),
});

/** A workflow run that a pull request started. */
export interface PullRun {
  id: number;
  url: string;
  /** The workflow's file. */
  path: string;
  /** That of the pull request, unless the workflow sets `run-name`. */
  title: string;
  branch: string | null;
  /** The open pull requests with its head. */
  pulls: number[];
  attempt: number;
  /** Of its first attempt. */
  createdAt: string;
  hasEnded: boolean;
  /** No job's `if` held. */
  isSkipped: boolean;
}

function toPullRun(run: z.infer<typeof runReply>): PullRun {
  return {
    id: run.id,
    url: run.html_url,
    path: run.path.replace(/(?<=\.ya?ml)@.*/, ""),
    title: run.display_title,
    branch: run.head_branch,
    pulls: (run.pull_requests ?? []).map(({ number }) => number),
    attempt: run.run_attempt,
    createdAt: run.created_at,
    hasEnded: run.status === "completed",
    isSkipped: run.conclusion === "skipped",
  };
}

/** The runs of every workflow for a pull request's commit, newest first. */
export function readPullRuns(github: GitHub, headSha: string): Promise<PullRun[]> {
  const filter = { ...github.repo, event: "pull_request", head_sha: headSha, per_page: 100 };
  return github.call(RERUN, async (octokit) => {
    const runs = await octokit.paginate(octokit.rest.actions.listWorkflowRunsForRepo, filter);
    return expectShape(z.array(runReply), runs)
      .map(toPullRun)
      .sort((one, other) => other.id - one.id);
  });
}

/** It is no failure that another job, or a try whose reply was lost, has got there first. */
export async function runAgain(github: GitHub, { id, attempt }: PullRun): Promise<void> {
  const parameters = { ...github.repo, run_id: id };
  try {
    await github.call(RERUN, (octokit) =>
      octokit.rest.actions.reRunWorkflow({ ...parameters, enable_debug_logging: false }),
    );
  } catch (error) {
    const now = await github.call(RERUN, async (octokit) => {
      const { data } = await octokit.rest.actions.getWorkflowRun(parameters);
      return toPullRun(expectShape(runReply, data));
    });
    if (now.hasEnded && now.attempt === attempt) throw error;
  }
}
