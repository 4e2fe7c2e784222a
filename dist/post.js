import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import {
  listRunning,
  runningDirectoryIn
} from "./chunk-GHDHHWJZ.js";
import "./chunk-OVRNMJZG.js";

// src/post.ts
import { setTimeout as sleep } from "node:timers/promises";
var deadline = Date.now() + 27e4;
var directory = runningDirectoryIn(process.env.RUNNER_TEMP ?? "");
function interruptAll() {
  const programs = listRunning(directory);
  for (const role of ["tfpr", "apply"])
    for (const program of programs) if (program.role === role) program.interrupt();
  return programs.length > 0;
}
if (interruptAll()) {
  console.log("Waiting for the interrupted Terraform to save its state.");
  while (interruptAll() && Date.now() < deadline) await sleep(200);
  console.log(
    interruptAll() ? "::error::Terraform has not stopped. Its state may be incomplete and still locked: check both before the next apply." : "Terraform has stopped. Re-run the job: it finishes the work, or says what a stack needs."
  );
}
