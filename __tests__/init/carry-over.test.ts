import { expect, test } from "@jest/globals";
import { parse } from "yaml";
import { hostedAdvice } from "../../src/init/hcp-advice.ts";
import { existingSettings, firstSettings } from "../../src/init/settings.ts";
import { repositoryOf } from "../support/builders.ts";

const backend = (inside: string) => `terraform {\n backend "s3" {\n${inside}\n}\n}\n`;
const s3 = (key: string) => backend(`bucket = "b"\nkey = "${key}"`);
const roots = (...names: string[]) =>
  Object.fromEntries(names.map((name) => [`${name}/main.tf`, s3(name)]));

async function init(files) {
  const discover = (yaml: string) => repositoryOf(files, yaml);
  const { text = "", repository, paragraphs } = await firstSettings(await discover(""), discover);
  const row = (stack) => [repository.summary(stack).state.description, ...stack.varFiles].join(" ");
  const byId = (read) => Object.fromEntries(repository.stacks.map((one) => [one.id, read(one)]));
  return {
    settings: parse(text),
    said: paragraphs.join("\n"),
    states: byId(row),
    upstream: byId((one) => [...repository.order.upstreamOf(one)].map(({ id }) => id).sort()),
    setting: (key: string) => byId((one) => one.settings[key]),
  };
}

test("Atlantis: workspaces, files, flags, order, versions and what is watched", async () => {
  const { settings, states, upstream, setting, said } = await init({
    ...roots("net", "by-hand"),
    "net/env/blue.tfvars": "",
    "app/main.tf": `${backend('bucket = "b"')}module "m" {\n source = "../modules/m"\n}\n`,
    "app/vars/dev.tfvars": "",
    "app/vars/prod.tfvars": "",
    "modules/m/main.tf": "",
    "modules/other/main.tf": "",
    "shared/users.yaml": "",
    "atlantis.yaml": `\ufeffversion: 3
automerge: true
projects:
  - { name: net, dir: ./net/, workspace: blue, terraform_version: 1.10, branch: /^main$/ }
  - &app
    name: app-dev
    dir: app
    workspace: dev
    workflow: app
    terraform_version: v1.9.8
    execution_order_group: 1
    apply_requirements:
    autoplan: { when_modified: ["*.tf", "../modules/**/*.tf", "../shared/*.yaml", "!x"] }
  - { <<: *app, name: app-prod, workspace: prod, depends_on: [app-dev], autoplan: { enabled: false } }
  - dir: gone
workflows:
  app:
    plan:
      steps:
        - env: { name: REGION, value: eu }
        - env: { name: TOKEN, command: vault read token }
        - run: rm -rf .terraform && ./decrypt.sh
        - init: { extra_args: ['-backend-config="key=$REGION/\${WORKSPACE}"', -backend-config=token=$TOKEN] }
        - plan: { extra_args: [-var-file, vars/$WORKSPACE.tfvars, -var, "a=b c", -lock=false] }
`.replaceAll("\n", "\r\n"),
  });
  expect(states).toEqual({
    net: "s3 bucket=b key=net workspace=blue net/env/blue.tfvars",
    "app:dev": "s3 bucket=b key=eu/dev workspace=dev app/vars/dev.tfvars",
    "app:prod": "s3 bucket=b key=eu/prod workspace=prod app/vars/prod.tfvars",
  });
  expect(settings.stacks).toContainEqual({
    directory: "app",
    environments: ["dev", "prod"],
    workspace: "{environment}",
    "var-files": ["vars/{environment}.tfvars"],
    "backend-config": ["key=eu/{environment}"],
  });
  expect(upstream).toEqual({ net: [], "app:dev": ["net"], "app:prod": ["app:dev", "net"] });
  expect(setting("engineVersion")).toEqual({
    net: "1.10",
    "app:dev": "1.9.8",
    "app:prod": "1.9.8",
  });
  expect(setting("watch")["app:dev"]).toEqual(["shared/*.yaml"]);
  expect(setting("planArgs")["app:dev"]).toEqual(["-var=a=b c", "-lock=false"]);
  expect(setting("env")).toMatchObject({ net: {}, "app:dev": { REGION: "eu" } });
  expect(setting("apply")).toMatchObject({ "app:dev": "reviewed", "app:prod": "manual" });
  expect(setting("branch").net).toBe("main");
  for (const left of ["`automerge`", "gone", "TOKEN", "`token`", "./decrypt.sh", "`!x`", "by-hand"])
    expect(said).toContain(left);
});

