import type { CommandComment } from "../model/event.ts";
import type { GitHub } from "./client.ts";
import { postComment, readPull } from "./comments.ts";
import { commentOnIssue, issueComments } from "./issues.ts";

// The conversation, of a pull request or an issue, in which somebody wrote a command.

export async function reactTo(github: GitHub, { id, thread }: CommandComment): Promise<void> {
  const needs = thread.kind === "issue" ? "issues: write" : "pull-requests: write";
  await github.call({ to: "react to the comment", needs }, (octokit) =>
    octokit.rest.reactions.createForIssueComment({
      ...github.repo,
      comment_id: id,
      content: "eyes",
    }),
  );
}

export function reply(github: GitHub, { thread }: CommandComment, body: string): Promise<void> {
  return (thread.kind === "issue" ? commentOnIssue : postComment)(github, thread.number, body);
}

export async function hasReply(
  github: GitHub,
  { thread }: CommandComment,
  start: string,
): Promise<boolean> {
  const comments =
    thread.kind === "issue"
      ? await issueComments(github, thread.number)
      : (await readPull(github, thread.number)).comments;
  return comments.some(({ body }) => body.startsWith(start));
}
