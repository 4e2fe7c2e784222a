import { messageOf, UserError } from "../model/errors.ts";
import type { Change } from "../model/stack.ts";
import { postPlanComment } from "../publish/plan-comment.ts";
import { publish, setOutputs } from "../publish/publish.ts";
import { apply } from "./apply.ts";
import { approve } from "./approve.ts";
import { compare } from "./changes.ts";
import { docs } from "./docs.ts";
import { drift } from "./drift.ts";
import { isMainBranch } from "./due-stacks.ts";
import { list, setMatrix } from "./list.ts";
import { plan } from "./plan.ts";
import { type GitHubRun, type Host, isOnGitHub, newReport, openRun, type Run } from "./run.ts";

/** Does what the command and the event ask for. Returns the exit code. */
export async function execute(host: Host): Promise<number> {
  const { trigger, inputs, output } = host;
  if (
    (trigger.name === "pull_request" && trigger.closed) ||
    (trigger.name === "push" && trigger.deleted)
  ) {
    output.info(
      `Nothing to do: the ${trigger.name === "push" ? "branch was deleted" : "pull request is closed"}.`,
    );
    if (inputs.command === "list") setMatrix(host, []);
    else setOutputs(host, [], "");
    return 0;
  }
  try {
    checkInputsFitEvent(host);
    return await runCommand(await openRun(host));
  } catch (error) {
    return reportFault(host, error);
  }
}

function checkInputsFitEvent({
  trigger: { name },
  inputs: { command, mode, approve, stacks },
}: Host): void {
  const byHand = name === "workflow_dispatch";
  if (command === "apply" && name !== "push" && !byHand) {
    throw new UserError(
      `\`command: apply\` works on push and workflow_dispatch only, not on ${name}: only merged code is applied. Leave \`command\` out.`,
    );
  }
  if (approve.length > 0 && !(byHand && ["auto", "apply", "list"].includes(command))) {
    throw new UserError(
      "`approve` works only in a run started by hand (workflow_dispatch), with `command` left out or `apply`.",
    );
  }
  if (mode !== "normal" && !byHand && name !== "local") {
    throw new UserError(
      `\`mode: ${mode}\` works only in a run started by hand (workflow_dispatch). Pass it from a workflow input.`,
    );
  }
  if (mode === "destroy" && stacks.length === 0)
    throw new UserError("`mode: destroy` needs `stacks`, to say what is to be destroyed.");
}

async function runCommand(run: Run): Promise<number> {
  const {
    inputs: { command, approve: approved },
    trigger,
  } = run;
  if (command === "list") return list(run);
  if (command === "docs") return docs(run, await changeOrAll(run));
  if (command === "drift" || (command === "auto" && trigger.name === "schedule")) return drift(run);
  if (command !== "plan" && isOnGitHub(run)) {
    if (trigger.name === "push") return applyThenDocs(run);
    if (approved.length > 0) return approve(run);
  }
  const exitCode = await plan(run);
  const checksDocs =
    command === "auto" && trigger.name === "pull_request" && run.settings.docs === "check";
  return checksDocs && !run.signal.aborted
    ? Math.max(exitCode, await docsAside(run, await changeOrAll(run)))
    : exitCode;
}

async function changeOrAll(run: Run): Promise<Change | "all"> {
  return (!run.inputs.all && (await compare(run))?.change) || "all";
}

/** A fault in the docs is reported beside the result of a plan or an apply, and does not take its place. */
function docsAside(run: Run, change: Change | "all"): Promise<number> {
  return docs(run, change).catch((error: unknown) => {
    const isOutage = error instanceof UserError && error.isOutage;
    run.output.annotate({
      severity: isOutage ? "warning" : "error",
      title: "terraform-docs",
      message: describeFault(error),
    });
    return isOutage ? 0 : 1;
  });
}

async function applyThenDocs(run: GitHubRun): Promise<number> {
  const { exitCode, change } = await apply(run);
  // A commit on a branch that changes are promoted to would end its fast-forwards.
  if (run.inputs.command === "apply" || !change || !isMainBranch(run) || run.signal.aborted)
    return exitCode;
  return Math.max(exitCode, await docsAside(run, run.inputs.all ? "all" : change));
}

/** A pull request's comment must not go on showing the plan of an older commit. */
async function reportFault(host: Host, error: unknown): Promise<number> {
  const { trigger, inputs } = host;
  const message = describeFault(error);
  const isPlan =
    trigger.name === "pull_request" && (inputs.command === "auto" || inputs.command === "plan");
  if (isPlan && isOnGitHub(host) && !host.signal.aborted) {
    const report = newReport(host, { kind: "plan", commit: trigger.headSha, error: message });
    publish(host, report);
    await postPlanComment(host, trigger, report, { head: trigger.headSha, base: trigger.baseSha });
  } else {
    host.output.annotate({ severity: "error", message });
  }
  return 1;
}

/** Only a fault of tfpr's own gets a stack trace. */
export function describeFault(error: unknown): string {
  if (error instanceof UserError) return error.message;
  return `tfpr hit a fault of its own. Please report it.\n${(error as Error | undefined)?.stack ?? messageOf(error)}`;
}
