import { readFileSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { getInput } from "@actions/core";
import { describeFault, execute } from "./commands/execute.ts";
import { parseInputs } from "./config/inputs.ts";
import { toRequest } from "./config/request.ts";
import { parseTrigger, parseWorkflowRun, runnerVariable } from "./config/workflow.ts";
import { GitHub } from "./github/client.ts";
import { runnerOutput } from "./output/runner.ts";
import { learnJobSecrets, newMasker } from "./pipeline/job-secrets.ts";
import { cancellation } from "./system/cancellation.ts";

const masker = newMasker();
const output = runnerOutput(masker, process.env.GITHUB_STEP_SUMMARY);
const variable = (name: string): string => runnerVariable(process.env, name);
/** A plan runs the pull request's code, which has no business with the action's own credentials. */
const isForChildren = ([name]: [string, unknown]): boolean =>
  !name.startsWith("INPUT_") && name !== "ACTIONS_RUNTIME_TOKEN";

// Left alone, V8 lets a large plan's garbage grow to three times what is in use, beside Terraform.
setFlagsFromString("--heap-growing-percent=100");

// A cancelled container job closes the log under tfpr, which must live to record its apply.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  const payload: unknown = JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8"));
  const inputs = parseInputs(getInput, availableParallelism());
  if (inputs.orgToken) masker.add([inputs.orgToken]);
  const workflow = parseWorkflowRun(process.env, payload);
  const trigger = parseTrigger(variable("GITHUB_EVENT_NAME"), payload);
  const signal = cancellation(variable("RUNNER_TEMP"));
  const environment = Object.fromEntries(Object.entries(process.env).filter(isForChildren));
  const workspace = realpathSync(variable("GITHUB_WORKSPACE"));
  await learnJobSecrets(masker, workspace, environment);
  process.exitCode = await execute({
    inputs,
    request: toRequest(trigger, inputs, workflow),
    workflow,
    github: new GitHub(workflow, inputs.githubToken, output.info, signal),
    output,
    masker,
    environment,
    workspace,
    tempDirectory: join(variable("RUNNER_TEMP"), "tfpr"),
    cacheDirectory: variable("RUNNER_TOOL_CACHE"),
    signal,
  });
} catch (error) {
  output.annotate({ severity: "error", message: describeFault(error) });
  process.exitCode = 1;
}
output.end(process.exitCode !== 0, process.env);
