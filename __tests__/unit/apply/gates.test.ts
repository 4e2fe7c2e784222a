import { expect, test } from "@jest/globals";
import { gatesOnApproval, gatesOnPlan, rollBackGate } from "../../../src/apply/gates.ts";
import { STACK_DEFAULTS } from "../../../src/config/settings.ts";
import { change, planOf } from "../../support/builders.ts";

const PLAN_ID = "app@0123456789abcdef";
const MERGE = {
  commit: "c",
  branch: "main",
  defaultBranch: "main",
  isRerun: false,
  mode: "normal",
};
const RERUN = { ...MERGE, isRerun: true };
const APPROVAL = { ...MERGE, approval: { planIds: [PLAN_ID] }, actor: "Somebody" };
const stackWith = (settings = {}) => ({ id: "app", settings: { ...STACK_DEFAULTS, ...settings } });
const codeOf = (stop) => (typeof stop === "object" ? `${stop.status} ${stop.verdict.code}` : stop);

test.each([
  [{}, APPROVAL, undefined],
  [{ apply: "never" }, MERGE, undefined],
  [{ apply: "never" }, APPROVAL, "refused never"],
  [{ approvers: ["somebody"] }, APPROVAL, undefined],
  [{ approvers: ["on-call"] }, APPROVAL, "refused not-an-approver"],
  [{ approvers: ["on-call"] }, { ...APPROVAL, actor: undefined }, "refused not-an-approver"],
  [{ branch: "release" }, APPROVAL, "refused other-branch"],
  [{}, { ...APPROVAL, branch: undefined }, "refused other-branch"],
  [{}, { ...APPROVAL, isRerun: true }, "refused approval-on-rerun"],
])("the gates on an approval, with settings %j (%#)", (settings, request, code) => {
  expect(codeOf(gatesOnApproval(stackWith(settings), request))).toBe(code);
});

test.each([
  [{ isSuperseded: true }, MERGE, "skipped superseded"],
  [{ isSuperseded: true }, APPROVAL, "refused superseded"],
  [{ isChangedLater: true }, MERGE, undefined],
  [{ isChangedLater: true }, RERUN, "skipped superseded"],
  [{ isAppliedHere: true }, RERUN, "skipped already-applied"],
  [{}, RERUN, undefined],
])("the roll-back gate on %j (%#)", (progress, request, code) => {
  expect(codeOf(rollBackGate(progress, request))).toBe(code);
});

const VANISHED = {
  entry: { applied: { state: { hasResources: true } } },
  state: { exists: false },
};
const ACTION_LEFT = { entry: { actionsLeft: ["action.a.b"] }, plan: planOf([]) };

test.each([
  ["an ordinary plan", {}, {}, "review", "apply"],
  ["an empty plan", {}, { plan: planOf([]) }, "apply", "apply"],
  ["apply: always", { apply: "always" }, {}, "apply", "apply"],
  ["apply: manual", { apply: "manual" }, {}, "skipped manual", "apply"],
  ["another plan id", {}, { planId: "app@ffffffffffffffff" }, "review", "refused other-plan"],
  ["protect", { apply: "always", protect: ["a.*"] }, {}, "refused protected", "refused protected"],
  [
    "a state that would be lost",
    {},
    { stateIsLost: true },
    "refused state-is-lost",
    "refused state-is-lost",
  ],
  ["a state that has vanished", { apply: "always" }, VANISHED, "refused state-is-missing", "apply"],
  ["an action that was left", {}, ACTION_LEFT, "refused actions-left", "apply"],
])("the gates on %s, for a merge and for an approval", (_, settings, more, onMerge, onApproval) => {
  const facts = {
    stack: stackWith(settings),
    entry: {},
    plan: planOf([change("a.b", "delete", {})]),
    planId: PLAN_ID,
    ...more,
  };
  expect([MERGE, APPROVAL].map((request) => codeOf(gatesOnPlan(facts, request)))).toEqual([
    onMerge,
    onApproval,
  ]);
});