test("Atlantis: commands of the team's own, and projects that differ only in files", async () => {
  const workflow = (name: string) => `
  ${name}:
    plan:
      steps:
        - run: |
            tofu init -reconfigure \\
              -backend-config=$DIR/../backends/${name}.hcl
            tofu plan -input=false -var-file "../${name}.tfvars" -out $PLANFILE | tee log
    apply: { steps: [{ run: tofu apply $PLANFILE }] }`;
  const { states, settings, said } = await init({
    "größe/main.tf": backend(""),
    "backends/a.hcl": 'bucket = "a"\nkey = "k"',
    "backends/b.hcl": 'bucket = "b"\nkey = "k"',
    "a.tfvars": "",
    "b.tfvars": "",
    "atlantis.yaml": `projects: [{ dir: größe, workflow: a }, { dir: größe, workflow: b }]\nworkflows:${workflow("a")}${workflow("b")}`,
  });
  expect(states).toEqual({
    "größe:a": "s3 bucket=a key=k a.tfvars",
    "größe:b": "s3 bucket=b key=k b.tfvars",
  });
  expect(settings.engine).toBe("tofu");
  expect(said).not.toContain("Not carried over");
});

test.each([
  ["a workflow on the server", "", { "var-files": ["FILL_IN"], "backend-config": ["key=FILL_IN"] }],
  ["a script", "w: { plan: { steps: [{ run: make plan }] } }", { workspace: "FILL_IN" }],
  [
    "a variable of the server",
    "w: { plan: { steps: [{ init: { extra_args: ['-backend-config=key=${TEAM}_a'] } }, plan] } }",
    { workspace: "{environment}", "backend-config": ["key=FILL_IN"] },
  ],
])("Atlantis: what %s hides is a placeholder", async (_, workflows, entry) => {
  const projects = ["dev", "prod"].map((name) => `{ dir: app, workspace: ${name}, workflow: w }`);
  const { settings } = await init({
    "app/main.tf": backend('bucket = "b"'),
    "app/one.tfvars": "",
    "app/two.tfvars": "",
    "atlantis.yaml": `projects: [${projects}]\nworkflows: { ${workflows} }`,
  });
  expect(settings.stacks).toMatchObject([{ environments: ["dev", "prod"], ...entry }]);
});

test("Atlantis: globs, discovery, a cycle, and a root above a project", async () => {
  const files = roots("live", "live/a", "live/b", "old");
  const globbed = await init({ ...files, "atlantis.yaml": "projects: [{ dir: live/* }]" });
  expect(Object.keys(globbed.states)).toEqual(["live/a", "live/b"]);
  const { upstream, said } = await init({
    ...files,
    "atlantis.yaml": `autodiscover: { mode: enabled, ignore_paths: [old] }
projects: [{ name: a, dir: live/a, depends_on: [b] }, { name: b, dir: live/b, depends_on: [a] }]`,
  });
  expect(upstream).toEqual({ live: [], "live/a": ["live/b"], "live/b": [] });
  expect(said).toContain("live/b follows live/a, which would be a cycle");
});

test.each(["projects: [", "projects: [{ name: a }]", "projects: a"])(
  "an atlantis.yaml of %j stops init",
  async (text) => {
    await expect(init({ ...roots("a"), "atlantis.yaml": text })).rejects.toThrow(
      /^atlantis.yaml cannot be read: .*run `tfpr init` again/s,
    );
  },
);

test("tfaction: targets, and their layers of settings", async () => {
  const { settings, setting, said } = await init({
    ...roots("aws/a", "aws/b", "gcp/c", "new/aws"),
    "aws/a/tfaction.yaml": "{}",
    "aws/b/tfaction.yaml": "env: { A: own }\nterraform_command: tofu",
    "gcp/c/tfaction.yaml": "",
    "new/aws/tfaction.yaml": "{}",
    "tfaction-root.yaml": `env: { A: top }
conftest: { policies: [{ policy: policy/plan, plan: true }, { policy: policy/code, tf: true }] }
target_groups:
  - working_directory: aws/**
    terraform_plan_config: { env: { ROLE: read }, aws_assume_role_arn: arn }
    terraform_apply_config: { env: { ROLE: write } }
  - { working_directory: gcp/, drift_detection: { enabled: false } }`,
  });
  expect(settings).toMatchObject({ exclude: ["new/aws"], policy: ["policy/plan"] });
  expect(setting("env")).toEqual({
    "aws/a": { A: "top", ROLE: "read" },
    "aws/b": { A: "own", ROLE: "read" },
    "gcp/c": { A: "top" },
  });
  expect(setting("applyEnv")["aws/b"]).toEqual({ ROLE: "write" });
  expect([setting("engine")["aws/b"], setting("drift")["gcp/c"]]).toEqual(["tofu", false]);
  expect(said).toMatch(/Cloud logins.*policy\/code/s);
});

