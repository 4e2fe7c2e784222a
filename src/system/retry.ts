import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { isOutage } from "../model/errors.ts";

export interface RetryOptions {
  /** Ends the waits but not the attempts: a cancelled apply must still be recorded. */
  signal?: AbortSignal;
  /** The seconds to wait before each further attempt. */
  waits?: number[];
  onRetry?: (error: Error) => void;
}

/** Repeats an action for as long as it throws an outage. The last error is thrown. */
export function retryOutages<T>(
  action: (attempt: number) => Promise<T>,
  { signal, waits = [1, 3, 9], onRetry }: RetryOptions = {},
): Promise<T> {
  return pRetry(action, {
    retries: waits.length,
    // The library's own wait ends early only by giving up.
    minTimeout: 0,
    async shouldRetry({ error, retriesConsumed }) {
      if (!isOutage(error)) return false;
      onRetry?.(error);
      await pause(waits[retriesConsumed] ?? 0, signal);
      return true;
    },
  });
}

/** Ends early, with no error, when the run is cancelled. */
export async function pause(seconds: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(seconds * 1000, undefined, { signal }).catch(() => {});
}
