import { expect, test } from "@jest/globals";
import { parse } from "yaml";
import { plainText } from "../../src/model/prose.ts";
import { unmatchedNotes } from "../../src/stacks/readers/notes.ts";
import { repositoryOf } from "../support/builders.ts";

// Suggestions whose parts lie outside the root, or in its code.

const backend = (type: string, inside = "") =>
  `terraform {\n backend "${type}" {\n${inside}\n}\n}\n`;
const s3 = (key: string) => backend("s3", `bucket = "b"\nkey = "${key}"`);
const locals = (...lines: string[]) => `locals {\n${lines.join("\n")}\n}\n`;
const ENV = 'variable "env" {}\n';
const READS = locals("w = terraform.workspace");
const BY_NAME = "{environment}";

async function suggested(files) {
  const repository = await repositoryOf(files);
  const suggestion = repository.suggestionFor(repository.stacks, { includeUnsure: true });
  return parse(suggestion?.snippet.code ?? "{}");
}

const COMPONENTS = {
  "components/dns/main.tf": backend("azurerm") + ENV,
  "components/web/main.tf": backend("azurerm") + ENV,
};

test.each([
  "environments/{environment}/{environment}.tfvars",
  "environments/{environment}.tfvars",
  "envs/{environment}/terraform.tfvars",
  "components/{environment}.tfvars",
])("components get their environments from %s", async (pattern) => {
  const files = ["prod", "test"].map((name) => [pattern.replaceAll(BY_NAME, name), "env = 1"]);
  const { stacks } = await suggested({ ...COMPONENTS, ...Object.fromEntries(files) });
  expect(stacks).toEqual([
    {
      directory: "components/*",
      environments: ["prod", "test"],
      "var-files": [`/${pattern}`],
      "backend-config": ["storage_account_name=FILL_IN", "container_name=FILL_IN", "key=FILL_IN"],
    },
  ]);
});

test("a pipeline's list says which environments a component is in", async () => {
  const { stacks } = await suggested({
    ...COMPONENTS,
    "environments/dev/dev.tfvars": "env = 1",
    "environments/prod/prod.tfvars": "env = 2",
    "environments/other/other.tfvars": "unknown = 2",
    "azure-pipelines.yml": "parameters: [{ default: [{ component: dns, environment: prod }] }]",
  });
  expect(stacks.map(({ environments }) => environments)).toEqual([["prod"], ["dev", "prod"]]);
});

test("files from a folder above load before the root's own", async () => {
  const { stacks } = await suggested({
    "live/app/main.tf": `${s3("k")}${READS}${ENV}variable "owner" {}\nvariable "id" {}\n`,
    "live/app/dev.tfvars": "",
    "live/app/prod.tfvars": "",
    "live/dev.tfvars": "env = 1",
    "live/prod.tfvars": "env = 2",
    "live/account.tfvars": "id = 1",
    "live/unrelated.tfvars": "other = 1",
    "common.tfvars": "owner = 1",
  });
  expect(stacks).toMatchObject([
    {
      environments: ["dev", "prod"],
      "var-files": [
        "/common.tfvars",
        "/live/account.tfvars",
        `/live/${BY_NAME}.tfvars`,
        `${BY_NAME}.tfvars`,
      ],
    },
  ]);
});

test("a root with a state gets a shared file only for a variable that has no value", async () => {
  const files = { "vars/dev.tfvars": "env = 1", "vars/prod.tfvars": "env = 2" };
  expect(await suggested({ ...files, "prod/db/main.tf": s3("k") + ENV })).toEqual({
    stacks: [{ directory: "prod/db", "var-files": ["/vars/prod.tfvars"] }],
  });
  const withDefault = 'variable "env" {\n default = 1\n}\n';
  expect(await suggested({ ...files, "prod/db/main.tf": s3("k") + withDefault })).toEqual({});
});

test.each([
  ['a = terraform.workspace == "live" || "manager" != terraform.workspace'],
  ["w = terraform.workspace", 'a = contains(["live", "manager"], local.w)'],
  [
    "sizes = { live = data.a.b.c, manager = 2, default = 1 }",
    "a = local.sizes[terraform.workspace]",
  ],
  ["sizes = { live = 1, manager = 2 }", "a = lookup(local.sizes, terraform.workspace, 1)"],
])("the files are not the whole list when the code has %s", async (...lines) => {
  const { stacks } = await suggested({
    "app/main.tf": s3("k") + locals(...lines),
    "app/vars/development.tfvars": "",
    "app/vars/production.tfvars": "",
  });
  expect(stacks).toMatchObject([
    { environments: ["development", "production"], workspace: "FILL_IN" },
    {
      environments: ["live", "manager", "FILL_IN"],
      workspace: BY_NAME,
      "var-files": ["vars/FILL_IN.tfvars"],
    },
  ]);
});

