import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { addRunning } from "./running.ts";

/**
 * Aborts at the first SIGINT or SIGTERM, and ignores later ones: the runner sends SIGTERM 7.5 s
 * after SIGINT, when Terraform may still be saving its state. On a runner, the post step sends the
 * signal if this process is still there.
 */
export function cancellation(runnerTemp?: string): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => controller.abort());
  // Each running program listens.
  setMaxListeners(0, controller.signal);
  if (runnerTemp)
    process.on("exit", addRunning(runningDirectoryIn(runnerTemp), "tfpr", process.pid).remove);
  return controller.signal;
}

export function runningDirectoryIn(runnerTemp: string): string {
  return join(runnerTemp, "tfpr", "running");
}
