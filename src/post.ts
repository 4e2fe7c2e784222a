// The action's post step. Ten seconds after a cancellation the runner kills tfpr, and at the job's
// end whatever tfpr started. Waiting in between gives an interrupted Terraform the time to save its
// state and free its lock.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** GitHub ends a cancelled job by force after five minutes. */
const deadline = Date.now() + 270_000;
const directory = join(process.env.RUNNER_TEMP ?? "", "tfpr", "running");

function isRunning(pid: string): boolean {
  try {
    process.kill(Number(pid), 0);
    // In a container, nobody may be there to reap an orphan.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const pids = existsSync(directory) ? readdirSync(directory) : [];
if (pids.some(isRunning)) {
  console.log("Waiting for the interrupted Terraform to save its state.");
  while (pids.some(isRunning) && Date.now() < deadline) await sleep(200);
  console.log(
    pids.some(isRunning)
      ? "::error::Terraform has not stopped. Its state may be incomplete and still locked: check both before the next apply."
      : "Terraform has stopped. The stack is still due: a re-run or the next merge finishes it.",
  );
}
