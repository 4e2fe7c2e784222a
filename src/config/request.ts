import type { Trigger } from "../model/event.ts";
import type { ChangeSource, Request, Task } from "../model/request.ts";
import type { Inputs } from "../model/settings.ts";

/** The one place that asks for the event's name. `branch` is the one that the run is on. */
export function toRequest(trigger: Trigger, inputs: Inputs, branch?: string): Request {
  const { command } = inputs;
  const isAboutComment =
    trigger.name === "pull_request" && command !== "docs" && command !== "drift";
  return {
    task: taskOf(trigger, inputs),
    onlyLists: command === "list",
    change: changeOf(trigger),
    pull: isAboutComment && command !== "apply" ? trigger : undefined,
    includesReadmes: command === "auto",
    readmeBranch: trigger.name === "merge_group" ? undefined : branch,
    showsPlanIds: trigger.name === "push" || trigger.name === "workflow_dispatch",
  };
}

function taskOf(trigger: Trigger, inputs: Inputs): Task {
  const { command, approve } = inputs;
  if (trigger.name === "pull_request" && trigger.closed)
    return { name: "nothing", reason: "the pull request is closed" };
  if (trigger.name === "push" && trigger.deleted)
    return { name: "nothing", reason: "the branch was deleted" };
  const mismatch = mismatchOf(trigger.name, inputs);
  if (mismatch) return { name: "invalid", reason: mismatch };

  if (command === "plan" || command === "docs" || command === "drift") return { name: command };
  if (approve.length > 0) return { name: "approval", planIds: approve };
  if (trigger.name === "schedule") return { name: "drift" };
  return { name: trigger.name === "push" ? "merge" : "plan" };
}

/** Why the inputs cannot be used with the event. */
function mismatchOf(
  event: Trigger["name"],
  { command, mode, approve, stacks }: Inputs,
): string | undefined {
  const byHand = event === "workflow_dispatch";
  if (command === "apply" && event !== "push" && !byHand)
    return `\`command: apply\` works on push and workflow_dispatch only, not on ${event}: only merged code is applied. Leave \`command\` out.`;
  if (approve.length > 0 && !(byHand && ["auto", "apply", "list"].includes(command)))
    return "`approve` works only in a run started by hand (workflow_dispatch), with `command` left out or `apply`.";
  if (mode !== "normal" && !byHand && event !== "local")
    return `\`mode: ${mode}\` works only in a run started by hand (workflow_dispatch). Pass it from a workflow input.`;
  if (mode === "destroy" && stacks.length === 0)
    return "`mode: destroy` needs `stacks`, to say what is to be destroyed.";
  return undefined;
}

function changeOf(trigger: Trigger): ChangeSource | undefined {
  switch (trigger.name) {
    case "pull_request":
      return { kind: "pull-request", pull: trigger };
    case "merge_group":
      return { kind: "merge-queue", baseSha: trigger.baseSha };
    case "push":
      return { kind: "push", before: trigger.before, forced: trigger.forced };
    case "local":
      return trigger.base === undefined ? undefined : { kind: "work-tree", base: trigger.base };
    default:
      return undefined;
  }
}