test("tfaction: a command with a path, a wrapper, and a variable that only plans get", async () => {
  const { setting, said } = await init({
    ...roots("a", "b"),
    "a/tfaction.yaml": "terraform_command: /usr/bin/tofu",
    "b/tfaction.yaml": "terraform_command: ./wrap.sh",
    "tfaction-root.yaml": "target_groups: [{ terraform_plan_config: { env: { ROLE: read } } }]",
  });
  expect(setting("engine").a).toBe("tofu");
  expect(said).toMatch(/`ROLE` is only set for plans.*`terraform_command: \.\/wrap\.sh`/s);
});

test("Terramate: what a parent alone gets is written for its exact id", async () => {
  const { settings } = await init({
    ...roots("net", "app", "app/dns"),
    "net/stack.tm": 'stack {\n before = ["/app"]\n}\n',
    "app/stack.tm": "stack {}\n",
  });
  expect(settings.overrides).toEqual([{ match: "=app", "depends-on": ["net"] }]);
});

test("an empty gcs block is asked for its prefix too", async () => {
  const { settings } = await init({ "a/main.tf": 'terraform {\n backend "gcs" {}\n}\n' });
  expect(settings.stacks[0]["backend-config"].join()).toMatch(/^bucket=FILL_IN.*prefix=FILL_IN/);
});

test("Terramate: paths, tags, parents, and a stack that has no Terraform", async () => {
  const stack = (inside: string) => `stack {\n${inside}\n}\n`;
  const { upstream, setting, said } = await init({
    ...roots("iam", "net/a", "net/b", "app", "app/dns", "last"),
    "iam/stack.tm.hcl": stack('before = ["/net"]'),
    "net/a/stack.tm": stack('tags = ["net", "old"]'),
    "net/b/stack.tm.hcl": stack('tags = ["net"]'),
    "app/stack.tm.hcl": stack('after = ["tag:net:~old"]\nwatch = ["/users.txt"]'),
    "app/dns/stack.tm.hcl": stack(""),
    "charts/stack.tm.hcl": stack('after = ["../net/a"]'),
    "last/stack.tm.hcl": stack('after = ["../charts", "/none", global.x]\nwants = ["/iam"]'),
    "users.txt": "",
  });
  expect(upstream).toEqual({
    iam: [],
    "net/a": ["iam"],
    "net/b": ["iam"],
    app: ["iam", "net/b"],
    "app/dns": ["app", "iam", "net/b"],
    last: ["iam", "net/a"],
  });
  expect(setting("watch").app).toEqual(["users.txt"]);
  expect(said).toMatch(/`wants`.*not a plain list.*`\/none` in last names no stack/s);
});

const job = (version: string, run = "terraform apply", more = "") =>
  `{ ${more} steps: [{ uses: hashicorp/setup-terraform@v3, with: { terraform_version: "${version}" } }, { run: ${run} }] }`;

test.each([
  ["a version", `jobs: { a: ${job("1.10")} }`, ["1.10", "1.10"]],
  ["a variable", `env: { V: 1.9.8 }\njobs: { a: ${job("${{ env.V }}")} }`, ["1.9.8", "1.9.8"]],
  ["npm's range", `jobs: { a: ${job("~1.9")} }`, [">=1.9.0, <1.10.0", ">=1.9.0, <1.10.0"]],
  ["latest", `jobs: { a: ${job("latest")} }`, [undefined, undefined]],
  ["a linter's", `jobs: { a: ${job("1.9.0")}, b: ${job("1.6.0", "fmt")} }`, ["1.9.0", "1.9.0"]],
  ["two versions", `jobs: { a: ${job("1.9.0")}, b: ${job("1.8.0")} }`, ["FILL_IN_", "FILL_IN_"]],
  ["one that the code bars", `jobs: { a: ${job("1.5.0")} }`, ["1.5.0", undefined]],
  [
    "a job for one root",
    `jobs: { a: ${job("1.9.0")}, b: ${job("1.8.0", "plan", "defaults: { run: { working-directory: ./b } },")} }`,
    ["1.9.0", "1.8.0"],
  ],
  [
    "a call of a workflow",
    "jobs: { a: { uses: o/r/w.yml@v1, with: { terraform-version: 1.7.1, working_directory: a } } }",
    ["1.7.1", undefined],
  ],
])("a workflow's pin: %s", async (_, workflow, [a, b]) => {
  const { setting } = await init({
    ...roots("a", "b", "pinned"),
    "b/versions.tf": 'terraform {\n required_version = ">= 1.6"\n}\n',
    "pinned/.terraform-version": "1.4.0",
    ".github/workflows/ci.yml": workflow,
  });
  expect(setting("engineVersion")).toEqual({ a, b, pinned: undefined });
});

