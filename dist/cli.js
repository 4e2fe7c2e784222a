#!/usr/bin/env node
import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import {
  DEFAULT_CONFIG,
  Git,
  Repository,
  VOCABULARY,
  describeFault,
  didYouMean,
  execute,
  firstTimeOnly,
  holdsPlaceholder,
  isCodeFile,
  isFile,
  learnJobSecrets,
  loadSettings,
  newMasker,
  parseInputs,
  plainText,
  readText,
  shortHash,
  toRequest,
  withPlainLineEnds
} from "./chunk-IRJCF3BS.js";
import {
  cancellation
} from "./chunk-GHDHHWJZ.js";
import {
  UserError,
  messageOf
} from "./chunk-5EKCIVPU.js";
import "./chunk-CDVWTQKH.js";
import "./chunk-OVRNMJZG.js";

// src/cli.ts
import { availableParallelism, homedir } from "node:os";
import { join as join3 } from "node:path";

// src/init/files.ts
import { existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

// src/init/workflow.ts
var OWNER = "OWNER";
function workflowFor(branch) {
  const name = /^[a-z][\w./-]*$/i.test(branch) ? branch : JSON.stringify(branch);
  return `name: Terraform
on:
  pull_request:
  push: { branches: [${name}] }
  issue_comment: { types: [created] }
  workflow_dispatch:
    inputs: { approve: {}, stacks: {}, mode: {}, replace: {}, target: {}, unlock: {} }
permissions: { contents: write, pull-requests: write, issues: write, statuses: write, actions: read }
jobs:
  terraform:
    if: >-
      github.event_name != 'issue_comment' || (startsWith(github.event.comment.body, '/tfpr') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association))
    runs-on: ubuntu-latest
    concurrency:
      group: terraform-\${{ github.ref }}
      queue: max
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      # Log in to your cloud here.
      - uses: ${OWNER}/tfpr@v1
        with: { approve: "\${{ inputs.approve }}", stacks: "\${{ inputs.stacks }}", mode: "\${{ inputs.mode }}",
          replace: "\${{ inputs.replace }}", target: "\${{ inputs.target }}", unlock: "\${{ inputs.unlock }}" }
`;
}

// src/init/files.ts
var WORKFLOWS = ".github/workflows";
var USES_TFPR = /^[^#\n]*\buses:\s*["']?[\w.-]+\/tfpr@/m;
function isTaken(workspace, path) {
  return lstatSync(join(workspace, path), { throwIfNoEntry: false }) !== void 0;
}
function create(workspace, path, text2) {
  try {
    mkdirSync(dirname(join(workspace, path)), { recursive: true });
    writeFileSync(join(workspace, path), text2, { flag: "wx" });
  } catch (error) {
    throw new UserError(`tfpr could not write ${path}: ${messageOf(error)}`);
  }
}
function existingWorkflow(workspace) {
  const folder = join(workspace, WORKFLOWS);
  const names = existsSync(folder) && !isFile(folder) ? readdirSync(folder).sort() : [];
  return names.filter((name) => /\.ya?ml$/.test(name)).map((name) => `${WORKFLOWS}/${name}`).find((path) => USES_TFPR.test(textOf(workspace, path)));
}
function freeWorkflowPath(workspace) {
  const paths = ["terraform", "terraform-tfpr"].map((name) => `${WORKFLOWS}/${name}.yml`);
  const free = paths.find((path) => !isTaken(workspace, path));
  if (free) return free;
  throw new UserError(`${paths.join(" and ")} both exist, and neither runs tfpr. Rename one.`);
}
function placeholdersIn(workspace, path) {
  const isOpen = (line) => holdsPlaceholder(line.replace(/(^|\s)#.*/, "")) || line.includes(`${OWNER}/tfpr@`);
  return withPlainLineEnds(textOf(workspace, path)).split("\n").flatMap((line, index) => isOpen(line) ? [`${path}:${index + 1}: ${line.trim()}`] : []);
}
function textOf(workspace, path) {
  return isFile(join(workspace, path)) ? readText(join(workspace, path)) : "";
}

// src/init/set-up.ts
async function setUp(git, environment, vocabulary) {
  const workspace = git.directory;
  const files = await git.trackedFiles();
  if (!files.some(({ path }) => isCodeFile(path))) {
    throw new UserError(
      "The repository has no Terraform files that git tracks. Add them with `git add`, then run `tfpr init` again."
    );
  }
  const isUnfinished = placeholdersIn(workspace, DEFAULT_CONFIG).length > 0;
  const repository = isUnfinished ? void 0 : await Repository.discover({
    workspace,
    files,
    environment,
    settings: loadSettings(workspace, DEFAULT_CONFIG, vocabulary),
    settingsFile: DEFAULT_CONFIG,
    workingDirectory: "."
  });
  const existing = existingWorkflow(workspace);
  const workflow = existing ?? freeWorkflowPath(workspace);
  if (!existing) create(workspace, workflow, workflowFor(await defaultBranch(git)));
  const paragraphs = [
    existing ? `${workflow} already runs tfpr, and is left as it is.` : `Wrote ${workflow}.`,
    ...repository ? [stacksFound(repository), settingsFor(repository, workspace)] : [],
    ...repository ? otherProblems(repository) : [],
    ...checkoutAdvice(files),
    leftToFill([workflow, DEFAULT_CONFIG].flatMap((path) => placeholdersIn(workspace, path))),
    `Add your cloud's login to ${workflow}, and switch off whatever else applies this code.`,
    "Next: check each state with `tfpr list`. Then run `tfpr plan`, which should show no changes."
  ];
  return paragraphs.filter(Boolean);
}
async function defaultBranch(git) {
  const targetOf = async (ref) => (await git.attempt(["symbolic-ref", "--quiet", ref])).stdout.trim();
  const ofOrigin = (await targetOf("refs/remotes/origin/HEAD")).replace("refs/remotes/origin/", "");
  if (ofOrigin) return ofOrigin;
  for (const name of ["main", "master"]) {
    if (await git.resolve(`refs/heads/${name}`)) return name;
  }
  return (await targetOf("HEAD")).replace("refs/heads/", "") || "main";
}
function stacksFound({ stacks }) {
  if (stacks.length === 0) {
    return "No directory has a `backend` or `cloud` block, so tfpr will check modules and plan nothing. Add one to each root, or declare the roots under `stacks` in the settings.";
  }
  return `Found ${stacks.length} ${stacks.length === 1 ? "stack" : "stacks"}.`;
}
function settingsFor(repository, workspace) {
  const suggestion = repository.suggestionFor(repository.stacks, { includeUnsure: true });
  if (!suggestion?.snippet) return repository.stacks.length > 0 ? "No settings are missing." : "";
  const { code } = suggestion.snippet;
  const reasons = repository.stacks.flatMap((stack) => {
    const { need, needIfNew } = repository.summary(stack);
    const { setting, why: why2 } = need ?? needIfNew ?? {};
    return setting && why2 ? [`  ${stack.directory}: ${plainText(why2)}`] : [];
  });
  const why = [...new Set(reasons)].join("\n");
  if (isTaken(workspace, DEFAULT_CONFIG))
    return `${DEFAULT_CONFIG} exists, and is left as it is.
${why}
${plainText(suggestion.text)}

${code}`;
  const hint = suggestion.howToFill ? `
${plainText(suggestion.howToFill)}` : "";
  create(workspace, DEFAULT_CONFIG, `${code}
`);
  return `Wrote ${DEFAULT_CONFIG}. Check that it is how you run Terraform by hand.
${why}${hint}`;
}
function otherProblems(repository) {
  const problems = repository.stacks.flatMap((stack) => {
    const { unreadable, problem, need, needIfNew, stateIsLost } = repository.summary(stack);
    if (unreadable) return [unreadable];
    if (need?.setting || needIfNew) return [];
    if (problem) return [plainText(problem.text)];
    return stateIsLost ? [`${stack.id} keeps its state in the checkout, so it is never applied.`] : [];
  });
  return problems.length > 0 ? [["To mend:", ...new Set(problems)].join("\n  ")] : [];
}
function checkoutAdvice(files) {
  if (!files.some((file) => file.isSubmodule)) return [];
  return [
    "If the Terraform code uses a submodule, add `with: { submodules: recursive }` to the workflow's checkout step."
  ];
}
function leftToFill(lines) {
  if (lines.length === 0) return "";
  const explained = lines.map(
    (line) => line.includes(`${OWNER}/tfpr@`) ? `${line} # the account that hosts tfpr` : line
  );
  return ["Left to fill in:", ...explained].join("\n  ");
}

// src/commands/init.ts
async function init(workspace, environment) {
  const paragraphs = await setUp(new Git(workspace, environment), environment, VOCABULARY);
  return paragraphs.join("\n\n");
}

// src/commands/run-folder.ts
import { mkdirSync as mkdirSync2, readFileSync, rmSync, writeFileSync as writeFileSync2 } from "node:fs";
import { join as join2 } from "node:path";
function claimRunFolder(parent) {
  for (let slot = 0; ; slot++) {
    const folder = join2(parent, String(slot));
    const claim = join2(folder, "pid");
    mkdirSync2(folder, { recursive: true, mode: 448 });
    if (!tryToClaim(claim)) continue;
    process.on("exit", () => rmSync(claim, { force: true }));
    for (const name of ["plans", "logs", "ledgers"])
      rmSync(join2(folder, name), { recursive: true, force: true });
    return folder;
  }
}
function tryToClaim(claim) {
  try {
    writeFileSync2(claim, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
    if (isAbandoned(claim)) rmSync(claim, { force: true });
    return false;
  }
}
function isAbandoned(claim) {
  try {
    const pid = Number(readFileSync(claim, "utf8"));
    return pid > 0 && !process.kill(pid, 0);
  } catch (error) {
    return error.code === "ESRCH";
  }
}

// src/config/command-line.ts
import { parseArgs } from "node:util";
var HELP = `Usage: tfpr <command> [flags]

Commands:
  init    Write the workflow and, where needed, the settings; overwrites nothing
  list    Name the stacks, each with its state, files, engine and problem
  plan    Run fmt, init, validate, tflint and plan, and print the report
  drift   Look for drift; exits 0 when clean, 2 on drift and 1 on error
  status  Show each stack from the ledger, with what needs a person first
  docs    Regenerate the READMEs in the work tree

Flags (paths are relative to the repository's top):
  --base REF               Take only what differs from REF (default: every stack)
  --all                    Take unaffected stacks too
  --stacks PATTERNS        Take only these, separated by commas
  --working-directory DIR  Look for stacks only below DIR
  --config FILE            The settings file (default: .github/tfpr.yml)
  --engine NAME            terraform, tofu or terragrunt
  --engine-version V       A version or a constraint
  --mode MODE              normal, refresh-only or destroy; the CLI never applies
  --max-parallel N         Stacks at once
  --comment-key KEY        The name in the report's heading
  --download-mirror URL    Download programs from here, not from their makers
  --json                   Print the results, or the list, as JSON
  --verbose                Print the programs' own output
  -h, --help               Print this`;
var COMMANDS = ["init", "list", "plan", "drift", "status", "docs"];
var text = { type: "string" };
var flag = { type: "boolean" };
var OPTIONS = {
  base: text,
  all: flag,
  stacks: { ...text, multiple: true },
  "working-directory": text,
  config: text,
  engine: text,
  "engine-version": text,
  mode: text,
  "max-parallel": text,
  "comment-key": text,
  "download-mirror": text,
  json: flag,
  verbose: flag,
  help: { ...flag, short: "h" }
};
function parseCommandLine(args, cores) {
  const { values, positionals } = parse(args);
  const [command, ...rest] = positionals;
  if (values.help || command === "help" || args.length === 0) return "help";
  if (command === void 0 || !COMMANDS.includes(command)) {
    throw new UserError(
      `The command must be one of: ${COMMANDS.join(", ")}. Only the action applies. See \`tfpr --help\`.`
    );
  }
  if (rest.length > 0)
    throw new UserError(`\`${rest[0]}\` is not a flag. To name stacks, use \`--stacks\`.`);
  const isInit = command === "init";
  const [flagGiven] = Object.keys(values);
  if (isInit && flagGiven)
    throw new UserError(`\`tfpr init\` takes no flags. Leave \`--${flagGiven}\` out.`);
  const given = { ...values, command: isInit ? "list" : command };
  const inputs = parseInputs((name) => String(given[name] ?? ""), cores);
  return {
    inputs,
    isInit,
    base: values.base,
    json: values.json ?? false,
    verbose: values.verbose ?? false
  };
}
function parse(args) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    const { message } = error;
    const unknown = message.match(/^Unknown option '(.+?)'/)?.[1];
    const flags = Object.keys(OPTIONS).map((name) => `--${name}`);
    throw new UserError(
      unknown ? `\`${unknown}\` is not a flag. ${didYouMean(unknown, flags)}` : `${message}.`
    );
  }
}

// src/output/terminal.ts
import { stripVTControlCharacters } from "node:util";
function terminalOutput(masker, { jsonOutput, verbose }) {
  const info = (text2) => console.error(stripVTControlCharacters(masker.mask(text2)));
  return {
    info,
    group: (title, text2) => info(verbose ? `${title}
${text2.trimEnd()}
` : title),
    annotate: firstTimeOnly(
      ({ severity, message, title, file, line }) => info(
        [file && line ? `${file}:${line}` : file, severity, title, message].filter(Boolean).join(": ")
      )
    ),
    summarize(render) {
      if (!jsonOutput) console.log(stripVTControlCharacters(render(Number.MAX_SAFE_INTEGER)));
    },
    setOutput(name, value) {
      if (name === jsonOutput) console.log(value);
    }
  };
}

// src/cli.ts
var JSON_OUTPUTS = { list: "stacks", status: "status" };
async function main() {
  const commandLine = parseCommandLine(process.argv.slice(2), availableParallelism());
  if (commandLine === "help") {
    console.log(HELP);
    return 0;
  }
  const { inputs, base, json, verbose } = commandLine;
  const workspace = await new Git(process.cwd(), process.env).top();
  if (!workspace)
    throw new UserError(
      "This is not a git repository. Run tfpr in the one that holds your Terraform files."
    );
  if (commandLine.isInit) {
    console.log(await init(workspace, process.env));
    return 0;
  }
  const home = join3(process.env.XDG_CACHE_HOME || join3(homedir(), ".cache"), "tfpr");
  const tempDirectory = claimRunFolder(join3(home, "runs", shortHash(workspace)));
  const masker = newMasker();
  await learnJobSecrets(masker, workspace, process.env);
  const jsonOutput = JSON_OUTPUTS[inputs.command] ?? "results";
  return execute({
    inputs,
    request: toRequest({ name: "local", base }, inputs),
    output: terminalOutput(masker, { jsonOutput: json ? jsonOutput : void 0, verbose }),
    masker,
    environment: process.env,
    workspace,
    tempDirectory,
    cacheDirectory: join3(home, "tools"),
    signal: cancellation()
  });
}
process.exitCode = await main().catch((error) => {
  console.error(`error: ${describeFault(error)}`);
  return 1;
});
