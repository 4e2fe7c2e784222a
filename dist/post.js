import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);

// src/post.ts
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
var deadline = Date.now() + 27e4;
var directory = join(process.env.RUNNER_TEMP ?? "", "tfpr", "running");
function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
var pids = existsSync(directory) ? readdirSync(directory) : [];
if (pids.some(isRunning)) {
  console.log("Waiting for the interrupted Terraform to save its state.");
  while (pids.some(isRunning) && Date.now() < deadline) await sleep(200);
  console.log(
    pids.some(isRunning) ? "::error::Terraform has not stopped. Its state may be incomplete and still locked: check both before the next apply." : "Terraform has stopped. The stack is still due: a re-run or the next merge finishes it."
  );
}