test("init names the roots that nothing pins, and a version that a job works out", async () => {
  const { said, settings } = await init({
    ...roots("a", "exact"),
    "exact/versions.tf": 'terraform {\n required_version = "1.9.0"\n}\n',
    ".github/workflows/ci.yml": `jobs: { a: ${job("${{ vars.V }}")} }`,
  });
  expect(settings).toBeNull();
  expect(said).toMatch(/ci.yml, which the job works out.*pins `a`, so/s);
});

test("OpenTofu's set-up step chooses the engine without a version", async () => {
  const steps = "[{ uses: opentofu/setup-opentofu@v1 }, { run: tofu apply }]";
  const workflow = { ".github/workflows/ci.yml": `jobs: { a: { steps: ${steps} } }` };
  expect((await init({ ...roots("a"), ...workflow })).settings).toEqual({ engine: "tofu" });
});

test("Atlantis: a branch for each project, with the server's workflows", async () => {
  const projects = ["blue", "green", "red"].map(
    (name, index) =>
      `{ name: ${name}, dir: app, branch: /${name}/, workflow: ${name}, execution_order_group: ${index} }`,
  );
  const { settings } = await init({ ...roots("app"), "atlantis.yaml": `projects: [${projects}]` });
  expect(settings).toEqual({
    stacks: [
      { directory: "app", environments: ["blue", "green", "red"], "backend-config": ["FILL_IN"] },
    ],
    overrides: ["blue", "green", "red"].map((name) => ({ match: `app:${name}`, branch: name })),
  });
});

test("Atlantis: a unit's workspace that only serves its locks names no state", async () => {
  const { settings } = await init({
    "vpc/terragrunt.hcl": 'terraform {\n source = "git::https://example.com/m"\n}\n',
    "atlantis.yaml": `projects: [{ dir: vpc, workspace: live_vpc, workflow: own }]
workflows:
  own:
    plan:
      steps:
        - env: { name: TERRAGRUNT_TFPATH, command: echo "terraform$ATLANTIS_TERRAFORM_VERSION" }
        - run: { command: "terragrunt plan $(printf %s $COMMENT_ARGS | tr , ' ') -out $PLANFILE" }`,
  });
  expect(settings).toEqual({ env: { TG_TF_PATH: "terraform" } });
});

/** One project, whose plan is these steps. */
async function withSteps(...scripts: string[]) {
  const workflows = { w: { plan: { steps: scripts.map((run) => ({ run })) } } };
  const projects = [{ dir: "app", workspace: "prod", workflow: "w" }];
  return init({
    ...roots("app"),
    "app/prod.tfvars": "",
    "app/dev.tfvars": "",
    "atlantis.yaml": JSON.stringify({ projects, workflows }),
  });
}
const [PROD, DEV] = ["prod", "dev"].map((name) => `terraform plan -var-file=${name}.tfvars`);

test.each([
  `if [ "$WORKSPACE" = "prod" ]; then\n  ${PROD}\nelse\n  ${DEV}\nfi`,
  `if [[ $WORKSPACE == dev ]]; then ${DEV}; elif test -n "$WORKSPACE"; then ${PROD}; else ${DEV}; fi`,
  `if [ ! -f terragrunt.hcl ]\nthen\n if [ -f prod.tfvars ]; then ${PROD}; fi\nelse terragrunt plan\nfi`,
  `[ "$WORKSPACE" != prod ] && ${DEV} || ${PROD}`,
  `case "$WORKSPACE" in\n dev|qa) ${DEV} ;;\n pro*)\n ${PROD}\n ;;\n *) ${DEV} ;;\nesac`,
  `E=dev\nif [ $WORKSPACE = prod ]; then E="prod"; fi # or; ${DEV}\nterraform plan \\\n -var-file=$E.tfvars`,
  `echo <<EOF\n${DEV}\nEOF\n${PROD} || exit 1`,
])("Atlantis: only the branch that runs counts in %j", async (script) => {
  const { states, settings, said } = await withSteps(script);
  expect(Object.values(states)).toEqual(["s3 bucket=b key=app app/prod.tfvars"]);
  expect(Object.keys(settings)).toEqual(["stacks"]);
  expect(said).not.toContain("Not carried over");
});

