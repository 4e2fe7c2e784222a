// Preloaded into the action, so that a wait of seconds for GitHub takes a fiftieth of that.
import { syncBuiltinESMExports } from "node:module";
import promises from "node:timers/promises";

/** @actions/exec gives up on a child's output after this long. */
const EXEC_GRACE = 10_000;
const shorten = (delay) =>
  delay >= 1000 && delay <= 60_000 && delay !== EXEC_GRACE ? delay / 50 : delay;

const { setTimeout, setInterval } = globalThis;
const sleep = promises.setTimeout;
globalThis.setTimeout = (callback, delay, ...rest) => setTimeout(callback, shorten(delay), ...rest);
globalThis.setInterval = (callback, delay, ...rest) =>
  setInterval(callback, shorten(delay), ...rest);
promises.setTimeout = (delay, ...rest) => sleep(shorten(delay), ...rest);
syncBuiltinESMExports();
