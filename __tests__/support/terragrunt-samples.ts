import type { Files } from "./scratch.ts";
import { block, data, quoted, variable } from "./terraform-code.ts";
import { dependency, hook, INCLUDE, inputs } from "./terragrunt.ts";

/**
 * A small Terragrunt repository, in a style that Terragrunt's docs or its users' reports show. A
 * unit keeps its state below `@OUTSIDE@/<its directory>`.
 */
export interface TerragruntSample {
  name: string;
  engine?: "tofu";
  /** tfpr finds a version manager's shim in place of Terraform. */
  hasShim?: true;
  files: Files;
  /** A second commit. */
  change: Files;
  /** The units that the change must not take. */
  untouched?: string[];
  /** Those that it must take and skip. */
  excluded?: string[];
}

const TERRAFORM = 'terraform_binary = "terraform"\n';
const STATE = '"@OUTSIDE@/${path_relative_to_include()}/terraform.tfstate"';
const remoteState = (config: string) =>
  block("remote_state", {
    backend: '"local"',
    generate: '{ path = "backend.tf", if_exists = "overwrite" }',
    config,
  });
const ROOT = TERRAFORM + remoteState(`{ path = ${STATE} }`);

const output = (value: string) => block('output "value"', { value });
const MODULE =
  variable("value", { default: '"default"' }) + data("a", "var.value") + output("var.value");
const terraform = (...inner: string[]) => block("terraform", {}, ...inner);
const source = (path: string) => block("terraform", { source: quoted(path) });
const value = (expression: string) => inputs({ value: expression });
const locals = (values: Record<string, string>) => block("locals", values);
const include = (name: string, path: string, more = {}) =>
  block(`include "${name}"`, { path, ...more });
const extra = (
  more: Record<string, string>,
  commands = "get_terraform_commands_that_need_vars()",
) => block(`extra_arguments ${quoted(commands.replace(/\W/g, ""))}`, { commands, ...more });
const generate = (name: string, code: string) =>
  `generate "${name}" {\n  path      = "${name}.tf"\n  if_exists = "overwrite"\n  contents  = <<EOF\n${code}EOF\n}\n`;
const exclude = (condition: string, actions: string, more = {}) =>
  block("exclude", { if: condition, actions, ...more });
const from = (name: string) => value(`"from \${dependency.${name}.outputs.value}"`);
const MOCK = { mock_outputs: '{ value = "mock" }' };
const TOP = 'run_cmd("--terragrunt-quiet", "git", "rev-parse", "--show-toplevel")';

/** A unit of the shared module. */
const unit = (directory: string, ...configuration: string[]) => ({
  [`${directory}/terragrunt.hcl`]: [
    INCLUDE,
    configuration.some((one) => one.startsWith("terraform {\n  source"))
      ? ""
      : source("${get_repo_root()}/module"),
    ...configuration,
  ].join("\n"),
});
const repository = (...parts: Files[]): Files =>
  Object.assign({ "root.hcl": ROOT, "module/main.tf": MODULE }, ...parts);
const root = (...more: string[]) => ({ "root.hcl": [ROOT, ...more].join("\n") });
const tfvars = (text: string) => `value = ${quoted(text)}\n`;
const NEW_MODULE = { "module/more.tf": data("b") };

