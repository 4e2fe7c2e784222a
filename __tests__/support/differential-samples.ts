import type { Sample } from "./differential.ts";
import { block, data, quoted, runs, variable } from "./terraform-code.ts";

const settings = (...inner: string[]) => block("terraform", {}, ...inner);
const http = (name: string) => block('backend "http"', { address: quoted(`@STATE@/${name}`) });
const output = (name: string, value: string, more = {}) =>
  block(`output "${name}"`, { value, ...more });
const call = (source: string, more = {}) => block('module "m"', { source, ...more });
/** The mirror has the providers under Terraform's registry, which OpenTofu must be told. */
const provider = (name: string) =>
  settings(
    block("required_providers", {
      [name]: `{ source = "registry.terraform.io/hashicorp/${name}" }`,
    }),
  );
const external = (command: string) =>
  provider("external") +
  block('data "external" "it"', {
    program: `["sh", "-c", ${quoted(`printf '{"text":"%s"}' "$(${command})"`)}]`,
  }) +
  data("a", "data.external.it.result.text");

/** A sample whose root has `main.tf`, and its state on the server. */
function sample(name: string, main: string, more: Partial<Sample> = {}): Sample {
  const at = more.root ? `${more.root}/` : "";
  const files = { [`${at}backend.tf`]: settings(http(name)), [`${at}main.tf`]: main };
  return { name, ...more, files: { ...files, ...more.files } };
}

const size = variable("size", { default: '"default"' }) + data("a", "var.size");
const large = { "prod.tfvars": 'size = "large"\n' };
const inWorkspaces = (name: string) => ({
  "backend.tf": settings(block('backend "local"', { workspace_dir: `"@OUTSIDE@/${name}"` })),
});
const encryption = block(
  "encryption",
  {},
  block('key_provider "pbkdf2" "key"', { passphrase: "var.passphrase", iterations: "200000" }),
  block('method "aes_gcm" "it"', { keys: "key_provider.pbkdf2.key" }),
  block("state", { method: "method.aes_gcm.it" }),
  block("plan", { method: "method.aes_gcm.it" }),
);
const twoModules = {
  "one/main.tf": data("one"),
  "two/main.tf": data("two"),
  "prod.tfvars": 'from = "./two"\n',
};

