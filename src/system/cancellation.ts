import { setMaxListeners } from "node:events";

/**
 * Aborts at the first SIGINT or SIGTERM, and ignores later ones: the runner sends SIGTERM 7.5 s
 * after SIGINT, when Terraform may still be saving its state.
 */
export function cancellation(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => controller.abort());
  // Each running program listens.
  setMaxListeners(0, controller.signal);
  return controller.signal;
}
