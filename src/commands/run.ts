import { placesOf } from "../apply/places.ts";
import { loadSettings } from "../config/settings-file.ts";
import { GitHub } from "../github/client.ts";
import type { Merge } from "../github/pulls.ts";
import { Teams } from "../github/teams.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { UserError } from "../model/errors.ts";
import type { WorkflowRun } from "../model/event.ts";
import type { Found } from "../model/found.ts";
import type { Report } from "../model/result.ts";
import type { Inputs } from "../model/settings.ts";
import type { Stack } from "../model/stack.ts";
import type { PipelineContext } from "../pipeline/context.ts";
import { addressMatcher } from "../review/address-patterns.ts";
import { requireRemoteStacks } from "../stacks/terragrunt/generate.ts";
import { type Checkout, EarlierCheckouts, readCheckout } from "./checkouts.ts";
import type { Host } from "./host.ts";
import { isOnGitHub, ledgerOf, openGit } from "./host.ts";
import { type CommitRange, fetchRange } from "./range.ts";
import { VOCABULARY } from "./vocabulary.ts";

/** What every command works with. */
export interface Run extends Host, Checkout, PipelineContext {
  /** The commit that the job has checked out. */
  head: string;
  earlier: EarlierCheckouts;
  /** Set when the checkout is an earlier commit's: the run on the job's own. */
  tip?: Run;
  /** Set when a command has narrowed `inputs` to the stacks that it names: the job's own. */
  jobInputs?: Inputs;
  ledger: Ledger;
  teams: Teams;
  /** For a command on a merged pull request. */
  merge?: Merge;
  /** Worked out once. Unset when there is nothing to compare with. */
  range(): Promise<CommitRange | undefined>;
  /** Unset in the CLI. */
  defaultBranch?: string;
}

/** A run of the action, as opposed to the CLI. */
export type GitHubRun = Run & { workflow: WorkflowRun; github: GitHub };

export async function openRun(host: Host): Promise<Run> {
  const { inputs, workspace, environment, masker, workflow } = host;
  const { git, head } = await openGit(host);
  const settings = loadSettings(workspace, inputs.config, VOCABULARY);
  masker.addRules(settings.masks, environment);
  masker.unmask(addressMatcher(settings.unmask));

  let fetching: Promise<CommitRange | undefined> | undefined;
  const range = (): Promise<CommitRange | undefined> => {
    fetching ??= fetchRange({ git, head, workflow }, host.request.change);
    return fetching;
  };
  const place = { workspace, tempDirectory: host.tempDirectory, git };
  const ledger = await ledgerOf(git, host);
  const job = { ...host, found: readFound(ledger, host) };
  job.found?.catch(() => {});
  const checkout = await readCheckout(job, place, settings);
  requireRemoteStacks(checkout.repository.sources);
  return {
    ...host,
    ...checkout,
    head,
    range,
    earlier: new EarlierCheckouts(job, place),
    ledger,
    teams: teamsOf(host),
    defaultBranch: workflow?.defaultBranch ?? (await host.github?.defaultBranch()),
  };
}

const ORDERS_STACKS = ["plan", "merge", "approval", "promotion", "try", "release", "close"];

/** What earlier plans found, for a job that chooses or orders stacks. The CLI stays offline. */
function readFound(ledger: Ledger, host: Host): Promise<Map<string, Found>> | undefined {
  const { name } = host.request.task;
  if (!isOnGitHub(host) || !ORDERS_STACKS.includes(name)) return undefined;
  const read = async (): Promise<Map<string, Found>> => {
    const entries = (await ledger.loadOnce()).entries();
    return new Map(entries.flatMap(({ stack, found }) => (found ? [[stack, found]] : [])));
  };
  if (name !== "plan") return read();
  // A stack that is missed here has no review, so the merge stops it.
  return read().catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    const message = `Stacks are chosen by their code alone, and not by what earlier runs found. ${error.message}`;
    host.output.annotate({ severity: "warning", message });
    return new Map();
  });
}

function teamsOf({
  inputs: { orgToken },
  workflow,
  output,
  signal,
}: Pick<Host, "inputs" | "workflow" | "output" | "signal">): Teams {
  if (!workflow || !orgToken) return new Teams(undefined);
  return new Teams(new GitHub(workflow, orgToken, output.info, signal));
}

/**
 * The branch whose pushes apply the stack. In the CLI it is known only when the settings name it.
 */
export function branchOf(run: Pick<Run, "defaultBranch">, stack: Stack): string | undefined {
  return stack.settings.branch ?? run.defaultBranch;
}

export function newReport(
  { inputs, workflow, request, repository }: Host & Partial<Pick<Run, "repository">>,
  parts: Partial<Report> & Pick<Report, "kind">,
): Report {
  const ids = (parts.results ?? []).map(({ stack }) => stack.id);
  return {
    places: repository && placesOf(ids, repository.allStacks, repository.order, inputs.mode),
    mode: inputs.mode,
    key: inputs.commentKey,
    commit: workflow?.sha,
    runUrl: workflow?.url,
    results: [],
    modules: [],
    notes: [],
    showPlanIds: request.showsPlanIds,
    ...parts,
  };
}