test("each root has its own list of workspaces, and the start that its code cuts off", async () => {
  const cuts = (name: string) =>
    s3(name) +
    locals(
      `app = "${name}"`,
      'env = trimprefix(terraform.workspace, "${local.app}-")',
      'a = local.env == "prod"',
    );
  const { stacks } = await suggested({
    "r/a/main.tf": s3("a") + READS,
    "r/b/main.tf": s3("b") + READS,
    "r/c/main.tf": cuts("c"),
    "r/d/main.tf": cuts("d"),
    "r/e/main.tf": s3("e") + locals('a = terraform.workspace == "e-qa"'),
    "environments/d.json": '{ "environments": [{ "name": "dev" }] }',
  });
  expect(stacks.map(Object.values)).toEqual([
    ["r/a", ["FILL_IN"], BY_NAME],
    ["r/b", ["FILL_IN"], BY_NAME],
    ["r/c", ["prod", "FILL_IN"], "{name}-{environment}"],
    ["r/d", ["dev", "FILL_IN"], "{name}-{environment}"],
    ["r/e", ["qa", "FILL_IN"], "{name}-{environment}"],
  ]);
});

test("a workspace of HCP Terraform is named only where the repository makes it", async () => {
  const { stacks } = await suggested({
    "vpc/main.tf":
      'terraform {\n cloud {\n organization = "o"\n workspaces {\n tags = ["a"]\n }\n }\n}\n',
    "variables/dev/vpc.tfvars": "",
    "variables/prod/vpc.tfvars": "",
    "admin/main.tf": 'resource "tfe_workspace" "a" {\n name = "vpc-prod"\n}\n',
  });
  expect(stacks).toMatchObject([
    { environments: ["dev"], workspace: "FILL_IN" },
    { environments: ["prod"], workspace: "{name}-{environment}" },
  ]);
});

test("templates are excluded, but a root with a whole state is none", async () => {
  expect(
    await suggested({
      "new/main.tf": backend("s3", 'bucket = "b"\nkey = "k"\nworkspace_key_prefix = "a/$app_name"'),
      "templates/app/main.tf": s3("t") + READS,
      "_template/main.tf": backend("s3"),
      "mail/templates/main.tf": s3("mail"),
    }),
  ).toEqual({ exclude: ["_template", "new", "templates/app"] });
});

test("the one stack that fits the known parts of a state is named, with a way out", async () => {
  const reader = (key: string) =>
    `${s3(`reads-${key}`)}data "terraform_remote_state" "it" {\nbackend = "s3"\nconfig = { bucket = "state-\${data.a.b.id}", key = "${key}" }\n}\n`;
  const owner = (bucket: string, key: string) =>
    backend("s3", `bucket = "${bucket}"\nkey = "${key}"`);
  const files = {
    "net/main.tf": owner("state-1", "net"),
    "elsewhere/main.tf": owner("other-1", "net"),
    "db1/main.tf": owner("state-1", "db"),
    "db2/main.tf": owner("state-2", "db"),
    "app/main.tf": reader("net"),
    "unsure/main.tf": reader("db"),
  };
  const notesOf = async (id: string, yaml = "") => {
    const { order, stacks } = await repositoryOf(files, yaml);
    const notes = unmatchedNotes(
      order,
      stacks.find((stack) => stack.id === id),
    );
    return notes.map(({ text }) => plainText(text)).join();
  };
  expect(await notesOf("unsure")).not.toContain("fits only");
  const [, override] = (await notesOf("app")).match(/fits only `net`.*`(- .*)`$/);
  expect(await notesOf("app", `overrides:\n  ${override}`)).toBe("");
});

const service = (name: string) => ({
  [`tf/services/${name}/main.tf`]: backend("s3", `key = "${name}"`),
});
const sharedBackends = (pattern: string, more = "") =>
  Object.fromEntries(
    ["dev", "prod"].map((name) => [pattern.replace(BY_NAME, name), `bucket = "${name}"\n${more}`]),
  );

test.each([
  "tf/backends/{environment}.s3.tfbackend",
  "tf/services/backend-{environment}.hcl",
  "environments/{environment}/backend.conf",
])("roots share the backend files %s, which do not say who is where", async (pattern) => {
  const files = { ...service("a"), ...sharedBackends(pattern) };
  const entry = { directory: "tf/services/a", "backend-config": [`/${pattern}`] };
  expect((await suggested(files)).stacks).toEqual([{ ...entry, environments: ["dev", "prod"] }]);

  const { stacks } = await suggested({
    ...files,
    ...service("b"),
    "tf/services/b/prod.tfvars": "",
  });
  expect(stacks).toMatchObject([
    { ...entry, environments: ["FILL_IN"] },
    { ...entry, directory: "tf/services/b", environments: ["prod"] },
  ]);
});

test.each([
  ["holds a whole state", sharedBackends("tf/backends/{environment}.tfbackend", 'key = "other"')],
  ["lies in another part of the repository", sharedBackends("old/x/{environment}.tfbackend")],
  ["is for another backend", { "tf/backends/dev.tfbackend": 'storage_account_name = "a"' }],
])("a backend file that %s is not suggested", async (_, files) => {
  const { stacks } = await suggested({ ...service("a"), ...files });
  expect(stacks).toEqual([{ directory: "tf/services/a", "backend-config": ["bucket=FILL_IN"] }]);
});
