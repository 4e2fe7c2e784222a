import { expect, test } from "@jest/globals";
import { noticeInStatus, statusFor } from "../../../src/apply/ledger/statuses.ts";
import { contextOf } from "../../../src/github/stack-status.ts";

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
  const results = statuses.map(
    ([state, description]) =>
      noticeInStatus("", { context: "tfpr/app:prod", state, description }).result,
  );
  expect(contextOf("app:prod")).toBe("tfpr/app:prod");
  expect(results).toEqual([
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
