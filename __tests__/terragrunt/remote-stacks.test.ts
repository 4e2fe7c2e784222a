import { expect, test } from "@jest/globals";
import { plainText } from "../../src/model/prose.ts";
import { repositoryOf } from "../support/builders.ts";
import { newCatalog } from "../support/catalog.ts";
import { block, data } from "../support/terraform-code.ts";
import { component, ROOT_HCL, unit } from "../support/terragrunt.ts";

const STACK = "live/terragrunt.stack.hcl";
const WEB = "live/.terragrunt-stack/web/.terragrunt-stack";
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

test("git's own settings give the access, and a link in the catalog reads no file of the runner", async () => {
  const catalog = newCatalog();
  const path = '"${basename(file("link"))}"';
  catalog.release("v1", {
    "web/terragrunt.stack.hcl": component("unit", "db", catalog.source("db", "v1"), { path }),
    "web/link": { link: `${catalog.path}/outside` },
    outside: "secret",
  });
  const redirect = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.file://${catalog.path}.insteadOf`,
    GIT_CONFIG_VALUE_0: "git@localhost:acme/catalog.git",
  };
  const repository = await liveWith("git@localhost:acme/catalog.git//web", "", redirect);
  expect(ids(repository)).toEqual([`${WEB}/outside`]);
});

test("a stack that cannot be fetched fails the run, until it is excluded", async () => {
  const catalog = newCatalog();
  catalog.release("v1", { "web/terragrunt.stack.hcl": "" });
  for (const [source, cause] of [
    [catalog.source("web", "v9"), "couldn't find remote ref v9"],
    [catalog.source("web", "abcdef12"), "has no commit abcdef12"],
    [catalog.source("wbe", "v1"), "has no wbe/terragrunt.stack.hcl"],
    [catalog.source("../web", "v1"), "has no ../web/terragrunt.stack.hcl"],
    [`git::file://me:hunter2@localhost${catalog.path}/none//web`, "git said"],
  ]) {
    const { message } = await liveWith(source).catch((error) => error);
    expect(message).toContain(`could not fetch \`stack "web"\` in \`${STACK}\``);
    expect(message).toContain(cause);
    expect(message).toContain("list `=live` under `exclude`");
    expect(message).not.toContain("hunter2");
    expect(ids(await liveWith(source, 'exclude: ["=live"]'))).toEqual([]);
  }
});
