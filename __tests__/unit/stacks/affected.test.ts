import { expect, test } from "@jest/globals";
import { plainText } from "../../../src/model/prose.ts";
import { repositoryOf, settingsOf } from "../../support/builders.ts";

const backend = (key: string) => `terraform {\n backend "s3" {\n key = "${key}"\n }\n}\n`;
const call = (source: string) => `module "m" {\n  source = "${source}"\n}\n`;
const local = (expression: string) => `locals {\n  a = ${expression}\n}\n`;

const FILES = {
  "envs/main.tf": 'terraform {\n backend "s3" {}\n}\n',
  "envs/modules/idle/main.tf": "",
  "envs/env/dev/s3.tfbackend": "",
  "envs/env/dev/inputs.tfvars": "",
  "envs/env/prod/s3.tfbackend": "",
  "envs/env/prod/inputs.tfvars": { link: "../../../shared/prod.tfvars" },
  "app/main.tf": backend("app") + call("../modules/outer"),
  "app/commented.tf": `# ${call("../modules/idle").replaceAll("\n", "\n# ")}\n${local('"source = \\"../modules/idle\\""')}`,
  "app/reads.tf": local(
    '[file("${path.module}/../policies/x.json"), templatefile("../docs/motd.md", {}), file(var.script), fileset(path.module, "../sql/*.sql")]',
  ),
  "app/dangling.tf": { link: "../nowhere.tf" },
  "app/nested/main.tf": backend("nested"),
  "app-v2/backend.tf": { link: "../shared/backend.tf" },
  "app-v2/.terraform-version": "1.5.7",
  "app-v2/main.tf": call("../vendor/fetched"),
  "json/main.tf.json": JSON.stringify({
    terraform: { backend: { s3: { key: "json" } } },
    module: { m: { source: "../modules/inner" } },
    locals: { a: '${file("../policies/j.json")}' },
  }),
  "日本 語/main.tofu": backend("tofu") + call("./../modules/middle/"),
  "after/main.tf": backend("after"),
  "modules/outer/main.tf": call("../middle"),
  "modules/middle/main.tf": call("../inner") + local('file("${path.module}/../../policies/m.json")'),
  "modules/inner/main.tf": "",
  "modules/idle/main.tf": "",
  "shared/backend.tf": backend("shared"),
  "shared/prod.tfvars": "",
  ".terraform-version": "1.15.5",
};
const YAML = "overrides:\n  - { match: after, depends-on: [app/nested], watch: ['config/{environment}/**'] }\n";
const ENVS = ["envs:dev", "envs:prod"];

const repository = await repositoryOf(FILES, YAML, { "vendor/fetched/main.tf": call("../../modules/behind-fetched") });
const changed = (change: string, ...paths: string[]) => ({ files: paths.map((path) => ({ path, change })) });
// The files go after the first test, and this reads all that selection needs of them.
repository.affectedBy(changed("modified"));
const lone = repository.loneModules(
  changed("modified", "modules/idle/main.tf", "modules/inner/main.tf", "envs/modules/idle/README.md"),
);

test.each([
  ["envs/main.tf", ENVS],
  ["envs/env/dev/inputs.tfvars", ["envs:dev"]],
  ["envs/env/dev/motd.txt", ["envs:dev"]],
  ["envs/env/prod/s3.tfbackend", ["envs:prod"]],
  ["envs/.terraform.lock.hcl", ENVS],
  ["envs/modules/idle/main.tf", []],
  ["shared/prod.tfvars", ["envs:prod"]],
  ["shared/backend.tf", ["app-v2"]],
  ["nowhere.tf", ["app"]],
  ["app/scripts/named-by-a-variable.sh", ["app"]],
  ["app/README.md", []],
  ["app/nested/main.tf", ["after", "app/nested"]],
  ["app-v2/main.tf", ["app-v2"]],
  ["modules/inner/main.tf", ["app", "json", "日本 語"]],
  ["modules/middle/templates/a.tpl", ["app", "日本 語"]],
  ["modules/inner/README.md", []],
  ["modules/idle/main.tf", []],
  ["modules/behind-fetched/main.tf", ["app-v2"]],
  ["policies/x.json", ["app"]],
  ["policies/m.json", ["app", "日本 語"]],
  ["policies/j.json", ["json"]],
  ["policies/other.json", []],
  ["docs/motd.md", ["app"]],
  ["sql/new.sql", ["app"]],
  ["config/after/a.yml", ["after"]],
  ["config/other/a.yml", []],
  ["app-v2/.terraform-version", ["app-v2"]],
  [".terraform-version", ["after", "app", "app/nested", ...ENVS, "json", "日本 語"]],
  [".github/workflows/terraform.yml", []],
])("%s affects %j", (path, expected) => {
  expect([...repository.affectedBy(changed("modified", path)).keys()].sort()).toEqual(expected);
});

test("each stack has its reason", () => {
  const reasons = [...repository.affectedBy(changed("modified", "app/nested/main.tf", "app/nested/b.tf"))].map(
    ([id, why]) => `${id}: ${plainText(why)}`,
  );
  expect(reasons).toEqual(["app/nested: `app/nested/main.tf` and 1 more changed", "after: it depends on `app/nested`"]);
});

test("a changed module that no stack calls is checked on its own", () => {
  expect(lone).toEqual(["modules/idle"]);
});

test.each([
  ["  - { match: envs:prod, env: { TF_VAR_a: b } }", ["envs:prod"]],
  ["  - { match: json, plan-args: [-refresh=false] }", ["json"]],
  ["  - { match: json, tflint: off, protect: [a], advice: { secret-in-state: false } }\nlabels: false", []],
])("the settings edit %j affects %j", (edit, expected) => {
  const settings = { before: settingsOf(YAML + edit), after: settingsOf(YAML) };
  expect([...repository.affectedBy({ ...changed("modified", ".github/tfpr.yml"), settings }).keys()]).toEqual(expected);
});

test("a new environment affects itself alone; a removed one affects none, and is warned about like a stray .tfvars", async () => {
  const grown = await repositoryOf({ ...FILES, "envs/env/qa/s3.tfbackend": "", "app/extra.tfvars": "" });
  expect([...grown.affectedBy(changed("added", "envs/env/qa/s3.tfbackend")).keys()]).toEqual(["envs:qa"]);
  const removal = changed("deleted", "envs/env/old/s3.tfbackend", "envs/env/old/inputs.tfvars");
  expect(grown.affectedBy(removal).size).toBe(0);
  const warnings = await grown.warningsFor(
    { files: [...removal.files, { path: "app/extra.tfvars", change: "added" }] },
    async () => undefined,
  );
  expect(warnings.map(({ text }) => plainText(text))).toEqual([
    expect.stringContaining("removes the environment `envs:old`"),
    expect.stringContaining("No stack loads `app/extra.tfvars`"),
  ]);
});
