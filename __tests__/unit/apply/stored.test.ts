import { expect, test } from "@jest/globals";
import { outcomesOf, statusFor } from "../../../src/review/progress.ts";

// The literals here lie in users' repositories. Every later release must read them: never edit one.

test("statuses of format 1 are read", () => {
  const statuses = [
    ["pending", "Applying"],
    ["success", "Applied"],
    ["success", "No changes"],
    ["success", "Destroyed"],
    ["success", "Skipped: nothing was applied"],
    ["failure", "Refused: nothing was applied"],
    ["failure", "Plan failed: nothing was applied"],
    ["failure", "Apply failed"],
  ];
  const commits = statuses.map(([state, description]) => ({
    sha: "",
    pulls: [],
    statuses: [{ context: "tfpr/app:prod", state, description }],
  }));
  expect(outcomesOf(commits, "app:prod")).toEqual([
    "applying",
    "applied",
    "no-changes",
    "destroyed",
    "skipped",
    "refused",
    "plan-failed",
    "apply-failed",
  ]);
});

test("an id that GitHub would not take as a context still gets its own", () => {
  const contexts = ["🚀", "🚁", "x".repeat(300), "x".repeat(301)].map(
    (id) => statusFor(id, "applied").context,
  );
  expect(new Set(contexts).size).toBe(4);
  for (const context of contexts) expect(context).toMatch(/^[ -~]{1,255}$/);
});
