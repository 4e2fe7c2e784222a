import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { plainText } from "../../src/model/prose.ts";
import { parsePlan } from "../../src/plan/parse.ts";
import { unlessReviewed } from "../../src/review/judge.ts";
import { planIdOf } from "../../src/review/plan-id.ts";
import { decodeRecord, encodeRecord } from "../../src/review/record.ts";
import { stackRecordOf } from "../../src/review/stack-record.ts";
import { maskerOf, resultOf } from "../support/builders.ts";
import { offlineEnvironment, program, succeed } from "../support/programs.ts";
import {
  BASE,
  changedResources,
  EDITS,
  factsOf,
  isReviewed,
  moduleCode,
  type Service,
} from "../support/review-model.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

// Two pull requests on one stack: the first is applied after the second was planned. Each pair is a
// module of its own, so that one run of the real Terraform plans many.

const BATCHES = 12;
const PAIRS_IN_BATCH = 20;
/** Edits that meet in one resource or output. */
const THEMES = [
  [
    "add an instance",
    "add an instance",
    "remove an instance",
    "resize an instance",
    "change an output",
  ],
  ["toggle a zone", "toggle a rule", "reorder a list"],
  ["rotate the secret", "change the engine", "rename the queue"],
  ["retier the database", "allow force_destroy", "delete the database", "set a default tag"],
  ["replace the server", "set a default tag", "add an instance", "resize an instance"],
];

const pair = fc.constantFrom(...THEMES).chain((theme) => {
  const edit = fc.tuple(fc.constantFrom(...theme), fc.constantFrom(0, 1, 2));
  const edits = fc.array(edit, { minLength: 1, maxLength: 2 });
  return fc.record({
    first: edits,
    second: edits,
    /** The second was planned after the first was merged, but before it was applied. */
    isFollowUp: fc.boolean(),
    /** What happens between the first apply and the second merge, with no review. */
    unseen: fc.constantFrom("nothing", "nothing", "nothing", "nothing", "a variable", "a hand"),
    variable: edit,
  });
});

function edited(service: Service, edits): Service {
  const result = { ...service };
  for (const [name, n] of edits) Object.assign(result, EDITS[name](result, n));
  return result;
}

async function terraformWith(count: number) {
  const names = Array.from({ length: count }, (_, index) => `pair${index}`);
  const calls = names.map(
    (name) => `module "${name}" { source = "./${name}" }
      output "${name}_ids" { value = module.${name}.ids }
      output "${name}_summary" { value = module.${name}.summary }\n`,
  );
  const [cwd, env] = [scratch({ "main.tf": calls.join("") }), offlineEnvironment()];
  const run = (...args: string[]) => succeed(program("terraform"), args, { cwd, env });
  const write = (services: Service[]) =>
    writeFiles(
      cwd,
      Object.fromEntries(names.map((name, at) => [`${name}/main.tf`, moduleCode(services[at])])),
    );
  write(names.map(() => BASE));
  await run("init");
  await run("apply", "-auto-approve");
  return {
    apply: () => run("apply", "plan"),
    async plan(services: Service[]) {
      write(services);
      await run("plan", "-out=plan");
      const whole = JSON.parse(await run("show", "-json", "plan"));
      return names.map((name) => partOf(whole, name));
    },
    editState(edit: (resources) => void) {
      const path = join(cwd, "terraform.tfstate");
      const state = JSON.parse(readFileSync(path, "utf8"));
      edit(state.resources);
      writeFileSync(path, JSON.stringify(state));
    },
  };
}

