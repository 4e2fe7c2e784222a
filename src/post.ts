// The action's post step. Ten seconds after a cancellation the runner kills tfpr, and at the job's
// end whatever tfpr started. Waiting in between gives an interrupted Terraform the time to save its
// state and free its lock. In a `container:` job the cancellation may have reached neither.
import { setTimeout as sleep } from "node:timers/promises";
import { runningDirectoryIn } from "./system/cancellation.ts";
import { listRunning } from "./system/running.ts";

/** GitHub ends a cancelled job by force after five minutes. */
const deadline = Date.now() + 270_000;
const directory = runningDirectoryIn(process.env.RUNNER_TEMP ?? "");

/** False once nothing runs. */
function interruptAll(): boolean {
  const programs = listRunning(directory);
  // tfpr comes first, or it would go on to the next stack.
  for (const role of ["tfpr", "apply"])
    for (const program of programs) if (program.role === role) program.interrupt();
  return programs.length > 0;
}

if (interruptAll()) {
  console.log("Waiting for the interrupted Terraform to save its state.");
  while (interruptAll() && Date.now() < deadline) await sleep(200);
  console.log(
    interruptAll()
      ? "::error::Terraform has not stopped. Its state may be incomplete and still locked: check both before the next apply."
      : "Terraform has stopped. Re-run the job: it finishes the work, or says what a stack needs.",
  );
}
