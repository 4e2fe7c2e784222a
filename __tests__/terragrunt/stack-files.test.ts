import { expect, test } from "@jest/globals";
import { plainText } from "../../src/model/prose.ts";
import { repositoryOf } from "../support/builders.ts";
import { block, data } from "../support/terraform-code.ts";
import { component, dependency, INCLUDE, ROOT_HCL, unit } from "../support/terragrunt.ts";

const ids = (stacks) => [...stacks].map(({ id }) => id);
const changeOf = (path: string, change = "modified") => ({ files: [{ path, change }] });
const affected = (repository, path: string) => [...repository.affectedBy(changeOf(path)).keys()];
const problemOf = (repository, id: string) =>
  plainText(repository.summary(repository.stacks.find((one) => one.id === id)).problem.text);

const STACK = "live/terragrunt.stack.hcl";
const DB = "live/.terragrunt-stack/db";
const APP = "live/.terragrunt-stack/web/.terragrunt-stack/app";
const BESIDE = "live/beside";
const OF_DB = component("unit", "db", "../catalog/units/db");
const FILES = {
  "root.hcl": ROOT_HCL.replace("@STATE@", "http://s"),
  "modules/app/main.tf": data("a"),
  ...unit("catalog/units/db", block("terraform", {}, block('backend "http"', {})) + data("a")),
  ...unit("catalog/units/unused", data("a")),
  "catalog/units/app/terragrunt.hcl":
    INCLUDE +
    block("terraform", { source: '"${get_repo_root()}/modules//${try(values.module, "app")}"' }) +
    dependency("db", { config_path: "values.db" }),
  "catalog/stacks/web/terragrunt.stack.hcl": component(
    "unit",
    "app",
    "${get_repo_root()}/catalog/units/app",
    { values: '{ db = "../../../${values.database}" }' },
  ),
  "catalog/stacks/idle/terragrunt.stack.hcl": component("unit", "db", "../../units/db"),
  "live/names.yaml": "database: db\n",
  [STACK]:
    block("locals", { names: 'yamldecode(file("names.yaml"))' }) +
    OF_DB +
    component("unit", "beside", "../catalog/units/db", { no_dot_terragrunt_stack: "true" }) +
    component("stack", "web", "../catalog/stacks/web", { values: "local.names" }),
};

test("each unit of a stack file is a stack, at any depth, and the catalog has none", async () => {
  const stale = unit("live/.terragrunt-stack/removed", "");
  const repository = await repositoryOf(FILES, "", { ...stale, [`${DB}/old.tf`]: data("b") });
  const { stacks, order, sources } = repository;
  expect(stacks.map((one) => [one.id, repository.summary(one).state.description])).toEqual(
    [DB, APP, BESIDE].map((id) => [id, `http address=http://s/${id}`]),
  );
  expect(stacks.flatMap((one) => repository.summary(one).problem ?? [])).toEqual([]);
  expect(ids(order.readBy(stacks[1]))).toEqual([DB]);
  expect(sources.filesIn(DB)).toEqual([`${DB}/main.tf`]);
  expect(repository.inspect(stacks[1], {}).unit).toMatchObject({
    module: "modules/app",
    stackDirectories: ["live"],
  });
  expect(repository.loneModules("all")).toEqual(["catalog/units/unused"]);

  for (const path of [STACK, "root.hcl", "live/names.yaml"])
    expect(affected(repository, path).sort()).toEqual([DB, APP, BESIDE]);
  for (const path of ["catalog/units/db/main.tf", "catalog/units/db/terragrunt.hcl"])
    expect(affected(repository, path)).toEqual([DB, BESIDE]);
  for (const path of ["modules/app/main.tf", "catalog/stacks/web/terragrunt.stack.hcl"])
    expect(affected(repository, path)).toEqual([APP]);
  for (const path of ["catalog/units/db/README.md", "catalog/units/unused/main.tf"])
    expect(affected(repository, path)).toEqual([]);
});

