import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { addRunning } from "./running.ts";

/**
 * Aborts at the first SIGINT or SIGTERM, and ignores later ones: the runner sends SIGTERM 7.5 s
 * after SIGINT, when Terraform may still be saving its state. On a runner, the post step sends the
 * signal if this process is still there.
 */
export function cancellation(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => controller.abort());
  // Each running program listens.
  setMaxListeners(0, controller.signal);
  // biome-ignore lint/style/noProcessEnv: this is about the process itself, and no program inherits it.
  const { RUNNER_TEMP } = process.env;
  if (RUNNER_TEMP)
    process.on("exit", addRunning(runningDirectoryIn(RUNNER_TEMP), "tfpr", process.pid).remove);
  return controller.signal;
}

export function runningDirectoryIn(runnerTemp: string): string {
  return join(runnerTemp, "tfpr", "running");
}
