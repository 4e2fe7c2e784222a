import { expect, test } from "@jest/globals";
import { plainText } from "../../src/model/prose.ts";
import { requireRemoteStacks } from "../../src/stacks/terragrunt/generate.ts";
import { repositoryOf } from "../support/builders.ts";
import { newCatalog } from "../support/catalog.ts";
import { scratch } from "../support/scratch.ts";
import { block, data } from "../support/terraform-code.ts";
import { component, ROOT_HCL, unit } from "../support/terragrunt.ts";

const STACK = "live/terragrunt.stack.hcl";
const NESTED = "live/.terragrunt-stack/web";
const WEB = `${NESTED}/.terragrunt-stack`;
const ENV = { PATH: process.env.PATH, GIT_ALLOW_PROTOCOL: "file" };
const ids = ({ stacks }) => stacks.map(({ id }) => id);
const changeOf = (path: string) => ({ files: [{ path, change: "modified" }] });
const web = (source: string) => component("stack", "web", source, { values: '{ first = "db" }' });
const liveWith = (source: string, yaml = "", env = {}) =>
  repositoryOf(
    { "root.hcl": ROOT_HCL.replace("@STATE@", "http://s"), [STACK]: web(source) },
    yaml,
    {},
    { ...ENV, ...env },
  );

function releasedTwice() {
  const catalog = newCatalog();
  const db = component("unit", "db", catalog.source("units/db", "v1"), { path: "values.first" });
  const app = component("unit", "app", "./app", {
    path: "local.names.app",
    values: '{ db = "../db" }',
  });
  const names = block("locals", { names: 'yamldecode(file("names.yaml"))' });
  const first = catalog.release("v1", {
    "stäcks/my web/terragrunt.stack.hcl": `\ufeff${names}${db}${app}`.replaceAll("\n", "\r\n"),
    "stäcks/my web/names.yaml": "app: shop\n",
    ...unit("stäcks/my web/app", data("a")),
  });
  catalog.release("v2", { "stäcks/my web/terragrunt.stack.hcl": db });
  return { first, at: (ref: string) => catalog.source("stäcks/my web", ref) };
}

test("a stack from another repository has its units, with their states and their order", async () => {
  const repository = await liveWith(releasedTwice().at("v1"));
  const { stacks, order } = repository;
  const summaries = stacks.map((one) => repository.summary(one));
  expect(summaries.map(({ state, problem }) => [state.description, problem])).toEqual([
    [`http address=http://s/${WEB}/db`, undefined],
    [`http address=http://s/${WEB}/shop`, undefined],
  ]);
  expect([...order.readBy(stacks[1])]).toEqual([stacks[0]]);
  expect(repository.inspect(stacks[0], {}).unit.configFiles.sort()).toEqual([STACK, "root.hcl"]);
  for (const path of [STACK, "root.hcl"])
    expect(repository.affectedBy(changeOf(path)).size).toBe(2);
});

test("its ref may be a commit, a short one, a branch or none", async () => {
  const { first, at } = releasedTwice();
  const counts = [first, first.slice(0, 8), "main", ""].map(
    async (ref) => (await liveWith(at(ref))).stacks.length,
  );
  expect(await Promise.all(counts)).toEqual([2, 2, 1, 1]);
});

test("a new ref that drops a unit is warned of, and an old ref that is gone blocks nothing", async () => {
  const { at } = releasedTwice();
  const repository = await liveWith(at("v2"));
  const warnings = async (earlier: string) => {
    const notes = await repository.warningsFor(changeOf(STACK), async () => web(at(earlier)));
    return notes.map(({ text }) => plainText(text));
  };
  expect(await warnings("v1")).toEqual([expect.stringContaining(`the root \`${WEB}/shop\``)]);
  expect(await warnings("deleted")).toEqual([]);
});

