// Drives the apply code through seeded random histories, and prints what the oracle found as JSON.
// Usage: node scripts/run.js simulate HISTORIES [GUARD TO TAKE OUT]
import { playHistory } from "../__tests__/support/simulation/history.ts";

const WITHOUT = {
  "roll-back-guard": { isSuperseded: false, isChangedLater: false },
  "catch-up": { isDue: false },
};

const [histories = "10000", guard] = process.argv.slice(2);
const start = performance.now();
const seen = {};
const failures = [];
for (let seed = 1; seed <= Number(histories); seed++) {
  const { faults, story } = await playHistory(seed, seen, WITHOUT[guard]);
  if (faults.length > 0) failures.push({ seed, faults, story });
}
const kinds = [
  ...new Set(failures.flatMap(({ faults }) => faults.map((one) => one.split(":")[0]))),
];
const seconds = Math.round((performance.now() - start) / 1000);
const [failed, first] = [failures.length, failures.slice(0, 3)];
console.log(JSON.stringify({ seconds, failed, kinds, first, seen }, null, 2));