export const SAMPLES: Sample[] = [
  sample(
    "lifecycle",
    data("kept") + data("gone") + data("replaced", '"1"', { triggers_replace: "1" }),
    {
      change: {
        "main.tf":
          data("kept", '"2"') + data("new") + data("replaced", '"1"', { triggers_replace: "2" }),
      },
    },
  ),
  sample("moved-and-removed", data("old") + data("dropped"), {
    change: {
      "main.tf":
        data("new") +
        block("moved", { from: "terraform_data.old", to: "terraform_data.new" }) +
        block(
          "removed",
          { from: "terraform_data.dropped" },
          block("lifecycle", { destroy: "false" }),
        ),
    },
  }),
  sample("odd-keys", data("a", "each.key", { for_each: 'toset(["a b", "é", "x\\"y", "[0]"])' })),
  sample("outputs-only", output("a", "{ n = 9007199254740993 }"), {
    change: { "main.tf": output("b", '"secret-value"', { sensitive: "true" }) },
  }),
  sample("overridden-default", size, {
    files: { "terraform.tfvars": 'size = "small"\n', ...large },
    varFiles: ["prod.tfvars"],
    change: { "prod.tfvars": 'size = "larger"\n' },
  }),
  sample("precedence", size + variable("zone") + data("b", "var.zone"), {
    files: { "a.auto.tfvars": 'size = "auto"\nzone = "auto"\n', ...large },
    varFiles: ["prod.tfvars"],
    planArgs: ["-var=size=flag"],
    env: { TF_VAR_zone: "environment" },
  }),
  sample("windows-files", size.replaceAll("\n", "\r\n"), {
    files: { "my vars/é.tfvars": 'size = "large"\r\n' },
    varFiles: ["my vars/é.tfvars"],
  }),
  sample("marked-tfvars", size, {
    files: { "prod.tfvars": '\uFEFFsize = "large"\n' },
    varFiles: ["prod.tfvars"],
  }),
  sample("json-syntax", "", {
    files: {
      "main.tf.json": JSON.stringify({
        variable: { size: {} },
        resource: { terraform_data: { a: { input: "${var.size}" } } },
      }),
      "prod.tfvars.json": '{ "size": [1, 2] }',
    },
    varFiles: ["prod.tfvars.json"],
  }),
  sample("override-file", data("a"), { files: { "main_override.tf": data("a", '"2"') } }),
  sample("backend-file", data("a"), {
    files: {
      "backend.tf": settings(block('backend "http"')),
      "state.hcl": 'address = "@STATE@/backend-file"\n',
    },
    backendConfig: ["state.hcl"],
  }),
  sample("nested-modules", call('"../../modules/outer"'), {
    root: "live/app",
    files: {
      "modules/outer/main.tf": call('"../inner"', { count: "2" }),
      "modules/inner/main.tf": data("a", "path.module"),
    },
    change: { "modules/inner/main.tf": data("a", '"${path.module} ${path.root}"') },
  }),
  sample("linked-files", "", {
    root: "app",
    files: { "app/common.tf": { link: "../shared/common.txt" }, "shared/common.txt": data("a") },
  }),
  sample("templates", data("a", '[for name in fileset("../t", "*") : file("../t/${name}")]'), {
    root: "app",
    files: { "t/one.txt": "1", "t/two.txt": "2" },
  }),
  sample(
    "own-path",
    data("a", '[split("eu-west-1", path.cwd)[1], basename(abspath("../../.."))]'),
    {
      root: "eu-west-1/db",
    },
  ),
  sample("git-describe", external("git describe --always --dirty | grep -c dirty")),
  sample("git-module", block('module "m"', { source: '"git::file://@OUTSIDE@/module"' })),
  sample("git-paths", external("git rev-parse --show-prefix")),
  sample("sibling", data("a", 'file("../../beside/name.txt")')),
  sample(
    "archive",
    provider("archive") +
      block('data "archive_file" "code"', {
        type: '"zip"',
        source_dir: '"${path.module}/src"',
        output_path: '"${path.module}/code.zip"',
      }) +
      data("a", "data.archive_file.code.output_md5", {}, runs("test -f code.zip")),
    { files: { "src/index.js": "1" } },
  ),
  sample("workspace", data("a", "terraform.workspace"), {
    files: inWorkspaces("workspace"),
    workspace: "blue",
    stateFile: "workspace/blue/terraform.tfstate",
    change: { "main.tf": data("a", "upper(terraform.workspace)") },
  }),
  sample("workspace-by-environment", data("a", "terraform.workspace"), {
    files: inWorkspaces("by-environment"),
    env: { TF_WORKSPACE: "green" },
    stateFile: "by-environment/green/terraform.tfstate",
  }),
  sample("default-workspace-on-http", data("a", "terraform.workspace"), { workspace: "default" }),
  sample("target", data("a") + data("b"), { planArgs: ["-target=terraform_data.a"] }),
  sample("plan-flags-by-environment", size, {
    env: { TF_CLI_ARGS_plan: "-detailed-exitcode -json -var 'size=from flags'" },
  }),
  sample("all-flags-by-environment", size, {
    files: large,
    env: { TF_CLI_ARGS: "-lock=false -input=false -var-file=prod.tfvars" },
  }),
  sample("debug-log", data("a"), { env: { TF_LOG: "INFO" } }),
  sample("plugin-cache", external("echo cached"), {
    env: { TF_PLUGIN_CACHE_DIR: "@OUTSIDE@/cache" },
  }),
  sample(
    "ephemeral-variable",
    variable("token", { ephemeral: "true" }) +
      data(
        "a",
        '"1"',
        {},
        block('provisioner "local-exec"', { command: '"test ${var.token} = short-lived"' }),
      ),
    { files: { "prod.tfvars": 'token = "short-lived"\n' }, varFiles: ["prod.tfvars"] },
  ),
  sample("const-source", variable("from", { const: "true" }) + call("var.from"), {
    only: "terraform",
    files: twoModules,
    varFiles: ["prod.tfvars"],
  }),
  sample("variable-source", variable("from") + call("var.from"), {
    only: "tofu",
    files: twoModules,
    varFiles: ["prod.tfvars"],
  }),
  sample("variable-backend", variable("name") + data("a"), {
    only: "tofu",
    files: {
      "backend.tf": settings(block('backend "http"', { address: '"@STATE@/${var.name}"' })),
      "prod.tfvars": 'name = "variable-backend"\n',
    },
    varFiles: ["prod.tfvars"],
  }),
  sample("encrypted", variable("passphrase") + settings(encryption) + data("a"), {
    only: "tofu",
    files: { "prod.tfvars": 'passphrase = "correct horse battery staple"\n' },
    varFiles: ["prod.tfvars"],
    change: { "more.tf": data("b") },
  }),
  sample("tofu-files", data("hidden"), { only: "tofu", files: { "main.tofu": data("shown") } }),

  sample("byte-order-mark", size, {
    files: { "prod.tfvars.json": '\uFEFF{ "size": "large" }' },
    varFiles: ["prod.tfvars.json"],
    refusal: /prod\.tfvars\.json.*byte order mark/s,
  }),
  sample("automatic-file", size, {
    files: { "a.auto.tfvars.json": '\uFEFF{ "size": "large" }' },
    refusal: /a\.auto\.tfvars\.json.*byte order mark/s,
  }),
  sample("trailing-comma", size, {
    files: { "prod.tfvars.json": '{ "size": "large", }' },
    varFiles: ["prod.tfvars.json"],
    refusal: /prod\.tfvars\.json/,
  }),
  sample("missing-variable-file", size, {
    env: { TF_CLI_ARGS_plan: "-var-file=nowhere.tfvars" },
    refusal: /nowhere\.tfvars/,
  }),
  sample("hidden-backend", data("a"), {
    only: "tofu",
    files: { "backend.tofu": settings() },
    refusal: /would be lost|no backend/,
  }),
  sample("workspace-in-the-checkout", data("a"), {
    files: {
      "backend.tf": settings(block('backend "local"', { path: '"@OUTSIDE@/unused.tfstate"' })),
    },
    env: { TF_WORKSPACE: "blue" },
    refusal: /would be lost/,
  }),
];
