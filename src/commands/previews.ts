import { readPullState } from "../github/pulls.ts";
import type { Entry } from "../ledger/entry.ts";
import { type CommandRequest, requestsToServe } from "../ledger/requests.ts";
import { asUserError, type UserError } from "../model/errors.ts";
import type { PullRequestEvent } from "../model/event.ts";
import { codeList, type Note, type Prose, prose } from "../model/prose.ts";
import type { PreviewReport } from "../model/result.ts";
import type { Stack, StackName } from "../model/stack.ts";
import type { PreviewContext } from "../previews/context.ts";
import { endPreviews } from "../previews/end.ts";
import { isRunning, previewName } from "../previews/entries.ts";
import { applyPreviews, previewsToApply } from "../previews/start.ts";
import { listensForClose } from "../publish/commands-to-paste.ts";
import type { Comparison } from "./changes.ts";
import {
  ownPreviewEntries,
  previewCodeOf,
  previewContextOf,
  switchingSettings,
  withBranchPolicies,
} from "./preview-code.ts";
import { codesOfPull } from "./preview-ends.ts";
import type { GitHubRun } from "./run.ts";
import { isOfJob } from "./select.ts";

// What an open pull request's own run does about its previews.

/** What a pull request's run is to do about its previews. */
export interface PreviewWork {
  /** Empty when there is only something to say. */
  stacks: StackName[];
  /** What the comment says until `serve` has ended. */
  meanwhile: PreviewReport;
  serve(): Promise<PreviewReport>;
}

type PreviewCommand = CommandRequest["command"] | undefined;

const info = (text: Prose): Note => ({ level: "info", text });
const NO_CLOSING_RUN: Note = {
  level: "warning",
  text: prose`The workflow does not run when a pull request is closed, so a preview stays until the next merge. Add \`closed\` to the \`types\` of \`pull_request\`.`,
};

/** Unset when previews do not concern this run, which then has cost nothing. */
export async function choosePreviews(
  run: GitHubRun,
  pull: PullRequestEvent,
  comparison: Comparison,
): Promise<PreviewWork | undefined> {
  const { ledger, inputs, settings, workflow } = run;
  if (inputs.command === "plan" || pull.fork || pull.closed) return undefined;
  const unread = await ledger.loadOnce().then(() => undefined, asUserError);
  if (unread) return settings.previews.length > 0 ? onlySaying(failure(unread)) : undefined;

  const requests = await requestsToServe(ledger, pull.number, workflow);
  const asked = requests
    .filter(({ head }) => head === comparison.head)
    .find(({ command }) => command !== "try")?.command;
  const entries = ownPreviewEntries(run, pull.number);
  if (!asked && entries.length === 0 && settings.previews.length === 0) return undefined;
  return workOf(run, pull, comparison, { asked, entries }).catch((error: unknown) =>
    onlySaying(failure(asUserError(error))),
  );
}