test.each([
  `if [ "$BASE_BRANCH_NAME" = main ]; then ${PROD}; else ${DEV}; fi`,
  `if ./is-live.sh; then\n${PROD}\nelse\n${DEV}\nfi`,
  `case $BASE_BRANCH_NAME in main) E=prod;; *) E=dev;; esac; terraform plan -var-file=$E.tfvars`,
  "for E in dev prod; do terraform plan -var-file=$E.tfvars; done",
])("Atlantis: what the server's condition chooses is a placeholder in %j", async (script) => {
  const { settings } = await withSteps(script);
  expect(settings.stacks[0]["var-files"]).toEqual([expect.stringMatching(/^FILL_IN/)]);
});

test("Atlantis: a step's variables are read as the shell does, and end with it", async () => {
  const { settings, said, states } = await withSteps(
    "export GONE=1",
    [
      'LOCAL="a b"',
      "export REGION='eu west' TF_VAR_token=$(vault read x; true)",
      "terraform workspace select $WORKSPACE || terraform workspace new $WORKSPACE",
      `ONCE=1 ${PROD} -var "n=$LOCAL; c"`,
    ].join("\n"),
  );
  expect(settings.env).toEqual({ REGION: "eu west", ONCE: "1" });
  expect(settings["plan-args"]).toEqual(["-var=n=a b; c"]);
  expect(said).toContain("TF_VAR_token comes from a command");
  expect(states).toEqual({ "app:prod": "s3 bucket=b key=app workspace=prod app/prod.tfvars" });
});

test("Atlantis: a file none of whose projects exists excludes nothing", async () => {
  const { states, said } = await init({ ...roots("a"), "atlantis.yaml": "projects: [{dir: b}]" });
  expect(Object.keys(states)).toEqual(["a"]);
  expect(said).toContain("The project in b has no Terraform files");
});

test("a root with a whole backend keeps the inputs of its terragrunt.hcl", async () => {
  const { setting } = await init({
    ...roots("unit", "plain", "parent"),
    "unit/terragrunt.hcl": "inputs = { a = 1 }\n",
    "parent/terragrunt.hcl": "inputs = { a = 1 }\n",
    "parent/child/terragrunt.hcl": "include {\n path = find_in_parent_folders()\n}\n",
  });
  const engines = Object.entries(setting("engine"));
  expect(engines.filter(([, engine]) => engine === "terragrunt")).toEqual([["unit", "terragrunt"]]);
});

test.each([
  [{ container: "hashicorp/terraform:1.6.2" }, "", { "engine-version": "1.6.2" }],
  [
    { container: { image: "ghcr.io/opentofu/opentofu:1.8.1@sha256:0" } },
    "",
    { engine: "tofu", "engine-version": "1.8.1" },
  ],
  [{ env: { TF_VERSION: "1.6.3" } }, "tfenv use $TF_VERSION", { "engine-version": "1.6.3" }],
  [{ env: { TF_VERSION: "2.15" } }, "", null],
])("a job with no set-up step pins by %j", async (job, install, expected) => {
  const steps = [{ run: install }, { run: "make apply" }];
  const workflow = JSON.stringify({ jobs: { a: { ...job, steps } } });
  const { settings } = await init({ ...roots("a"), ".github/workflows/a.yml": workflow });
  expect(settings).toEqual(expected);
});

test("the advice for HCP Terraform names each host's token, and each older block", async () => {
  const root = (head: string, host: string) =>
    `terraform {\n${head} {\n${host}\norganization = "o"\nworkspaces {\nname = "w"\n}\n}\n}\n`;
  const repository = await repositoryOf({
    "new/main.tf": root("cloud", 'hostname = "tfe.my-co.example"'),
    "old/main.tf": root('backend "remote"', ""),
  });
  const [tokens, blocks] = hostedAdvice(repository);
  expect(tokens).toContain("`TF_TOKEN_tfe_my__co_example`, `TF_TOKEN_app_terraform_io`");
  expect(blocks).toContain("keeps the state, in `old`,");
});

