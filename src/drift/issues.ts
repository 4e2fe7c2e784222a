import type { GitHub } from "../github/client.ts";
import { COMMENT_LIMIT } from "../github/comments.ts";
import { driftIssues, type Issue, openIssue, updateIssue } from "../github/issues.ts";
import type { Masker } from "../masking/masker.ts";
import { upgradeFingerprint } from "../migrate/record-drift.ts";
import type { WorkflowRun } from "../model/event.ts";
import type { Report } from "../model/result.ts";
import { listensForComments } from "../publish/commands-to-paste.ts";
import { driftSummary, renderDrift, type StackDrift } from "../report/drift.ts";
import {
  type DriftMarker,
  driftIssueHeader,
  driftIssueOf,
  sharedFailureOf,
} from "../review/marker.ts";
import type { Repository } from "../stacks/repository.ts";
import {
  mendLostWrites,
  type SharedFailure,
  sharedFailures,
  syncSharedFailure,
} from "./shared-failures.ts";
import { issueTeller } from "./tell.ts";

export interface DriftIssuesContext {
  github: GitHub;
  workflow: WorkflowRun;
  masker: Masker;
  repository: Repository;
  workspace: string;
  /** The commit that is checked out. */
  head: string;
  defaultBranch?: string;
}

const LONGEST_TITLE = 200;

/**
 * Keeps one issue for each stack: open while it drifts, closed when it is clean or gone. Stacks
 * whose plans fail for one cause share an issue, and their own stay as they are.
 */
export async function syncDriftIssues(
  context: DriftIssuesContext,
  report: Report,
  drifts: StackDrift[],
  { isOneOfMany }: { isOneOfMany: boolean },
): Promise<void> {
  const { github, workflow, masker } = context;
  const issues = new Map<string, Issue & { marker: DriftMarker }>();
  const readIssues = (): Promise<Issue[]> =>
    driftIssues(github, (body) => !!(driftIssueOf(body) ?? sharedFailureOf(body)));
  const all = await readIssues();
  for (const issue of all) {
    const marker = driftIssueOf(issue.body);
    if (marker && !issues.get(marker.stackId)?.isOpen)
      issues.set(marker.stackId, { ...issue, marker });
  }
  const { tell, close } = issueTeller(github, workflow.url);

  const { allStacks: stacks } = context.repository;
  const checked = new Set(stacks.filter((stack) => stack.settings.drift).map(({ id }) => id));
  // Only the default branch can tell that a stack is gone, and another job's stack is not gone.
  const knowsAllStacks = workflow.branch === context.defaultBranch && context.head === workflow.sha;
  const isStillChecked = (id: string): boolean => !knowsAllStacks || checked.has(id);

  const sharedIn = (some: Issue[]): SharedFailure[] =>
    sharedFailures(drifts, some, { stacks, masker, isOneOfMany });
  const shared = sharedIn(all);
  const writer = { github, masker, report, isStillChecked };
  for (const failure of shared) await syncSharedFailure(writer, failure);
  const told = new Set(shared.flatMap(({ results }) => results));

  const isListening = listensForComments(context.workspace, context.repository.tree.paths);
  for (const drift of drifts.filter(({ result }) => !told.has(result))) {
    const { id } = drift.result.stack;
    const issue = issues.get(id);
    if (drift.kind === "clean" || drift.kind === "skipped") {
      const isExcluded = drift.result.verdict?.code === "excluded";
      const why = isExcluded ? "Terragrunt excludes the unit." : "The environment was destroyed.";
      if (issue) await close(issue, drift.kind === "clean" ? "The drift is gone." : why);
      continue;
    }
    const header = driftIssueHeader(id, drift.fingerprint);
    const limit = { characters: COMMENT_LIMIT - header.length };
    const body =
      header +
      renderDrift({ ...report, results: [drift.result], notes: [] }, [drift], {
        masker,
        limit,
        listensForComments: isListening,
      });
    if (!issue) {
      // In a title, only backticks keep a name from being a mention or a link.
      await openIssue(
        github,
        `Terraform drift in \`${[...masker.mask(id).replace(/[`\n]/g, "'")].slice(-LONGEST_TITLE).join("")}\``,
        body,
      );
      continue;
    }
    await updateIssue(github, issue.number, { body, state: "open" });
    const stack = stacks.find((one) => one.id === id);
    const options = { masker, volatile: stack?.settings.volatile ?? [] };
    if (!issue.isOpen) await tell(issue, `The drift is back: ${driftSummary(drift)}.`);
    else if (upgradeFingerprint(issue.marker, drift, options) !== drift.fingerprint)
      await tell(issue, `The drift has changed: ${driftSummary(drift)}.`);
  }

  for (const [id, issue] of issues) {
    if (!isStillChecked(id))
      await close(issue, "The stack is gone, or is no longer checked for drift.");
  }
  if (isOneOfMany) await mendLostWrites(writer, shared, async () => sharedIn(await readIssues()));
}

/** After an apply of their whole plan, the stacks match their code. */
export async function closeDriftIssues(
  github: GitHub,
  stackIds: string[],
  runUrl: string,
): Promise<void> {
  const { close } = issueTeller(github, runUrl);
  for (const issue of await driftIssues(github, (body) => driftIssueOf(body) !== undefined)) {
    if (stackIds.includes(driftIssueOf(issue.body)?.stackId ?? ""))
      await close(issue, "The stack's plan was applied, so the drift is gone.");
  }
}
