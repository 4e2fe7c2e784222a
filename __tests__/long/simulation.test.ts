import { expect, test } from "@jest/globals";
import { succeed } from "../support/programs.ts";

// The simulation runs in a process of its own, since jest's sandbox makes it several times slower.
async function simulate(...args: string[]) {
  return JSON.parse(
    await succeed(process.execPath, ["scripts/run.js", "simulate", ...args], { env: process.env }),
  );
}

test("10,000 histories apply nothing unreviewed, lose nothing in silence and roll nothing back", async () => {
  const { failed, first, seen } = await simulate("10000");
  expect({ failed, first }).toEqual({ failed: 0, first: [] });
  const wanted = [
    ...["push that is dropped", "push that is late", "re-run", "simultaneous runs", "force push"],
    ...["failed writes", "dying runner", "statuses expire", "change by hand", "apply", "overlap"],
    ...["superseded", "held", "waits", "not-reviewed", "already-applied"],
  ];
  expect(wanted.filter((what) => !(seen[what] >= 50))).toEqual([]);
});

test.each([
  ["roll-back-guard", "rolled back"],
  ["catch-up", "lost in silence"],
])("with the %s taken out, the oracle finds a change %s", async (guard, fault) => {
  expect((await simulate("500", guard)).kinds).toContain(fault);
});