test("a unit that is taken out of a stack file is warned of, and one of a catalog is not", async () => {
  const repository = await repositoryOf(FILES);
  const earlier = {
    [STACK]: FILES[STACK] + component("unit", "gone", "../catalog/units/db"),
    "catalog/units/old/terragrunt.hcl": INCLUDE,
  };
  const warnings = async (path: string, kind: string) => {
    const notes = await repository.warningsFor(changeOf(path, kind), async (one) => earlier[one]);
    return notes.map(({ text }) => plainText(text));
  };
  expect(await warnings(STACK, "modified")).toEqual([
    expect.stringContaining("deletes or moves the root `live/.terragrunt-stack/gone`."),
  ]);
  expect(await warnings("catalog/units/old/terragrunt.hcl", "deleted")).toEqual([]);
});

test("units from elsewhere are ordered by their values, and by autoinclude", async () => {
  const remote = "git::https://example.com/catalog.git//units/x?ref=v1";
  const reads = block('dependency "a"', { config_path: "unit.a.path" });
  const repository = await repositoryOf({
    "root.hcl": FILES["root.hcl"],
    "live/region.hcl": "",
    "units/mine/terragrunt.hcl": "inputs = {\n  name = values.name\n}\n",
    [STACK]:
      component("unit", "a", remote, { values: '{ needs = "../b", other = "../none" }' }) +
      component("unit", "b", remote) +
      block('unit "c"', { source: `"${remote}"`, path: '"c"' }, block("autoinclude", {}, reads)),
  });
  const { stacks, order } = repository;
  const [a, b, c] = stacks;
  expect(stacks.map((one) => ids(order.readBy(one)))).toEqual([[b.id], [], [a.id]]);
  expect(repository.summary(c).state.description).toBe(`http address=http://s/${c.id}`);
  expect(repository.summary(c).problem).toBeUndefined();
  expect(affected(repository, "live/region.hcl")).toHaveLength(3);
});

test.each([
  [component("stack", "x", "git::file:///none//x?ref=${local.unknown}"), "work out the `source`"],
  [component("unit", "x", "../none"), "empty, missing"],
  [component("unit", "x", "", { source: 'run_cmd("where")' }), "cannot work out the `source`"],
  [component("unit", "x", "../catalog/units/db", { path: '"../../x"' }), "the `path`"],
  [component("unit", "x", "../catalog/units/db", { path: '"db"' }), "of another block"],
])("%s fails its stack, and the other units are neither lost nor orphans", async (text, why) => {
  const files = { ...FILES, [STACK]: OF_DB + text };
  const repository = await repositoryOf(files);
  expect(problemOf(repository, "live")).toContain(why);
  expect(affected(repository, STACK)).toContain("live");
  expect(repository.isExcluded({ id: APP, directory: APP, environment: "app" })).toBe(true);
  expect(ids((await repositoryOf(files, 'exclude: ["=live"]')).stacks)).toContain(DB);
});

test("a stack that holds itself ends", async () => {
  const own = component("stack", "again", "${get_repo_root()}/catalog/loop");
  const repository = await repositoryOf({ [STACK]: own, "catalog/loop/terragrunt.stack.hcl": own });
  expect(problemOf(repository, "live/.terragrunt-stack/again")).toContain("leads back");
});

test("a loop over the values file names a unit's dependencies, and no other unit", async () => {
  const after = (names: string) => ({ values: `{ after = ${names} }` });
  const { stacks, order } = await repositoryOf({
    "units/x/terragrunt.hcl":
      block("locals", { all: 'jsondecode(read_tfvars_file("terragrunt.values.hcl"))' }) +
      block("dependencies", { paths: '[for one in local.all.after : "../${one}" if one != "c"]' }),
    [STACK]:
      component("unit", "a", "../units/x", after('["b", "c"]')) +
      component("unit", "b", "../units/x", after("[]")) +
      component("unit", "c", "../units/x", after('["a"]')),
  });
  const [a, b] = ids(stacks);
  expect(stacks.map((one) => ids(order.upstreamOf(one)).sort())).toEqual([[b], [], [a, b]]);
});
