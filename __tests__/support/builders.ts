import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../scripts/toolchain.js";
import { VOCABULARY } from "../../src/commands/vocabulary.ts";
import { parseSettings } from "../../src/config/settings.ts";
import { Masker } from "../../src/masking/masker.ts";
import type { Plan, Secret } from "../../src/model/plan.ts";
import type { Report, StackResult } from "../../src/model/result.ts";
import { parsePlan } from "../../src/plan/parse.ts";
import { Repository } from "../../src/stacks/repository.ts";
import { type Files, scratch } from "./scratch.ts";

// Valid defaults, so that a test says only what it is about.

export const settingsOf = (yaml = "") => parseSettings(yaml, "tfpr.yml", VOCABULARY);

export function maskerOf(...secrets: Secret[]) {
  const masker = new Masker();
  masker.add(secrets);
  return masker;
}

/** An entry of `resource_changes`. `actions` are joined by commas. */
export function change(
  address: string,
  actions: string,
  before: unknown = null,
  after: unknown = null,
  { marks = {}, ...more } = {},
) {
  return {
    address,
    mode: "managed",
    type: address.split(".")[0],
    change: { actions: actions.split(","), before, after, ...marks },
    ...more,
  };
}

export const planOf = (resource_changes: unknown[], more = {}) =>
  parsePlan(JSON.stringify({ resource_changes, ...more }), "normal").plan;

/** A plan of the real AWS provider; see scripts/record-aws.ts. */
export function recorded(name: string) {
  const read = (ending: string) =>
    readFileSync(join(PROJECT, "__tests__/fixtures/aws", name + ending), "utf8");
  return { ...parsePlan(read(".json"), "normal"), planText: read(".txt") };
}

export function resultOf(id: string, plan?: Plan, more: Partial<StackResult> = {}): StackResult {
  return {
    stack: { id, directory: id, environment: id },
    status: plan ? "changes" : "failed",
    takenBecause: [{ code: "main.tf" }, " changed"],
    engine: { name: "terraform", version: "1.15.5" },
    steps: ["fmt", "init", "validate", "tflint", "plan"].map((name) => ({ name, passed: true })),
    findings: [],
    notes: [],
    advice: [],
    plan,
    ...more,
  };
}

export function reportOf(results: StackResult[], more: Partial<Report> = {}): Report {
  const run = { commit: "abc1234", runUrl: "https://github.example/acme/infra/actions/runs/1" };
  return {
    kind: "plan",
    mode: "normal",
    key: "",
    ...run,
    results,
    modules: [],
    notes: [],
    showPlanIds: false,
    ...more,
  };
}

/** Discovers the files as if git tracked them all. */
export function repositoryOf(
  files: Files,
  yaml = "",
  untracked: Files = {},
  environment = {},
  found = new Map(),
) {
  return Repository.discover({
    workspace: scratch({ ...files, ...untracked }),
    files: Object.entries(files).map(([path, content]) => ({
      path,
      isSymlink: typeof content === "object" && "link" in content,
    })),
    settings: settingsOf(yaml),
    settingsFile: ".github/tfpr.yml",
    workingDirectory: ".",
    environment,
    found: Promise.resolve(found),
  });
}
