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