/** The plan of one module, as if it were a stack. */
function partOf(whole, name: string) {
  const isOwn = ({ address }) => `${address}.`.startsWith(`module.${name}.`);
  const outputs = Object.entries(whole.output_changes).filter(([key]) =>
    key.startsWith(`${name}_`),
  );
  const child_modules = whole.prior_state.values.root_module.child_modules.filter(isOwn);
  const { root_module } = whole.configuration;
  const json = JSON.stringify({
    resource_changes: whole.resource_changes.filter(isOwn),
    output_changes: Object.fromEntries(outputs),
    prior_state: { values: { root_module: { child_modules } } },
    configuration: {
      root_module: { ...root_module, module_calls: { [name]: root_module.module_calls[name] } },
    },
  });
  const { plan, secrets } = parsePlan(json, "normal");
  const options = { masker: maskerOf(...secrets), volatile: [] };
  return { plan, options, planId: planIdOf("app", plan, "normal", options) };
}

function recordOf({ plan, options, planId }) {
  const stacks = [stackRecordOf(resultOf("app", plan, { planId }), options)];
  return decodeRecord(encodeRecord({ head: "", base: "", stacks })).stacks[0];
}

async function outcomesOf(pairs) {
  const terraform = await terraformWith(pairs.length);
  const applied = pairs.map(({ first }) => edited(BASE, first));
  const shown = pairs.map(({ second, isFollowUp }, at) =>
    edited(isFollowUp ? applied[at] : BASE, second),
  );
  const final = pairs.map(({ second, unseen, variable }, at) =>
    edited(applied[at], unseen === "a variable" ? [...second, variable] : second),
  );
  const seconds = await terraform.plan(shown);
  const firsts = await terraform.plan(applied);
  await terraform.apply();

  const found = applied.map(factsOf);
  terraform.editState((resources) => {
    for (const [at, { unseen, variable }] of pairs.entries()) {
      if (unseen !== "a hand") continue;
      const name = variable[1] === 0 && applied[at].db ? "db" : "policy";
      const resource = resources.find(
        (one) => one.module === `module.pair${at}` && one.name === name,
      );
      const { input } = resource.instances[0].attributes;
      if (name === "db") input.value.tier = found[at].db.tier = "by hand";
      else input.value = found[at].policy.items = "by hand";
    }
  });
  const merges = await terraform.plan(final);

  return merges.map(({ plan, options, planId }, at) => {
    const facts = {
      earlier: factsOf(BASE),
      shown: factsOf(shown[at]),
      applied: factsOf(applied[at]),
      found: found[at],
      final: factsOf(final[at]),
    };
    // The model is true to Terraform.
    expect(plan.changes.map(({ address }) => address.split("terraform_data.")[1]).sort()).toEqual(
      changedResources(facts.found, facts.final)
        .filter((name) => name !== "output")
        .sort(),
    );
    const verdict = unlessReviewed(
      plan,
      planId,
      { reviews: [{ pull: 2, base: "", stack: recordOf(seconds[at]) }] },
      options,
      { appliedSince: [recordOf(firsts[at])], stateIsLedgers: pairs[at].unseen !== "a hand" },
    );
    return {
      pair: JSON.stringify(pairs[at]),
      isReviewed: isReviewed(facts),
      isApplied: !verdict,
      isNewPlan: plan.hasChanges && planId !== seconds[at].planId,
      differences: verdict?.differences.map(plainText),
    };
  });
}

test("of 240 overlapping pairs, a merge is applied exactly when its outcome was reviewed", async () => {
  const outcomes = [];
  for (let batch = 0; batch < BATCHES; batch++) {
    const seed = Number(process.env.SEED ?? 2) * BATCHES + batch;
    outcomes.push(
      ...(await outcomesOf(fc.sample(pair, { seed, numRuns: PAIRS_IN_BATCH, unbiased: true }))),
    );
  }
  expect(outcomes.filter(({ isReviewed, isApplied }) => isReviewed !== isApplied)).toEqual([]);
  // Both answers are common, among plans that are not simply the reviewed one.
  const judged = outcomes.filter(({ isNewPlan }) => isNewPlan);
  expect(judged.filter(({ isApplied }) => isApplied).length).toBeGreaterThan(60);
  expect(judged.filter(({ isApplied }) => !isApplied).length).toBeGreaterThan(40);
}, 900_000);