test("init names the roots whose Terraform is too old", async () => {
  const { said } = await init({
    ...roots("a", "b", "c"),
    "a/.terraform-version": "0.12.26\r\n",
    "b/.terraform-version": "0.15.5",
    "atlantis.yaml": "projects: [{ dir: a }, { dir: b }, { dir: c, terraform_version: v0.14.0 }]",
  });
  expect(said).toContain("pinned for `a`, `c` is older than 0.15.3");
});

test("a set-up action may take its version from a variable", async () => {
  const steps = [{ uses: "acme/terraform-tools@v1", env: { TERRAFORM_VERSION: "1.11.4" } }];
  const action = JSON.stringify({ runs: { steps } });
  const { settings } = await init({ ...roots("a"), ".github/actions/tools/action.yml": action });
  expect(settings).toEqual({ "engine-version": "1.11.4" });
});

test.each([
  ["acme/terraform-tools-setup@v1", { "engine-version": "1.11.4" }],
  ["./.github/actions/install-terraform", { "engine-version": "1.11.4" }],
  ["./.github/actions/setup-opentofu", { engine: "tofu", "engine-version": "1.11.4" }],
  ["hashicorp/setup-terraform@v3", null],
  ["actions/setup-python@v5", null],
])("the workflow's own variable, with a step of %s", async (uses, expected) => {
  const jobs = { a: { steps: [{ uses }, { run: "make apply" }] } };
  const workflow = JSON.stringify({ env: { TF_VERSION: "1.11.4" }, jobs });
  const { settings } = await init({ ...roots("a"), ".github/workflows/a.yml": workflow });
  expect(settings).toEqual(expected);
});

test.each([
  ["applies with another", `a: ${job("1.13.4")}`, "terraform", "1.13.4"],
  ["applies with the same", `a: ${job("1.6.4")}`, "terraform", undefined],
  ["only lints", `a: ${job("1.13.4", "fmt")}`, "terraform", undefined],
  ["only plans", `a: ${job("1.13.4", "plan")}`, "terraform", undefined],
  ["names a range", `a: ${job("1.x")}`, "terraform", undefined],
  [
    "works it out",
    `a: ${job("1.13.4", "plan")}, b: ${job("${{ vars.V }}")}`,
    "terraform",
    undefined,
  ],
  ["has both", `a: ${job("1.13.4")}, b: ${job("1.6.4")}`, "terraform", undefined],
  ["sets up another engine", `a: ${job("1.13.4")}`, "opentofu", undefined],
])("a version file at the top, and a workflow that %s", async (_, jobs, program, expected) => {
  const { setting, said } = await init({
    ...roots("a"),
    ".tool-versions": `${program} 1.6.4\r\n`,
    ".github/workflows/ci.yml": `jobs: { ${jobs} }`,
  });
  expect(setting("engineVersion").a).toBe(expected);
  expect(said.includes("your workflows run 1.13.4")).toBe(expected !== undefined);
});

test("a pin of Terraform does not count for a root that runs OpenTofu", async () => {
  const files = { ...roots("a"), ".terraform-version": "1.5.7" };
  const said = async (yaml: string) =>
    existingSettings(await repositoryOf(files, yaml)).paragraphs.join("\n");
  expect(await said("engine: tofu")).toContain("No version file or setting pins `a`");
  expect(await said("engine: terraform")).not.toContain("No version file");
});

test.each([
  ["= 1.14.5", "", "1.14.5"],
  [">= 1.10", `a: ${job("1.13.4")}`, "1.13.4"],
  [">= 1.10", "", "FILL_IN_"],
])("a version file that `%s` bars gives way", async (required, jobs, expected) => {
  const { setting, said } = await init({
    ...roots("a", "old"),
    "a/versions.tf": `terraform {\n required_version = "${required}"\n}\n`,
    ".terraform-version": "1.6.4",
    ".github/workflows/ci.yml": `jobs: { ${jobs} }`,
  });
  expect(setting("engineVersion").a).toBe(expected);
  expect(said).toContain("The 1.6.4 in .terraform-version, where `required_version` does not");
});

test("a version file that gives way leaves the engine to the workflow", async () => {
  const steps = "[{ uses: opentofu/setup-opentofu@v1 }, { run: tofu apply }]";
  const { settings } = await init({
    ...roots("a"),
    "a/versions.tf": 'terraform {\n required_version = "1.10.3"\n}\n',
    ".terraform-version": "1.5.7",
    ".github/workflows/ci.yml": `jobs: { a: { steps: ${steps} } }`,
  });
  expect(settings).toEqual({ engine: "tofu", "engine-version": "1.10.3" });
});