async function workOf(
  run: GitHubRun,
  pull: PullRequestEvent,
  comparison: Comparison,
  { asked, entries }: { asked: PreviewCommand; entries: Entry[] },
): Promise<PreviewWork | undefined> {
  const { number } = pull;
  const switchedOn = await switchingSettings(run, pull.baseBranch, comparison.base);
  const name = { pull: number, commit: comparison.head };
  const sources = { branch: switchedOn.settings, isDestroy: false };
  const code = previewCodeOf(run, name, sources, comparison);
  const startsAlways = ({ directory }: StackName): boolean =>
    code.settings.previews.some((one) => one.directory === directory && one.start === "always");
  const context = previewContextOf(run, number, async () => {
    const { isOpen, head } = await readPullState(run.github, number);
    // The run of a later push knows nothing of a stop, so that must not be left to it.
    return isOpen && (head === comparison.head || asked === "preview-stop");
  });
  if (asked === "preview-stop") return stopping(run, context, entries, startsAlways);

  const affected = code.repository.affectedBy(comparison.change);
  const isAffected = (stack: Stack): boolean =>
    [stack, ...code.order.upstreamOf(stack)].some(
      (one) => code.previews.includes(one) && affected.has(one.id),
    );
  const selected = previewsToApply(code, {
    isAsked: asked === "preview",
    startsByItself: (stack) => startsAlways(stack) && isAffected(stack),
    entryOf: ({ id }) => run.ledger.read(id).entry,
  }).filter(({ stack }) => isOfJob(run.inputs, stack));

  const ids = selected.map(({ stack }) => stack.id);
  const offered = code.previews
    .filter((stack) => isOfJob(run.inputs, stack) && isAffected(stack) && !ids.includes(stack.id))
    .map(({ id }) => id);
  const stranded = entries.filter((entry) => !entry.isDormant && !ids.includes(entry.stack));
  const notes = notesOn({ offered, stranded, isInVain: asked && code.previews.length === 0 });
  if (selected.length === 0 && notes.length === 0) return undefined;
  if (selected.length === 0) return onlySaying({ mode: "normal", results: [], notes });

  if (entries.length === 0 && !listensForClose(run.workspace, run.repository.tree.paths))
    notes.push(NO_CLOSING_RUN);
  const underWay = info(
    prose`This run is applying ${codeList(ids)}, and will show the result here.`,
  );
  return {
    stacks: selected.map(({ stack }) => stack),
    meanwhile: { mode: "normal", results: [], notes: [underWay, ...notes] },
    serve: () =>
      orFailure(async () => {
        const guarded = await withBranchPolicies(run, code.previews, switchedOn, comparison);
        const own = guarded === run ? code : previewCodeOf(guarded, name, sources, comparison);
        const chosen = own.previews.flatMap((stack) =>
          selected.filter((one) => one.stack.id === stack.id).map((one) => ({ ...one, stack })),
        );
        const results = await applyPreviews(context, own, chosen, switchedOn.from);
        return { mode: "normal", results, notes };
      }),
  };
}

function stopping(
  run: GitHubRun,
  context: PreviewContext,
  all: Entry[],
  startsAlways: (name: StackName) => boolean,
): PreviewWork | undefined {
  const entries = all.filter(isRunning);
  if (entries.length === 0) return undefined;
  const ids = entries.map(({ stack }) => stack);
  const underWay = info(prose`This run is destroying ${codeList(ids)}.`);
  return {
    stacks: entries.map(previewName),
    meanwhile: { mode: "destroy", results: [], notes: [underWay] },
    serve: () =>
      orFailure(() =>
        endPreviews(context, {
          cause: "stop",
          commit: run.head,
          entries,
          codes: codesOfPull(run, context.pull, entries),
          staysStopped: (entry) => startsAlways(previewName(entry)),
          // The plan comment has it.
          tell: async () => {},
        }),
      ),
  };
}

function notesOn(facts: { offered: string[]; stranded: Entry[]; isInVain?: boolean }): Note[] {
  const { offered, stranded, isInVain } = facts;
  const notes: Note[] = [];
  if (stranded.length > 0) {
    const text = prose`${codeList(stranded.map(({ stack }) => stack))} no longer follows this pull request: its root, or its entry in the branch's \`previews\`, is gone. It runs until the close, or \`/tfpr preview stop\`.`;
    notes.push({ level: "warning", text });
  }
  if (isInVain)
    notes.push(info(prose`No preview was started: the branch's \`previews\` match no root here.`));
  if (offered.length > 0)
    notes.push(info(prose`To get the preview ${codeList(offered)}, write \`/tfpr preview\`.`));
  return notes;
}

function onlySaying(report: PreviewReport): PreviewWork {
  return { stacks: [], meanwhile: report, serve: async () => report };
}

/** A fault of the previews must not take the plan out of the comment. */
function orFailure(serve: () => Promise<PreviewReport>): Promise<PreviewReport> {
  return serve().catch((error: unknown) => failure(asUserError(error)));
}

function failure({ message }: UserError): PreviewReport {
  return { mode: "normal", results: [], notes: [], error: `The previews failed. ${message}` };
}