export const TERRAGRUNT_SAMPLES: TerragruntSample[] = [
  {
    name: "required-var-files",
    files: repository(
      root(terraform(extra({ required_var_files: '[find_in_parent_folders("common.tfvars")]' }))),
      { "common.tfvars": tfvars("1"), "prod/common.tfvars": tfvars("prod") },
      unit("dev/app"),
      unit("prod/app"),
    ),
    change: { "common.tfvars": tfvars("2") },
    untouched: ["prod/app"],
  },
  {
    name: "optional-var-files",
    files: repository(
      root(
        locals({
          files: '[format("%s/%s.tfvars", get_parent_terragrunt_dir(), get_env("STAGE", "dev"))]',
        }),
        terraform(extra({ optional_var_files: "local.files" })),
      ),
      unit("app"),
    ),
    change: { "dev.tfvars": tfvars("new") },
  },
  {
    name: "var-file-flag",
    files: repository(
      root(terraform(extra({ arguments: `["-var-file", "\${${TOP}}/größe 1.tfvars"]` }))),
      { "größe 1.tfvars": tfvars("1") },
      unit("app"),
    ),
    change: { "größe 1.tfvars": tfvars("2") },
  },
  {
    name: "hierarchy",
    files: repository(
      root(
        locals({ env: 'read_terragrunt_config(find_in_parent_folders("env.hcl"))' }),
        "inputs = merge(local.env.locals)\n",
      ),
      { "dev/env.hcl": locals({ value: '"dev"' }), "prod/env.hcl": locals({ value: '"prod"' }) },
      unit("dev/app"),
      unit("prod/app"),
    ),
    change: { "dev/env.hcl": locals({ value: '"test"' }) },
    untouched: ["prod/app"],
  },
  {
    name: "envcommon",
    files: repository(
      {
        "_envcommon/app.hcl":
          locals({ modules: '"${dirname(find_in_parent_folders("root.hcl"))}/modules"' }) +
          inputs({ tags: '{ team = "a" }' }),
        "modules/v1/main.tf": variable("tags", { type: "map(string)" }) + data("a", "var.tags"),
      },
      unit(
        "app",
        include("common", '"../_envcommon/app.hcl"', { expose: "true", merge_strategy: '"deep"' }),
        block("terraform", { source: '"${include.common.locals.modules}/v1"' }),
        inputs({ tags: '{ name = "app" }' }),
      ),
    ),
    change: { "modules/v1/more.tf": data("b", "var.tags.team") },
  },
  {
    name: "yaml-overrides",
    files: repository(
      root(
        locals({ found: 'try(yamldecode(file(find_in_parent_folders("overrides.yaml"))), {})' }),
        'inputs = merge(yamldecode(file("defaults.yaml")), local.found)\n',
      ),
      { "defaults.yaml": "value: default\n" },
      unit("live/app"),
    ),
    change: { "live/overrides.yaml": "value: nearer\n" },
  },
  {
    name: "feature-flag",
    files: repository(
      unit("app"),
      unit(
        "frozen",
        block('feature "frozen"', { default: "true" }),
        exclude("feature.frozen.value", '["all"]'),
      ),
    ),
    change: NEW_MODULE,
    excluded: ["frozen"],
  },
  {
    name: "exclude-actions",
    files: repository(
      unit("kept", exclude("true", '["destroy"]')),
      unit("never", exclude("true", '["plan", "apply"]', { no_run: "true" })),
      unit("later", exclude("true", '["all_except_output"]')),
    ),
    change: { ...NEW_MODULE, ...unit("later", exclude("false", '["all_except_output"]')) },
    excluded: ["never"],
  },
  {
    name: "exclude-dependencies",
    files: repository(
      { "switch.hcl": locals({ off: "true" }) },
      unit("db"),
      unit(
        "app",
        dependency("db"),
        from("db"),
        exclude('read_terragrunt_config("../switch.hcl").locals.off', '["all"]', {
          exclude_dependencies: "true",
        }),
      ),
    ),
    change: { "switch.hcl": locals({ off: "false" }) },
  },
  {
    name: "disabled-dependency",
    files: repository(
      unit("app", dependency("gone", { ...MOCK, enabled: "false" }), from("gone")),
      unit(
        "web",
        dependency("app", { ...MOCK, enabled: 'run_cmd("echo", "no") == "yes"' }),
        from("app"),
      ),
    ),
    change: NEW_MODULE,
  },
  {
    name: "skip-outputs",
    files: repository(
      { "setup/terragrunt.hcl": INCLUDE, "setup/main.tf": data("a") },
      unit("app", dependency("setup", { ...MOCK, skip_outputs: "true" }), from("setup")),
    ),
    change: NEW_MODULE,
    untouched: ["setup"],
  },
  {
    name: "mocks-for-plan",
    files: repository(
      unit("network", value('"1"')),
      ...[
        ["db", "network"],
        ["app", "db"],
      ].map(([name, upstream]) =>
        unit(
          name,
          dependency(upstream, {
            ...MOCK,
            mock_outputs_allowed_terraform_commands: '["validate", "plan"]',
            mock_outputs_merge_strategy_with_state: '"shallow"',
          }),
          from(upstream),
        ),
      ),
    ),
    change: unit("network", value('"2"')),
  },
  {
    name: "plan-file",
    hasShim: true,
    files: repository(
      root(
        terraform(
          extra({ arguments: '["-out=${get_terragrunt_dir()}/saved plan"]' }, '["plan"]'),
          extra(
            { arguments: '["-parallelism", "2", "${get_terragrunt_dir()}/saved plan"]' },
            '["apply"]',
          ),
          hook("after_hook", "plan", "terraform show -json '${get_terragrunt_dir()}/saved plan'"),
        ),
      ),
      unit("app"),
    ),
    change: NEW_MODULE,
  },
  {
    name: "shallow-merge",
    hasShim: true,
    files: repository(
      { "common.hcl": dependency("db", { ...MOCK, skip_outputs: "true" }) },
      unit("db", value('"1"')),
      unit("app", include("common", '"../common.hcl"'), dependency("db"), from("db")),
    ),
    change: unit("db", value('"2"')),
  },
  {
    name: "deep-merge",
    files: repository(
      { "common.hcl": dependency("db", { ...MOCK, config_path: '"../old"' }) },
      unit("old"),
      unit("db", value('"1"')),
      unit(
        "app",
        include("common", '"../common.hcl"', { merge_strategy: '"deep"' }),
        dependency("db"),
        from("db"),
      ),
    ),
    change: unit("db", value('"2"')),
    untouched: ["old"],
  },
  {
    name: "generated-backend",
    files: repository(
      {
        "root.hcl":
          TERRAFORM + generate("backend", terraform(block('backend "local"', { path: STATE }))),
        "report/terragrunt.hcl": INCLUDE + block("dependencies", { paths: '["../store"]' }),
        "report/main.tf":
          block('data "terraform_remote_state" "store"', {
            backend: '"local"',
            config: '{ path = "@OUTSIDE@/store/terraform.tfstate" }',
          }) + data("a", "data.terraform_remote_state.store.outputs.value"),
      },
      unit("store", value('"1"')),
    ),
    change: unit("store", value('"2"')),
  },
  {
    name: "run-cmd",
    files: repository(
      {
        "root.hcl":
          TERRAFORM +
          remoteState(
            '{ path = run_cmd("sh", "-c", "echo @OUTSIDE@/$(basename $PWD)/terraform.tfstate") }',
          ),
        VERSION: "1\n",
      },
      unit("app", value('run_cmd("sh", "-c", "cat ../VERSION | tr 1 x")')),
    ),
    change: { VERSION: "2\n" },
  },
  {
    name: "computed-dependency",
    files: repository(
      unit("network", value('"1"')),
      unit("app", dependency("network", { config_path: `"\${${TOP}}/network"` }), from("network")),
      unit("last", block("dependencies", { paths: '[for name in ["app"] : "../${name}"]' })),
    ),
    change: unit("network", value('"2"')),
    untouched: ["last"],
  },
  {
    name: "dependency-in-a-read-file",
    files: repository(
      { "shared/deps.hcl": dependency("db", MOCK) },
      unit("db", value('"1"')),
      unit(
        "app",
        locals({ deps: 'read_terragrunt_config("../shared/deps.hcl")' }),
        block("dependencies", { paths: '["../db"]' }),
        value("local.deps.dependency.db.outputs.value"),
      ),
    ),
    change: unit("db", value('"2"')),
  },
  {
    name: "workspaces",
    files: repository(
      {
        "root.hcl":
          TERRAFORM + remoteState('{ path = "@OUTSIDE@/default", workspace_dir = "@OUTSIDE@" }'),
      },
      ...["blue", "green"].map((name) =>
        unit(
          name,
          block(
            "terraform",
            { source: '"../module"' },
            block('before_hook "workspace"', {
              commands: '["plan", "apply"]',
              execute: `["terraform", "workspace", "select", "-or-create", "${name}"]`,
            }),
          ),
          value(quoted(name)),
        ),
      ),
    ),
    change: NEW_MODULE,
  },
  {
    name: "generated-code",
    files: repository(
      root(generate("tags", block('module "tags"', { source: '"${get_repo_root()}/tags"' }))),
      { "tags/main.tf": data("tags") },
      unit("app"),
    ),
    change: { "tags/main.tf": data("tags", '"2"') },
  },
  {
    name: "double-slash",
    files: repository(
      {
        "modules/app/main.tf": block('module "inner"', { source: '"../inner"' }),
        "modules/inner/main.tf": data("a", 'file("${path.module}/../names/a.txt")'),
        "modules/names/a.txt": "1",
      },
      unit("app", source("../modules//app")),
    ),
    change: { "modules/names/a.txt": "2" },
  },
  {
    name: "hook-copies-code",
    files: repository(
      root(
        terraform(
          hook("before_hook", "init", "cp ${get_parent_terragrunt_dir()}/shared/*.tf.in shared.tf"),
        ),
      ),
      { "shared/common.tf.in": data("shared") },
      unit("app"),
    ),
    change: { "shared/common.tf.in": data("shared", '"2"') },
  },
  {
    name: "older-style-with-tofu",
    engine: "tofu",
    files: {
      "terragrunt.hcl":
        remoteState(`{ path = ${STATE} }`) +
        'inputs = jsondecode(read_tfvars_file("${get_parent_terragrunt_dir()}/all.tfvars"))\n',
      "all.tfvars": tfvars("1"),
      "app/terragrunt.hcl": block("include", { path: "find_in_parent_folders()" }),
      "app/main.tf": MODULE,
    },
    change: { "all.tfvars": tfvars("2") },
  },
  {
    name: "computed-include",
    files: repository(
      { "stages/dev.hcl": value('"dev"'), "stages/prod.hcl": value('"prod"') },
      unit(
        "dev-app",
        include("stage", '"../stages/${regex("^[a-z]+", basename(get_terragrunt_dir()))}.hcl"'),
      ),
    ),
    change: { "stages/dev.hcl": value('"test"') },
  },
  {
    name: "state-from-a-read-file",
    files: repository(
      {
        "root.hcl":
          TERRAFORM +
          'remote_state = read_terragrunt_config("${get_parent_terragrunt_dir()}/state.hcl").remote_state\n',
        "state.hcl": remoteState(
          '{ path = "@OUTSIDE@/${basename(get_original_terragrunt_dir())}/terraform.tfstate" }',
        ),
        "policies/a.json": "1",
      },
      unit(
        "app",
        value(
          'join(",", [for name in fileset("../policies", "*.json") : file("../policies/${name}")])',
        ),
      ),
    ),
    change: { "policies/b.json": "2" },
  },
];