test("a fetched stack may name another, but not itself", async () => {
  const catalog = newCatalog();
  const stack = (source: string) => component("stack", "next", source);
  catalog.release("v1", {
    "outer/terragrunt.stack.hcl": stack(catalog.source("middle", "v1")),
    "middle/terragrunt.stack.hcl": stack("./inner"),
    "middle/inner/terragrunt.stack.hcl": component("unit", "db", catalog.source("db", "v1")),
    "loop/terragrunt.stack.hcl": stack(catalog.source("loop", "v1")),
    "own/terragrunt.stack.hcl": stack("${get_terragrunt_dir()}"),
  });
  expect(ids(await liveWith(catalog.source("outer", "v1")))).toEqual([
    `${WEB}/next/.terragrunt-stack/next/.terragrunt-stack/db`,
  ]);
  for (const folder of ["loop", "own"]) {
    const repository = await liveWith(catalog.source(folder, "v1"));
    expect(plainText(repository.summary(repository.stacks[0]).problem.text)).toContain(
      "leads back",
    );
  }
});

test("git's own settings give the access, and a link leads to no file of the runner", async () => {
  const catalog = newCatalog();
  catalog.release("v1", {
    "shared.hcl": component("unit", "db", catalog.source("db", "v1")),
    "web/terragrunt.stack.hcl": { link: "../shared.hcl" },
    "web/outside": { link: `${scratch({ secret: "secret" })}/secret` },
  });
  const redirect = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.file://${catalog.path}.insteadOf`,
    GIT_CONFIG_VALUE_0: "git@localhost:acme/catalog.git",
  };
  const { sources } = await liveWith("git@localhost:acme/catalog.git//web", "", redirect);
  expect(sources.files.list(NESTED)).toEqual([`${NESTED}/terragrunt.stack.hcl`]);
  expect(sources.read(`${NESTED}/terragrunt.stack.hcl`).text).toContain('unit "db"');
});

test("a stack that cannot be fetched fails the run, and its way out keeps the other units", async () => {
  const catalog = newCatalog();
  catalog.release("v1", {
    "web/terragrunt.stack.hcl": component("unit", "db", catalog.source("db", "v1")),
  });
  const good = component("stack", "good", catalog.source("web", "v1"));
  const ofGood = "live/.terragrunt-stack/good/.terragrunt-stack/db";
  for (const [source, cause] of [
    [catalog.source("web", "v9"), "couldn't find remote ref v9"],
    [catalog.source("web", "abcdef12"), "no commit abcdef12"],
    [catalog.source("wbe", "v1"), "no wbe/terragrunt.stack.hcl"],
    [catalog.source("../web", "v1"), "no ../web/terragrunt.stack.hcl"],
    ["git::file://login:hun/ter2@localhost/none//web", "@localhost/none"],
  ]) {
    const open = (yaml: string) => repositoryOf({ [STACK]: good + web(source) }, yaml, {}, ENV);
    const failing = await open("");
    expect(ids(failing)).toEqual([ofGood, NESTED]);
    expect(failing.isExcluded({ id: `${WEB}/db`, directory: `${WEB}/db` })).toBe(true);
    const { text } = failing.summary(failing.stacks[1]).problem;
    for (const part of [`fetch \`stack "web"\` in \`${STACK}\``, cause, `list \`=${NESTED}\``]) {
      expect(plainText(text)).toContain(part);
      expect(() => requireRemoteStacks(failing.sources)).toThrow(part);
    }
    expect(plainText(text)).not.toContain("ter2");

    const excluded = await open(`exclude: ["=${NESTED}"]`);
    expect([ids(excluded), excluded.sources.generated.fetchFailures]).toEqual([[ofGood], []]);
  }
});

test("a stack that git does not fetch fails the pull requests that affect it", async () => {
  const repository = await liveWith("s3::https://localhost/catalog/web");
  const { problem } = repository.summary(repository.stacks[0]);
  expect(plainText(problem.text)).toContain("does not come from git");
  expect([...repository.affectedBy(changeOf(STACK)).keys()]).toEqual([NESTED]);
});
