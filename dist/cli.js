#!/usr/bin/env node
import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import {
  BACKEND_TYPES,
  CLICK_ME,
  DEFAULT_CONFIG,
  Git,
  MOVED_FROM,
  NO_NAMES,
  PLACEHOLDER,
  Repository,
  VOCABULARY,
  WORKFLOWS,
  ancestorsOf,
  append,
  array,
  asConstraints,
  backendFilesOf,
  backendKind,
  blocksOf,
  cached,
  codeList,
  coerce_exports,
  compactEntries,
  countsText,
  dataIn,
  decodeEntry,
  describeFault,
  describeFault2,
  didYouMean,
  didYouMeanStack,
  endsBefore,
  environmentOfFile,
  environmentsOf,
  escapeRegExp,
  evaluate,
  execute,
  firstTimeOnly,
  fits,
  flagsIn,
  foundEnvironment,
  globMatcher,
  groupBy,
  holdsPlaceholder,
  isCodeFile,
  isFile,
  isGlob,
  isHosted,
  isOfJob,
  isTerraformFile,
  isTestFile,
  isWithin,
  iso_exports,
  learnJobSecrets,
  likelyUpstreamOf,
  loadSettings,
  locatingKeys,
  looseObject,
  minuteOf,
  nameOf,
  newMasker,
  object,
  openRun,
  parseInputs,
  parseSettings,
  parseYaml,
  pathMatcher,
  pinnedVersion,
  pipelinePins,
  plainText,
  prose,
  readText,
  realEnvironments,
  record,
  relativeTo,
  repositoryPath,
  require_valid,
  shellWords,
  shortHash,
  splitAssignment,
  splitFlag,
  stackMatcher,
  stepsInOlderEntry,
  string,
  textOf,
  textTable,
  toDotPath,
  toRequest,
  tooOldInPipelines,
  typesOf,
  union,
  unique,
  variableFor,
  versionWishes,
  whyHeld,
  withAdditions,
  withPlainLineEnds,
  writtenPath,
  writtenValue
} from "./chunk-JYX4HNCZ.js";
import {
  cancellation
} from "./chunk-GHDHHWJZ.js";
import {
  OLDEST_TERRAGRUNT,
  UserError,
  messageOf,
  parseJson,
  unlessUserError
} from "./chunk-M2VLET2N.js";
import "./chunk-CDVWTQKH.js";
import {
  __toESM
} from "./chunk-OVRNMJZG.js";

// src/cli.ts
import { readFileSync as readFileSync2 } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { join as join3 } from "node:path";

// src/tests/offer.ts
function testOffer(repository, settingsFile) {
  const { tree, stacks } = repository;
  const count = [...tree.paths].filter(isTestFile).length;
  const targets = [
    ...stacks.flatMap((stack) => repository.testTargetsOf(stack)),
    ...[...tree.directories].flatMap((directory) => repository.testTargetsOfModule(directory))
  ];
  if (count === 0 || targets.length > 0) return "";
  return `Found ${count} test ${count === 1 ? "file" : "files"}, and \`test\` is off. With this line in ${settingsFile}, pull requests run those that can build nothing and run no provisioner:

test: safe`;
}

// src/init/files.ts
import { existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

// src/init/workflow.ts
var OWNER = "OWNER";
function workflowFor(branch) {
  const name = /^[a-z][\w./-]*$/i.test(branch) ? branch : JSON.stringify(branch);
  return `name: Terraform
on:
  pull_request: { types: [opened, synchronize, reopened, edited, closed] }
  push: { branches: [${name}] }
  issue_comment: { types: [created] }
  workflow_dispatch:
    inputs: { approve: {}, stacks: {}, mode: {}, replace: {}, target: {}, unlock: {} }
permissions: { contents: write, pull-requests: write, issues: write, statuses: write, actions: write }
jobs:
  terraform:
    if: >-
      github.event_name != 'issue_comment' || (contains(github.event.comment.body, '/tfpr') &&
      !startsWith(github.event.comment.body, '<!-- tfpr:') && (github.event.repository.private ||
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR", "CONTRIBUTOR"]'), github.event.comment.author_association)))
    runs-on: ubuntu-latest
    concurrency:
      group: terraform-\${{ github.event.pull_request.number || github.ref }}
      queue: max
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      # Log in to your cloud here.
      - uses: ${OWNER}/tfpr@v1
        with: { approve: "\${{ inputs.approve }}", stacks: "\${{ inputs.stacks }}", mode: "\${{ inputs.mode }}", unlock: "\${{ inputs.unlock }}",
          replace: "\${{ inputs.replace }}", target: "\${{ inputs.target }}", freeze: "\${{ vars.TFPR_FREEZE }}" }
`;
}

// src/init/files.ts
var USES_TFPR = /^[^#\n]*\buses:\s*["']?[\w.-]+\/tfpr@/m;
function isPathTaken(workspace, path) {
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
  return names.filter((name) => /\.ya?ml$/.test(name)).map((name) => `${WORKFLOWS}/${name}`).find((path) => USES_TFPR.test(textOf2(workspace, path)));
}
function freeWorkflowPath(workspace) {
  const paths = ["terraform", "terraform-tfpr"].map((name) => `${WORKFLOWS}/${name}.yml`);
  const free = paths.find((path) => !isPathTaken(workspace, path));
  if (free) return free;
  throw new UserError(`${paths.join(" and ")} both exist, and neither runs tfpr. Rename one.`);
}
function placeholdersIn(workspace, path) {
  const isOpen = (line) => holdsPlaceholder(line.replace(/(^|\s)#.*/, "")) || line.includes(`${OWNER}/tfpr@`);
  return withPlainLineEnds(textOf2(workspace, path)).split("\n").flatMap((line, index) => isOpen(line) ? [`${path}:${index + 1}: ${line.trim()}`] : []);
}
function textOf2(workspace, path) {
  if (!isFile(join(workspace, path))) return "";
  return readText(join(workspace, path));
}

// src/init/hcp-advice.ts
var HCP_HOST = "app.terraform.io";
function hostedAdvice(repository) {
  const hosted = repository.stacks.map((stack) => ({ id: stack.id, state: repository.summary(stack).state })).filter(({ state }) => isHosted(state.type));
  if (hosted.length === 0) return [];
  const tokens = codeList(unique(hosted.map(({ state }) => variableFor(hostOf(state)))));
  const advice = [
    prose`For HCP Terraform, give tfpr's step a team token with admin rights on the workspaces, as ${tokens}. A workspace that is connected to version control applies by itself, so give its stack \`apply: never\`.`
  ];
  const withOlderBlock = hosted.filter(({ state }) => state.type === "remote").map(({ id }) => id);
  if (withOlderBlock.length > 0) {
    advice.push(
      prose`With remote execution, \`backend "remote"\` cannot save a plan for tfpr to apply. Replace it with a \`cloud\` block, which keeps the state, in ${codeList(withOlderBlock)}, unless the workspace runs locally or applies by itself.`
    );
  }
  return advice.map((paragraph2) => plainText(paragraph2));
}
function hostOf({ settings }) {
  return textOf(settings.get("hostname") ?? HCP_HOST) ?? HCP_HOST;
}

// src/init/carry-over/atlantis.ts
import { posix as posix2 } from "node:path";

// src/init/carry-over/atlantis-workflow.ts
import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";

// src/init/carry-over/shell.ts
var PIECE = String.raw`"(?:\\.|[^"\\])*"|'[^']*'|\$\((?:[^()]|\([^()]*\))*\)|\x60[^\x60]*\x60|\\.`;
var TOKEN = new RegExp(String.raw`${PIECE}|(?<!\S)#[^\n]*|(?:&&|\|\|)\s*|.`, "gs");
var ASSIGNMENT = new RegExp(String.raw`^(\w+)=((?:${PIECE}|\S)*)\s*`, "s");
var HEREDOC_BODY = /(<<-?\s*(["']?)(\w+)\2.*)\n[\s\S]*?^\s*\3$/gm;
var KEYWORD = /^(if|elif|then|else|fi|case|esac|for|while|until|do|done|[{}])(?:\s+|$)(.*)/s;
var CASE_PATTERN = /^\(?([^\s()=]+(?:\s*\|\s*[^\s()]+)*)\s*\)\s*(.*)/s;
var TEST = /^(?:\[\[?\s(.*)\s\]\]?|test\s(.*))$/s;
function* commandsIn(script, context) {
  const open = [];
  const runs = () => open.map((compound) => compound.runs).reduce(and, true);
  for (const [first = "", ...chained] of listsIn(script)) {
    let rest = first;
    let keyword = "";
    while (KEYWORD.test(rest) && !/^(if|elif|case|for|while|until)$/.test(keyword)) {
      [, keyword = "", rest = ""] = rest.match(KEYWORD) ?? [];
      if (keyword === "else") takeBranch(open.at(-1), true);
      if (/^(fi|esac|done)$/.test(keyword)) open.pop();
    }
    if (keyword === "for" || keyword === "while" || keyword === "until") {
      open.push({ runs: void 0, isTaken: void 0 });
      continue;
    }
    if (keyword === "case") {
      const [, subject = "", after = ""] = rest.match(/^(.*?)\s+in(?:\s+|$)(.*)/s) ?? [];
      open.push({ runs: false, isTaken: false, subject: wordsOf(subject, context).join(" ") });
      rest = after;
    }
    if (keyword === "if") open.push({ runs: true, isTaken: false });
    const inner = open.at(-1);
    if (inner && keyword === "elif") inner.runs = not(inner.isTaken);
    const [, pattern, afterPattern = ""] = rest.match(CASE_PATTERN) ?? [];
    if (inner?.subject !== void 0 && pattern !== void 0) {
      takeBranch(inner, matches(inner.subject, pattern, context));
      rest = afterPattern;
    }
    const isCondition = keyword === "if" || keyword === "elif";
    const succeeds = yield* commandsOfList([rest, ...chained], runs(), isCondition, context);
    if (isCondition) takeBranch(inner, succeeds);
  }
}
function splitAssignments(command) {
  const [whole, name = "", value = ""] = command.match(ASSIGNMENT) ?? [];
  if (whole === void 0) return { assigned: [], rest: command };
  const { assigned, rest } = splitAssignments(command.slice(whole.length));
  return { assigned: [[name, value], ...assigned], rest };
}
function listsIn(script) {
  const plain = script.replace(HEREDOC_BODY, "$1").replace(/\\\n/g, " ");
  const lists = [[""]];
  for (const [token] of plain.matchAll(TOKEN)) {
    const list = lists.at(-1);
    if (token === "\n" || token === ";") lists.push([""]);
    else if (/^(&&|\|\|)/.test(token)) list.push(token.trim(), "");
    else if (!token.startsWith("#")) list[list.length - 1] += token;
  }
  return lists.map((list) => list.map((part) => part.trim()));
}
function* commandsOfList(list, isReached, isCondition, context) {
  let succeeds = true;
  for (let index = 0; index < list.length; index += 2) {
    const written = list[index] ?? "";
    const text2 = written.replace(/^!\s+/, "");
    const isFallback = list[index - 1] === "||";
    const runs = and(isReached, isFallback ? not(succeeds) : succeeds);
    const [, inBrackets, test = inBrackets] = text2.match(TEST) ?? [];
    if (runs !== false && text2 !== "" && test === void 0)
      yield { text: text2, isCertain: runs === true };
    const mayFail = isCondition || list[index + 1] === "||";
    let result = mayFail ? void 0 : true;
    if (test !== void 0) result = truthOf(wordsOf(test, context), context);
    if (text2 !== written) result = not(result);
    succeeds = isFallback ? or(succeeds, result) : and(succeeds, result);
  }
  return succeeds;
}
function takeBranch(compound, condition) {
  if (!compound) return;
  compound.runs = and(not(compound.isTaken), condition);
  compound.isTaken = or(compound.isTaken, condition);
}
function truthOf(words, context) {
  if (words.some(holdsPlaceholder)) return void 0;
  const [first = "", second = "", third = ""] = words;
  if (first === "!") return not(truthOf(words.slice(1), context));
  if (words.length === 2 && first === "-f") return context.isFile(second);
  if (words.length === 2 && first === "-z") return second === "";
  if (words.length === 2 && first === "-n") return second !== "";
  if (words.length !== 3 || /[*?[]/.test(third)) return void 0;
  if (second === "=" || second === "==") return first === third;
  return second === "!=" ? first !== third : void 0;
}
function matches(subject, patterns, context) {
  const globs = patterns.split("|").flatMap((pattern) => wordsOf(pattern, context));
  if (globs.includes("*")) return true;
  if ([subject, ...globs].some(holdsPlaceholder)) return void 0;
  const flat = (text2) => text2.replaceAll("/", "\u2215");
  return globMatcher(globs.map(flat))(flat(subject));
}
function wordsOf(text2, context) {
  return shellWords(context.expand(text2));
}
function not(truth) {
  return truth === void 0 ? void 0 : !truth;
}
function and(one, other) {
  if (one === false || other === false) return false;
  return one && other;
}
function or(one, other) {
  return not(and(not(one), not(other)));
}

// src/init/carry-over/atlantis-workflow.ts
var stepOptions = object({
  extra_args: array(string()).optional(),
  name: string().optional(),
  value: string().optional(),
  command: string().optional()
});
var stepSchema = union([string(), record(string(), union([string(), stepOptions]))]);
var stageSchema = object({ steps: array(stepSchema).optional() }).optional();
var workflowSchema = object({
  plan: stageSchema,
  apply: stageSchema,
  policy_check: stageSchema
});
var ENGINE_COMMAND = /^(?:\S*\/)?(terraform|tofu|terragrunt)\S*\s+(?:run\s+(?:--\s+)?)?(\w+)(.*)/s;
var DOES_NOTHING = /^(rm -\w+ \S*\.terra(form|grunt)\S*|echo\b[^>]*|set [-+].*|true|exit [1-9]\d*)?$/;
var PLUMBING = /^-+(input|out|no-color|json|detailed-exitcode|compact-warnings|auto-approve|reconfigure|upgrade=false|refresh(=true)?$|lock=true|(terragrunt-)?non-interactive)/;
var NAMES_STATE = new Set(
  BACKEND_TYPES.flatMap(locatingKeys).filter((key) => key !== "conn_str")
);
var AtlantisWorkflow = class {
  flags = { varFiles: [], backendConfig: [], commands: "usual" };
  settings = {};
  left = [];
  #project;
  #tree;
  #variables;
  #stage = "plan";
  #planner;
  #selected;
  #hidesFlags = false;
  #runsScript = false;
  /** The command at hand runs only under a condition that is not known. */
  #isInDoubt = false;
  constructor(project, workflows, tree) {
    const { directory, workspace, name = "", workflow: named } = project;
    this.#project = project;
    this.#tree = tree;
    this.#variables = new Map(
      Object.entries({
        WORKSPACE: workspace,
        PROJECT_NAME: name,
        REPO_REL_DIR: directory,
        DIR: ".",
        PLANFILE: "plan",
        SHOWFILE: "show",
        COMMENT_ARGS: "",
        ATLANTIS_TERRAFORM_VERSION: "",
        ATLANTIS_TERRAFORM_DISTRIBUTION: project.terraform_distribution === "opentofu" ? "tofu" : "terraform"
      })
    );
    const workflow = named === void 0 ? void 0 : workflows[named];
    if (workflow) {
      for (const step of workflow.plan?.steps ?? ["init", "plan"]) this.#follow(step);
      this.#stage = "apply";
      for (const step of workflow.apply?.steps ?? []) this.#follow(step);
      if (workflow.policy_check) this.#leave("`policy_check`: name your policies in `policy`.");
      this.flags.commands = this.#planner && !this.#hidesFlags ? "shown" : "hidden";
    } else if (named !== void 0 && named !== "default") {
      this.flags.commands = "hidden";
      this.#leave("it is on the server. Copy its flags and variables into the settings.");
    }
    const isBuiltIn = !workflow || this.#planner === "atlantis";
    const selected = this.#selected ?? (isBuiltIn ? workspace : this.#workspaceOfCommands());
    if (selected !== "default") this.flags.workspace = selected;
    const ofWorkspace = posix.join(directory, "env", `${workspace}.tfvars`);
    if (isBuiltIn && tree.paths.has(ofWorkspace) && !this.flags.varFiles.includes(ofWorkspace))
      this.flags.varFiles.push(ofWorkspace);
  }
  /** Commands that select none run in the default one, unless a script may select it unseen. */
  #workspaceOfCommands() {
    const isSeen = this.flags.commands === "shown" && !this.#runsScript;
    return isSeen || this.#project.workspace === "default" ? "default" : PLACEHOLDER;
  }
  #follow(step) {
    const entries = typeof step === "string" ? [[step, {}]] : Object.entries(step);
    for (const [kind, given] of entries) {
      const options = typeof given === "string" ? { command: given } : given;
      if (kind === "env") this.#setVariable(options);
      else if (kind === "run") this.#run(options.command ?? "");
      else if (kind === "multienv") this.#leaveCommand(options.command ?? "");
      else this.#builtIn(kind, options.extra_args ?? []);
    }
  }
  #builtIn(command, args) {
    if (command === "plan") this.#planner = "atlantis";
    const words = args.map((arg) => /^[-"']/.test(arg) ? arg : JSON.stringify(arg));
    this.#takeFlags(command, this.#expand(words.join(" ")));
  }
  /** What a step assigns lasts only until its end. */
  #run(script) {
    const ofSteps = new Map(this.#variables);
    const exported = /* @__PURE__ */ new Set();
    const context = {
      expand: (text2) => this.#expand(text2),
      isFile: (path) => this.#isFile(path)
    };
    for (const command of commandsIn(script, context)) this.#command(command, exported);
    this.#variables = ofSteps;
    this.#isInDoubt = false;
  }
  #command({ text: text2, isCertain }, exported) {
    this.#isInDoubt = !isCertain;
    const isExport = /^export\s/.test(text2);
    const { assigned, rest } = splitAssignments(text2.replace(/^export\s+/, ""));
    const [, program, command = "", args = ""] = this.#expand(rest).match(ENGINE_COMMAND) ?? [];
    for (const [name = "", written = ""] of assigned) {
      const value = shellWords(this.#expand(written)).join(" ");
      this.#variables.set(name, this.#unlessInDoubt(value, this.#variables.get(name)));
      if (isExport || rest !== "") exported.add(name);
    }
    this.#hidesFlags ||= /^cd\s|-chdir/.test(rest);
    if (isExport) for (const name of shellWords(rest)) exported.add(name);
    if (isExport || DOES_NOTHING.test(rest)) return;
    for (const name of exported) this.#setVariable({ name, value: this.#expand(`$${name}`) });
    exported.clear();
    if (program) this.#engineCommand(program, command, args.replace(/\s(\||\d?>).*/s, ""));
    else this.#leaveCommand(text2);
  }
  /** One that git does not track may be the server's, or come from an earlier command. */
  #isFile(written) {
    const path = this.#path(written);
    if (this.#hidesFlags || holdsPlaceholder(path)) return void 0;
    if (this.#tree.paths.has(path)) return true;
    return this.#runsScript ? void 0 : false;
  }
  /** A command that may not run settles nothing, unless it repeats what holds already. */
  #unlessInDoubt(value, earlier) {
    if (!this.#isInDoubt || value === earlier) return value;
    if (this.#stage === "plan")
      this.#leave(`a condition that only the server can work out chooses \`${value}\`.`);
    return PLACEHOLDER;
  }
  #engineCommand(program, command, args) {
    if (command === "plan") this.#planner = "command";
    if (command === "plan" && program !== "terraform" && !this.#isInDoubt)
      this.settings.engine = program === "tofu" ? "tofu" : "terragrunt";
    if (command === "plan" && program !== "terraform" && this.#isInDoubt)
      this.#leave(`it may plan with ${program}. If so, set \`engine\`.`);
    if (command === "workspace") {
      const [action, name = ""] = shellWords(args).filter((word) => !word.startsWith("-"));
      if (action === "select" || action === "new")
        this.#selected = this.#unlessInDoubt(name, this.#selected);
    } else if (["init", "plan", "apply"].includes(command)) {
      this.#takeFlags(command, args);
    } else if (!["show", "fmt", "validate", "version", "get"].includes(command)) {
      this.#leaveCommand(`${program} ${command}${args}`);
    }
  }
  #setVariable({ name = "", value, command }) {
    const echoed = command?.match(/^echo\s+(["']?)([^|;&>"']*)\1\s*$/)?.[2];
    const text2 = command === void 0 ? value ?? "" : this.#expand(echoed ?? "$unknown");
    this.#variables.set(name, text2);
    const flagsFor = name.match(/^TF_CLI_ARGS_(init|plan)$/)?.[1];
    if (name === "TF_WORKSPACE") {
      this.#selected = text2;
    } else if (name === "TERRAGRUNT_TFPATH" || name === "TG_TF_PATH") {
      const program = text2.includes("tofu") ? "tofu" : "terraform";
      this.settings.env = { ...this.settings.env, TG_TF_PATH: program };
    } else if (flagsFor) {
      if (this.#stage === "plan") this.#takeFlags(flagsFor, text2);
    } else if (holdsPlaceholder(text2)) {
      this.#leave(`${name} comes from a command or the server. Set it in the job.`);
    } else if (!/^(TF_IN_AUTOMATION|TF_INPUT|TF_DATA_DIR)$/.test(name)) {
      const key = this.#stage === "plan" ? "env" : "apply-env";
      if (this.settings.env?.[name] !== text2)
        this.settings[key] = { ...this.settings[key], [name]: text2 };
    }
  }
  #takeFlags(command, line) {
    const unknownWords = new RegExp(
      String.raw`(?<!-(var|var-file|backend-config|out))(^|\s+)"?${PLACEHOLDER}"?(?=\s|$)`,
      "g"
    );
    const known = line.replace(unknownWords, "");
    if (known !== line && this.#stage === "plan") {
      this.#hidesFlags = true;
      this.#leave(`some flags of \`${command}\` come from the server.`);
    }
    const flags = flagsIn(known.replace(/^\s*[^\s"'-]\S*/, "")).filter(
      (one) => one.startsWith("-")
    );
    for (const flag2 of flags.filter((one) => !PLUMBING.test(one))) {
      const { name, value = "" } = splitFlag(flag2);
      if (this.#stage === "apply") {
        if (!/^(var|var-file|backend-config)$/.test(name)) this.#leave(`\`${command} ${flag2}\`.`);
      } else if (command === "init" && name === "backend-config") this.#addBackendConfig(value);
      else if (command === "plan" && name === "var-file") this.#addVarFile(value);
      else if (command === "plan") this.#addPlanArg(name, value);
      else this.#leave(`\`${command} ${flag2}\`.`);
    }
  }
  #addVarFile(written) {
    const path = this.#path(this.#unlessInDoubt(written));
    this.flags.varFiles = [...this.flags.varFiles.filter((one) => one !== path), path];
  }
  #addBackendConfig(written) {
    const { backendConfig } = this.flags;
    const add = (entry) => {
      const others = backendConfig.filter((one) => !isDeepStrictEqual(one, entry));
      this.flags.backendConfig = [...others, entry];
    };
    if (!written.includes("=")) {
      add({ file: this.#path(this.#unlessInDoubt(written)) });
      return;
    }
    const [key, given] = splitAssignment(written);
    const value = this.#unlessInDoubt(given);
    if (!holdsPlaceholder(value) || NAMES_STATE.has(key)) add({ setting: `${key}=${value}` });
    else this.#leave(`the backend's \`${key}\` comes from the server. Give it in the job.`);
  }
  #addPlanArg(name, value) {
    const flag2 = value === "" ? `-${name}` : `-${name}=${value}`;
    if (/^(destroy|refresh-only|state|state-out|chdir)$/.test(name)) {
      this.settings.apply = "manual";
      this.#leave(`\`plan ${flag2}\`, so its stacks have \`apply: manual\`.`);
    } else if (this.#isInDoubt) {
      this.#leave(`\`plan ${flag2}\` depends on a condition. If it holds, add it to \`plan-args\`.`);
    } else if (holdsPlaceholder(value)) {
      this.#leave(`\`plan ${flag2}\` takes a value from the server. Give it in the job.`);
    } else {
      this.settings["plan-args"] = [...this.settings["plan-args"] ?? [], flag2];
    }
  }
  /** A file outside the repository is the server's. */
  #path(written) {
    const { directory } = this.#project;
    const unknown = posix.join(directory, PLACEHOLDER);
    if (posix.isAbsolute(written)) return unknown;
    return repositoryPath(posix.join(directory, written)) ?? unknown;
  }
  /** What only the server knows becomes the placeholder, as a word of its own. */
  #expand(text2) {
    const reference = /\$\([^()]*\)|`[^`]*`|\$\{([^}]*)\}|\$(\w+)/g;
    return text2.replace(/\$\([^()]*COMMENT_ARGS[^()]*\)/g, "").replace(reference, (_, braced, bare) => this.#variables.get(braced ?? bare) ?? PLACEHOLDER).replace(new RegExp(String.raw`\w*${PLACEHOLDER}\w*`, "g"), PLACEHOLDER);
  }
  #leaveCommand(command) {
    this.#runsScript ||= this.#stage === "plan" && !this.#planner;
    const setting = this.#stage === "apply" ? "`after-apply`" : "`before`, `checks` or `policy`";
    this.#leave(`the command \`${command}\`. If you still need it, add it to ${setting}.`);
  }
  #leave(what) {
    this.left.push(`The workflow \`${this.#project.workflow}\`: ${what}`);
  }
};

// src/init/carry-over/project.ts
function readToolFile(path, schema, sources) {
  const fail = (why) => {
    throw new UserError(
      `${path} cannot be read: ${why}
Mend it, or remove it with \`git rm\`, and run \`tfpr init\` again.`
    );
  };
  const { text: text2, fault } = sources.files.read(path);
  if (fault) fail(describeFault(path, fault));
  let data;
  try {
    data = parseYaml(withPlainLineEnds(text2), { schema: "failsafe", merge: true });
  } catch (error) {
    fail(messageOf(error));
  }
  const parsed = schema.safeParse(withoutEmpty(data) ?? {});
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  return fail(`\`${toDotPath(issue?.path ?? [])}\`: ${issue?.message}.`);
}
function withoutEmpty(data) {
  if (data === null || data === "" || data === "null" || data === "~") return void 0;
  if (typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map(withoutEmpty).filter((item) => item !== void 0);
  const entries = Object.entries(data).map(([key, value]) => [key, withoutEmpty(value)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== void 0));
}
function isOff(value) {
  return /^(false|no|off)$/i.test(value ?? "");
}

// src/init/carry-over/atlantis.ts
var texts = array(string());
var projectSchema = looseObject({
  dir: string(),
  name: string().optional(),
  branch: string().optional(),
  workspace: string().default("default"),
  workflow: string().optional(),
  terraform_distribution: string().optional(),
  terraform_version: string().optional(),
  autoplan: object({ when_modified: texts.optional(), enabled: string().optional() }).optional(),
  depends_on: texts.default([]),
  execution_order_group: coerce_exports.number().default(0)
});
var fileSchema = looseObject({
  version: string().optional(),
  projects: array(projectSchema).default([]),
  workflows: record(string(), workflowSchema).default({}),
  autodiscover: object({ mode: string().optional(), ignore_paths: texts.optional() }).optional()
});
var INSTEAD = {
  apply_requirements: "use branch protection, since the merge applies",
  plan_requirements: "tfpr plans each pull request that is not from a fork",
  parallel_plan: "tfpr runs stacks side by side by itself",
  parallel_apply: "tfpr runs stacks side by side by itself",
  automerge: "use GitHub's auto-merge",
  policies: "name the folders of your conftest policies in `policy`",
  policy_check: "name the folders of your conftest policies in `policy`"
};
function readAtlantis(checkout) {
  const { tree, sources } = checkout;
  const source = ["atlantis.yaml", "atlantis.yml"].find((path) => tree.paths.has(path));
  if (!source) return void 0;
  const file = readToolFile(source, fileSchema, sources);
  const left = [
    ...unusedKeys(file, fileSchema),
    ...file.projects.flatMap((written) => unusedKeys(written, projectSchema))
  ];
  if (file.projects.length === 0)
    left.push("It lists no projects, so whatever the server adds to them is not known.");
  const pairs = file.projects.flatMap((written) => {
    const directories = directoriesOf(written.dir, checkout);
    if (directories.length === 0)
      left.push(`The project in ${written.dir} has no Terraform files.`);
    return directories.map((directory) => ({
      written,
      project: projectOf(written, directory, { file, checkout, left })
    }));
  });
  for (const { written, project } of pairs) {
    const together = pairs.filter((other) => mayRunTogether(project, other.project));
    const groups = together.map((other) => other.written.execution_order_group);
    const previous = Math.max(...groups.filter((group) => group < written.execution_order_group));
    const goesFirst = (other) => other.execution_order_group === previous || written.depends_on.includes(other.name ?? "");
    project.after = together.filter((other) => goesFirst(other.written)).map((other) => other.project);
    const unknown = written.depends_on.filter(
      (name) => !project.after.some((one) => one.name === name)
    );
    left.push(
      ...unknown.map(
        (name) => `\`${name}\` in \`depends_on\` names no project of the same branch.`
      )
    );
  }
  const projects = pairs.map(({ project }) => project);
  return { source, projects, ignores: ignoredBy(file, projects), left };
}
function mayRunTogether({ settings: one }, { settings: other }) {
  return !one.branch || !other.branch || one.branch === other.branch;
}
function ignoredBy({ autodiscover }, projects) {
  const { mode = "auto", ignore_paths = [] } = autodiscover ?? {};
  if (mode !== "enabled" && projects.length > 0) return () => true;
  return pathMatcher(ignore_paths);
}
function directoriesOf(dir, { tree, sources }) {
  const path = repositoryPath(`./${dir}`);
  if (path === void 0) return [];
  if (sources.filesIn(path).length > 0 || tree.unitDirectories.has(path)) return [path];
  if (!isGlob(path)) return [];
  return unique([...tree.directories, ...tree.unitDirectories]).filter(globMatcher([path]));
}
function projectOf(written, directory, { file, checkout, left }) {
  const { name, autoplan, terraform_version, terraform_distribution } = written;
  const workflow = new AtlantisWorkflow({ ...written, directory }, file.workflows, checkout.tree);
  left.push(...workflow.left);
  const { flags, settings } = workflow;
  if (terraform_version) settings["engine-version"] = terraform_version.replace(/^v/, "");
  if (terraform_distribution === "opentofu") settings.engine ??= "tofu";
  if (isOff(autoplan?.enabled)) settings.apply = "manual";
  const branch = written.branch?.match(/^\/\^?((?:[\w-]|\\?\/|\\\.)+)\$?\/$/)?.[1];
  if (branch) settings.branch = branch.replaceAll("\\", "");
  else if (written.branch && written.branch !== "/.*/")
    left.push(`\`branch: ${written.branch}\`: name the one branch that applies in \`branch\`.`);
  const globs = autoplan?.when_modified ?? [];
  const negated = globs.filter((glob) => glob.startsWith("!"));
  if (negated.length > 0)
    left.push(`${plainText(codeList(negated))} in \`when_modified\`: \`watch\` only adds files.`);
  settings.watch = globs.filter((glob) => !negated.includes(glob)).flatMap((glob) => repositoryPath(posix2.join(directory, glob)) ?? []);
  return { directory, name: name ?? written.workspace, flags, settings, after: [] };
}
function unusedKeys(written, schema) {
  return Object.entries(written).filter(([key, value]) => !(key in schema.shape) && !isOff(value) && value.length !== 0).map(([key]) => `\`${key}\`: ${INSTEAD[key] ?? "tfpr has no such setting"}.`);
}

// src/init/carry-over/overrides.ts
var SERVE_NEW_ROOTS = ["engine", "engine-version"];
function patternMaker(all) {
  const matched = /* @__PURE__ */ new Map();
  const matchedBy = (pattern) => cached(matched, pattern, () => all.filter(stackMatcher([pattern])));
  const parents = new Set(all.flatMap(({ directory }) => ancestorsOf(directory)));
  return (chosen) => {
    const wanted = new Set(chosen);
    const patternFor = (stack) => {
      const { id, directory } = stack;
      const fits2 = (pattern) => !pattern.startsWith("!") && matchedBy(pattern).includes(stack) && matchedBy(pattern).every((one) => wanted.has(one));
      const folders = ancestorsOf(directory).filter((folder) => folder !== ".").map((folder) => `${folder}/**`).filter((glob) => matchedBy(glob).some((one) => one.directory !== directory));
      const names = parents.has(directory) && id === directory ? [] : [directory, id];
      return [...folders.reverse(), ...names].find(fits2) ?? `=${id}`;
    };
    return unique(chosen.map(patternFor));
  };
}
function asOverrides(settings, patternsFor) {
  const values = [...settings].flatMap(
    ([stack, own]) => Object.entries(own).filter(([, value]) => value !== void 0 && !/^(\[\]|\{\})$/.test(JSON.stringify(value))).map(([key, value]) => ({ stack, key, value }))
  );
  const defaults = {};
  const byMatch = /* @__PURE__ */ new Map();
  const byKey = groupBy(values, ({ key }) => key);
  const groups = [...groupBy(values, ({ key, value }) => JSON.stringify([key, value])).values()];
  for (const group of groups.sort((one, other) => other.length - one.length)) {
    const { key = "", value } = group[0] ?? {};
    const own = { [key]: value };
    const mayBeReplaced = SERVE_NEW_ROOTS.includes(key) && byKey.get(key)?.length === settings.size;
    if (group.length === settings.size || mayBeReplaced && !(key in defaults)) {
      Object.assign(defaults, own);
      continue;
    }
    const patterns = patternsFor(group.map(({ stack }) => stack));
    const match = patterns.length === 1 ? patterns[0] : patterns;
    Object.assign(
      cached(byMatch, JSON.stringify(match), () => ({ match })),
      own
    );
  }
  return { defaults, overrides: [...byMatch.values()] };
}

// src/init/carry-over/project-entries.ts
import { posix as posix3 } from "node:path";
function projectEntries(projects, found) {
  const flagged = projects.filter((project) => "flags" in project);
  const entries = /* @__PURE__ */ new Map();
  for (const [directory, siblings] of groupBy(flagged, (project) => project.directory)) {
    if (!needsEntries(directory, siblings, found)) continue;
    const names = environmentNames(directory, siblings, found);
    for (const [index, project] of siblings.entries())
      entries.set(project, entryOf(project, names[index] ?? "", found));
  }
  return entries;
}
function writtenFlags(directory, { workspace, varFiles, backendConfig }, environment = "") {
  const path = (file) => writtenPath(file, directory, environment);
  const value = (text2) => environment ? writtenValue(text2, directory, environment) : text2;
  return {
    workspace: workspace && (workspace === environment ? "{environment}" : value(workspace)),
    varFiles: varFiles.map(path),
    backendConfig: backendConfig.map(
      (entry) => "file" in entry ? path(entry.file) : entry.setting.replace(/(?<==).*/s, value)
    )
  };
}
function needsEntries(directory, projects, found) {
  const stacks = found.stacks.filter((stack2) => stack2.directory === directory);
  const [stack] = stacks;
  if (!stack) return true;
  const { need, needIfNew, state } = found.summary(stack);
  const isPlain = stack.id === directory && stack.backendConfig.length === 0 && !need && !needIfNew;
  if (isPlain) return projects.length > 1;
  if (projects.some(({ flags }) => flags.commands === "shown" || flags.workspace)) return true;
  if (projects.some(({ flags }) => flags.varFiles.length > 0)) return true;
  const isUsual = projects.every(({ flags }) => flags.commands === "usual");
  return isUsual && stack.id === directory && state.isKnown && !needIfNew;
}
function environmentNames(directory, projects, found) {
  const isOneStack = found.stacks.every(
    (one) => one.directory !== directory || one.id === directory
  );
  if (projects.length === 1 && isOneStack) return [""];
  const types = typesOf(directory, found.sources);
  const ofFile = (path) => {
    if (!path) return void 0;
    const inRoot = isWithin(path, directory) && environmentOfFile(directory, path, types);
    return inRoot || posix3.basename(path).replace(/\..*/, "");
  };
  const ownName = [directory.replaceAll("/", "-"), directory, posix3.basename(directory)].map(escapeRegExp).join("|");
  const short = (name) => name?.replace(new RegExp(`^(${ownName})[-_/.]|[-_/.](${ownName})$`), "").replace(/[^\p{L}\d_.-]/gu, "-");
  const choices = [
    projects.map(({ flags }) => flags.workspace ?? (projects.length > 1 ? "default" : void 0)),
    projects.map(({ flags }) => ofFile(backendFilesOf(flags).at(-1))),
    projects.map(({ flags }) => ofFile(flags.varFiles.at(-1))),
    projects.map(({ name }) => name)
  ];
  const tellsApart = (names) => names.every((name) => name && !name.includes(PLACEHOLDER)) && unique(names).length === names.length;
  const chosen = choices.map((names) => names.map(short)).find(tellsApart);
  if (chosen) return chosen;
  if (projects.length === 1) return [""];
  return projects.map((_, index) => `${index + 1}`);
}
function entryOf({ directory, flags }, name, found) {
  const entry = {
    directory,
    environments: [name].filter(Boolean),
    ...writtenFlags(directory, flags, name)
  };
  const hasFiles = realEnvironments(environmentsOf(directory, found.tree, found.sources)).some(
    ({ varFiles }) => varFiles.length > 0
  );
  const mayLoadMore = flags.commands === "hidden" || flags.commands === "usual" && flags.workspace;
  if (hasFiles && mayLoadMore && flags.varFiles.length === 0) entry.varFiles = [PLACEHOLDER];
  const givesNothing = !entry.workspace && entry.varFiles.length + entry.backendConfig.length === 0;
  if (name !== "" && flags.commands === "hidden" && givesNothing)
    entry.backendConfig = [PLACEHOLDER];
  return entry;
}

// src/init/carry-over/workflow-pins.ts
var import_valid = __toESM(require_valid(), 1);
import { posix as posix4 } from "node:path";
var WORKFLOW_OR_ACTION = /^\.github\/(workflows\/[^/]+|.*\/action)\.ya?ml$/;
var VERSION_INPUT = /^(terraform|tf|(?:open)?tofu)[-_]version$/i;
var ENGINE_IMAGE = /\b(?:hashicorp|opentofu)\/(terraform|opentofu):([^@]+)/;
var FOLDER_INPUT = /^(\w+[-_])?(dir|directory|path)$/i;
var ANY = "latest";
var INSTALLER = /^(?!hashicorp\/|opentofu\/)(?=.*(terraform|tofu)).*(setup|install)/i;
var DEPLOYS = /\b(plan|apply|deploy)\b/i;
var APPLIES = /\b(apply|deploy)\b/i;
function workflowPins(repository) {
  const files = [...repository.tree.paths].filter((path) => WORKFLOW_OR_ACTION.test(path));
  const documents = new Map(files.map((file) => [file, mapping(dataIn(file, repository))]));
  const holdsRoot = (folder) => folder !== "." && [...repository.roots].some((root) => isWithin(root, folder));
  return [...documents].flatMap(([file, document]) => {
    const jobs = document.runs ? [document.runs] : Object.values(mapping(document.jobs));
    return jobs.map(mapping).flatMap((job2) => {
      const steps = [job2.steps].flat().map(mapping);
      const resolve = (value, step = {}) => resolved(String(value), {
        env: { ...mapping(document.env), ...mapping(job2.env), ...mapping(step.env) },
        inputs: defaultsOf(document)
      });
      const places = [
        job2.with,
        mapping(job2.defaults ?? document.defaults).run,
        ...steps,
        ...steps.map((step) => step.with)
      ];
      const folders = places.flatMap(
        (place) => Object.entries(mapping(place)).filter(([key]) => FOLDER_INPUT.test(key))
      ).flatMap(([, value]) => repositoryPath(resolve(value) ?? ".") ?? []).filter(holdsRoot);
      const deploys = "uses" in job2 || DEPLOYS.test(JSON.stringify(steps));
      const applies = APPLIES.test(JSON.stringify([job2.uses, job2.with, steps]));
      const setUps = [job2, ...steps].filter(setsUpEngine);
      if (setUps.length === 0 && deploys) setUps.push(installedByHand(document, job2, steps));
      return setUps.flatMap(
        (step) => Object.entries(inputsOf(step)).flatMap(([key, value]) => {
          const program = key.match(VERSION_INPUT)?.[1];
          const version = resolve(value, step);
          const isPassedIn = /\binputs\./.test(String(value)) && (!version || isOnlyOverridden(file, value, documents));
          if (!program || isPassedIn) return [];
          const engine = /tofu/i.test(`${program} ${step.uses}`) ? "tofu" : "terraform";
          return [{ file, engine, version: asConstraint(version), folders, deploys, applies }];
        })
      );
    });
  });
}
function asConstraint(version) {
  if (version === void 0) return void 0;
  if (version === "" || version === ANY) return ANY;
  if (/^v?\d+(\.\d+|\.x){0,1}(\.\d+(-[\w.]+)?|\.x)?$/.test(version) && !version.endsWith("x.x"))
    return version.replace(/^v/, "");
  const range = (0, import_valid.default)(version);
  if (!range || /[|*]/.test(range)) return void 0;
  return range.replaceAll("-0", "").replaceAll(" ", ", ");
}
function isOnlyOverridden(file, value, documents) {
  const input = String(value).match(/\binputs\.([\w-]+)/)?.[1] ?? "";
  const calls = [...documents.values()].flatMap(({ jobs }) => Object.values(mapping(jobs)).map(mapping)).flatMap((job2) => [job2, ...[job2.steps].flat().map(mapping)]).filter(({ uses }) => uses === `./${file}` || uses === `./${posix4.dirname(file)}`);
  return calls.length > 0 && calls.every((call) => input in mapping(call.with));
}
function setsUpEngine(step) {
  return Object.keys(inputsOf(step)).some((key) => VERSION_INPUT.test(key));
}
function installedByHand(document, job2, steps) {
  const image = String(mapping(job2.container).image ?? job2.container);
  const [, program, tag] = image.match(ENGINE_IMAGE) ?? [];
  if (program) return { with: { [`${program}_version`]: tag } };
  const commands = steps.map((step) => step.run ?? "").join("\n");
  const variables = [document, job2, ...steps].flatMap((one) => Object.entries(mapping(one.env)));
  const installers = steps.map((step) => String(step.uses)).filter((one) => INSTALLER.test(one));
  const used = variables.filter(
    ([name]) => VERSION_INPUT.test(name) && (installers.length > 0 || commands.includes(name))
  );
  const uses = /\b(open)?tofu\b/.test(`${commands} ${installers}`) ? "tofu" : "terraform";
  return { uses, with: Object.fromEntries(used) };
}
function inputsOf(step) {
  const action = String(step.uses);
  const inputs = mapping(step.with);
  if (action.startsWith("opentofu/setup-opentofu@")) return { tofu_version: ANY, ...inputs };
  const isGiven = Object.keys(inputs).some((key) => VERSION_INPUT.test(key));
  if (!isGiven && /terraform|tofu/i.test(action)) return { ...mapping(step.env), ...inputs };
  return inputs;
}
function defaultsOf(document) {
  const declared = [document, ...Object.values(mapping(document.on))].flatMap(
    (place) => Object.entries(mapping(mapping(place).inputs))
  );
  return Object.fromEntries(declared.map(([name, input]) => [name, mapping(input).default]));
}
function resolved(text2, names) {
  const filled = text2.replace(
    /\$\{\{\s*(env|inputs)\.([\w-]+)\s*\}\}/g,
    (whole, context, name) => String(names[context]?.[name] ?? whole)
  );
  return filled.includes("${{") ? void 0 : filled.trim();
}
function mapping(value) {
  if (typeof value !== "object" || value === null) return {};
  return value;
}

// src/init/carry-over/stack-pins.ts
var NO_VARIABLES = {};
function pinFor(stack, pins, repository, left) {
  const own = pins.filter(({ folders }) => folders.some((one) => isWithin(stack.directory, one)));
  const general = pins.filter(({ folders }) => folders.length === 0);
  const deploying = (some) => some.filter(({ deploys }) => deploys);
  const chosen = [deploying(own), deploying(general), own, general].find((some) => some.length > 0) ?? [];
  const [wish] = versionWishes(repository.sources.workspace, stack.directory, [
    "terraform",
    "tofu"
  ]);
  const known = chosen.filter(({ version }) => version !== void 0 && version !== ANY);
  const allowed = known.filter((pin) => isAllowed(pin, stack, repository));
  const isTofu = chosen.length > 0 && chosen.every(({ engine: engine2 }) => engine2 === "tofu");
  const engine = isTofu ? { engine: "tofu" } : {};
  if (wish && isAllowed({ engine: wish.name, version: wish.version }, stack, repository))
    return besideVersionFile(wish, stack, { chosen, allowed }, left);
  if (wish) {
    left.push(`The ${wish.version} in ${wish.file}, where \`required_version\` does not allow it.`);
    const exact = pinnedVersion(requiredBy(stack, repository));
    if (exact || allowed.length === 0) return { ...engine, "engine-version": exact ?? PLACEHOLDER };
  }
  if (allowed.length < known.length)
    left.push(
      `The version in ${filesOf(known.filter((pin) => !allowed.includes(pin)))}, where \`required_version\` does not allow it.`
    );
  const [first] = allowed;
  if (!first) {
    const computed = chosen.filter(({ version }) => version === void 0);
    if (computed.length > 0 && !isPinnedByCode(stack, repository))
      left.push(
        `The version in ${filesOf(computed)}, which the job works out. Pin it in \`engine-version\`.`
      );
    return engine;
  }
  const versions = unique(allowed.map((pin) => `${pin.engine} ${pin.version}`));
  if (versions.length > 1) {
    left.push(`${filesOf(allowed)} set up several versions: ${versions.join("; ")}.`);
    return { "engine-version": PLACEHOLDER };
  }
  return { ...first.engine === "tofu" && { engine: "tofu" }, "engine-version": first.version };
}
function besideVersionFile(wish, { directory }, { chosen, allowed }, left) {
  const others = allowed.filter(({ version }) => version !== wish.version.replace(/^v/, ""));
  const [first] = others;
  if (!first) return {};
  const isRootsOwn = directory !== "." && isWithin(wish.file, directory);
  const agrees = ({ engine, version, folders }) => engine === wish.name && version === first.version && (folders.length > 0 || !isRootsOwn);
  const isExact = /^\d+\.\d+\.\d+/.test(first.version ?? "");
  if (!isExact || !chosen.every(agrees) || !chosen.some(({ applies }) => applies)) {
    left.push(`The version in ${filesOf(others)}: ${wish.file} names another, and tfpr uses that.`);
    return {};
  }
  left.push(
    `The ${wish.version} in ${wish.file}: your workflows run ${first.version}, so \`engine-version\` has that. Remove the setting once the file agrees.`
  );
  return { "engine-version": first.version };
}
function filesOf(pins) {
  return unique(pins.map(({ file }) => file)).join(", ");
}
function isPinnedByCode(stack, repository) {
  return pinnedVersion(requiredBy(stack, repository)) !== void 0;
}
function isAllowed({ engine, version = "" }, stack, repository) {
  const allows = () => {
    const exact = pinnedVersion(asConstraints(version));
    return !exact || fits(exact, { wanted: [], required: requiredBy(stack, repository) });
  };
  return engine === "tofu" || (unlessUnreadable(allows) ?? true);
}
function requiredBy(stack, repository) {
  const read = () => repository.inspect(stack, NO_VARIABLES).requiredVersions.terraform;
  return unlessUnreadable(read) ?? [];
}
function unlessUnreadable(read) {
  try {
    return read();
  } catch (error) {
    return unlessUserError(error);
  }
}

// src/init/carry-over/terramate.ts
import { posix as posix5 } from "node:path";
var INSTEAD2 = {
  script: "copy their flags to `var-files` and `plan-args`, and other commands to hooks",
  generate_hcl: "go on running `terramate generate`, and commit what it writes",
  input: "read the outputs with `terraform_remote_state`"
};
function readTerramate({
  tree,
  sources
}) {
  const files = [...tree.paths].filter((path) => /\.tm(\.hcl)?$/.test(path));
  const left = files.filter((path) => sources.faultOf(path) || sources.body(path).isBroken).map((path) => `${path} cannot be read whole, so an order in it may be missing.`);
  const stacks = [...groupBy(files, posix5.dirname)].flatMap(
    ([directory, paths]) => blocksOf(
      paths.map((path) => sources.body(path)),
      "stack"
    ).map((block) => {
      const list = (name) => listIn(block, name, { directory, sources, left });
      const path = (written) => [
        repositoryPath(posix5.join(written.startsWith("/") ? "." : directory, written)) ?? []
      ].flat();
      const project = {
        directory,
        settings: { watch: list("watch").flatMap(path) },
        after: []
      };
      if (list("wants").length + list("wanted_by").length > 0)
        left.push("`wants` and `wanted_by`: `depends-on` also selects a stack, and orders it too.");
      return { project, path, tags: list("tags"), after: list("after"), before: list("before") };
    })
  );
  if (stacks.length === 0) return void 0;
  for (const { project, path, after, before } of stacks) {
    const named = (entry) => {
      const isNamed = (other) => {
        if (entry.startsWith("tag:")) return hasTags(other.tags, entry.slice("tag:".length));
        return path(entry).some((folder) => isWithin(other.project.directory, folder));
      };
      const found = stacks.filter(isNamed).map((other) => other.project);
      if (found.length === 0) left.push(`\`${entry}\` in ${project.directory} names no stack.`);
      return found;
    };
    const above = ancestorsOf(project.directory);
    const parents = stacks.map((one) => one.project).filter((one) => above.includes(one.directory));
    project.after.push(...parents, ...after.flatMap(named));
    for (const later of before.flatMap(named)) later.after.push(project);
  }
  const bodies = files.map((path) => sources.body(path));
  for (const type of unique(bodies.flatMap(({ blocks }) => blocks.map((block) => block.type)))) {
    if (INSTEAD2[type]) left.push(`\`${type}\` blocks: ${INSTEAD2[type]}.`);
  }
  const runs = blocksOf(blocksOf(blocksOf(bodies, "terramate"), "config"), "run");
  if (blocksOf(runs, "env").length > 0) left.push("`run.env`: copy its variables to `env`.");
  const projects = stacks.map(({ project }) => project);
  return { source: "Terramate's files", projects, ignores: () => false, left };
}
function listIn(block, name, { directory, sources, left }) {
  const value = evaluate(sources.hcl.expression(block.attributes.get(name) ?? "[]"), NO_NAMES);
  const items = Array.isArray(value) ? value : [value];
  const texts3 = items.filter((item) => typeof item === "string");
  if (texts3.length < items.length) left.push(`\`${name}\` in ${directory} is not a plain list.`);
  return texts3;
}
function hasTags(tags, filter) {
  const holds2 = (tag) => tag.startsWith("~") ? !tags.includes(tag.slice(1)) : tags.includes(tag);
  return filter.split(",").some((clause) => clause.split(":").every(holds2));
}

// src/init/carry-over/tfaction.ts
import { posix as posix6 } from "node:path";
var texts2 = array(string());
var env = record(string(), string()).optional();
var job = looseObject({ env }).optional();
var toggle = object({ enabled: string().optional() }).optional();
var policySchema = looseObject({
  policy: union([string(), texts2]).optional(),
  plan: string().optional(),
  enabled: string().optional(),
  id: string().optional()
});
var layerSchema = looseObject({
  env,
  terraform_command: string().optional(),
  terraform_plan_config: job,
  terraform_apply_config: job,
  drift_detection: toggle,
  destroy: string().optional(),
  conftest: object({ disable_all: string().optional(), policies: array(policySchema).optional() }).optional()
});
var groupSchema = layerSchema.extend({ working_directory: string().default("") });
var watched = object({ working_directories: texts2, changed_files: texts2 }).optional();
var rootSchema = layerSchema.extend({
  target_groups: array(groupSchema).default([]),
  working_directory_file: string().default("tfaction.yaml"),
  tflint: toggle,
  trivy: toggle,
  test_workflow: object({ plan_and_apply: watched }).optional()
});
var INSTEAD3 = [
  [/^(aws_(assume|region)|gcp_)/, "Cloud logins: add them to the workflow"],
  [/secrets/, "Secrets: give them to the job as variables"],
  [/^(environment|runs_on)$/, "GitHub environments and runners: give each a job of its own"],
  [/tfmigrate/, "tfmigrate: use `moved`, `import` and `removed` blocks"]
];
function readTfaction({
  tree,
  sources
}) {
  const [source] = [...tree.paths].filter((path) => /(^|\/)tfaction-root\.ya?ml$/.test(path)).sort((one, other) => one.length - other.length);
  if (!source) return void 0;
  const top = posix6.dirname(source);
  const root = readToolFile(source, rootSchema, sources);
  const left = [];
  if (!isOff(root.trivy?.enabled))
    left.push("trivy: install it in the job, and name it in `checks`.");
  const directories = unique([...tree.directories, ...tree.unitDirectories]);
  const projects = directories.flatMap((directory) => {
    const file = posix6.join(directory, root.working_directory_file);
    const inTop = relativeTo(top, directory);
    const group = root.target_groups.find(
      ({ working_directory }) => holds(working_directory, inTop)
    );
    if (!isWithin(directory, top) || !tree.paths.has(file) || !group) return [];
    const layers = [root, group, readToolFile(file, layerSchema, sources)];
    left.push(...layers.flatMap(leftOf));
    const settings = { ...settingsOf(layers, left), ...policiesOf(layers, top, left) };
    if (isOff(root.tflint?.enabled)) settings.tflint = "off";
    if (layers.some(({ destroy }) => destroy === "true")) {
      settings.apply = "manual";
      left.push(
        `\`destroy: true\` for ${directory}, so it has \`apply: manual\`. Use \`/tfpr destroy\`.`
      );
    }
    const more = root.test_workflow?.plan_and_apply;
    if (more && globMatcher(more.working_directories)(inTop))
      settings.watch = more.changed_files.map((glob) => posix6.join(top, glob));
    return [{ directory, settings, after: [] }];
  });
  const ignores = (directory) => projects.length > 0 && isWithin(directory, top);
  return { source, projects, ignores, left };
}
function holds(pattern, directory) {
  return isGlob(pattern) ? globMatcher([pattern])(directory) : `${directory}/`.startsWith(pattern);
}
function settingsOf(layers, left) {
  const envOf = (key) => Object.assign({}, ...layers.flatMap((layer) => [layer.env, layer[key]?.env]));
  const env2 = envOf("terraform_plan_config");
  const applyEnv = envOf("terraform_apply_config");
  const applying = Object.entries(applyEnv);
  for (const name of Object.keys(env2).filter((one) => !(one in applyEnv)))
    left.push(
      `\`${name}\` is only set for plans, but \`env\` reaches applies too. If they need another value, give it in \`apply-env\`.`
    );
  const settings = {
    env: env2,
    "apply-env": Object.fromEntries(applying.filter(([name, value]) => env2[name] !== value))
  };
  const command = layers.findLast((layer) => layer.terraform_command)?.terraform_command;
  const program = posix6.basename(command ?? "terraform");
  if (program === "tofu" || program === "terragrunt") settings.engine = program;
  else if (program !== "terraform")
    left.push(`\`terraform_command: ${command}\`: set \`engine\`, and move what it adds to hooks.`);
  const drift = layers.findLast((layer) => layer.drift_detection?.enabled)?.drift_detection;
  if (isOff(drift?.enabled)) settings.drift = false;
  return settings;
}
function policiesOf(layers, top, left) {
  const from = layers.findLastIndex(({ conftest }) => conftest?.disable_all === "true");
  const written = layers.slice(Math.max(from, 0)).flatMap(({ conftest }) => conftest?.policies ?? []);
  const byId = /* @__PURE__ */ new Map();
  for (const one of written) byId.set(one.id ?? one, { ...byId.get(one.id), ...one });
  const enabled = [...byId.values()].filter((one) => !isOff(one.enabled));
  const policy = enabled.flatMap((one) => {
    const folders = [one.policy ?? "policy"].flat().map((folder) => posix6.join(top, folder));
    const hasOptions = Object.keys(one).some((key) => !(key in policySchema.shape));
    if (one.plan === "true" && !hasOptions) return folders;
    left.push(
      `The conftest policy in ${folders.join(", ")} has options, or reads no plan: add it to \`checks\` or \`policy\` as a command.`
    );
    return [];
  });
  return { policy };
}
function leftOf(layer) {
  const keys = Object.keys({
    ...layer,
    ...layer.terraform_plan_config,
    ...layer.terraform_apply_config
  });
  return INSTEAD3.filter(([concerned]) => keys.some((key) => concerned.test(key))).map(
    ([, instead]) => `${instead}.`
  );
}

// src/init/carry-over/carry-over.ts
async function carryOver(found, discoverWith) {
  const tools = [readAtlantis(found), readTfaction(found), readTerramate(found)].filter(
    (tool) => tool !== void 0
  );
  const left = tools.flatMap((tool) => tool.left.map((sentence) => `${tool.source}: ${sentence}`));
  const projects = tools.flatMap((tool) => tool.projects);
  const entries = projectEntries(projects, found);
  const ignored = ignoredStacks(tools, found);
  const exclude = exclusionsFor(ignored, found);
  const declared = withAdditions("", { exclude, stacks: [...entries.values()] });
  const repository = exclude.length + entries.size > 0 ? await discoverWith(declared) : found;
  const ofRoot = groupBy(repository.stacks, (stack) => stack.directory);
  const stacksOf = (project) => {
    const [name] = entries.get(project)?.environments ?? [];
    const all = ofRoot.get(project.directory) ?? [];
    return all.filter((stack) => name === void 0 || foundEnvironment(stack) === name);
  };
  const settings = new Map(repository.stacks.map((one) => [one, {}]));
  const isWorthWatching = watchFilter(repository, tools);
  for (const project of projects) {
    const entry = entries.get(project);
    for (const stack of stacksOf(project)) {
      const earlier = settings.get(stack);
      const watch = (project.settings.watch ?? []).filter((glob) => isWorthWatching(glob, stack));
      settings.set(stack, {
        ...earlier,
        ...project.settings,
        ...stack.isUnit && project.settings.engine === "terragrunt" && { engine: void 0 },
        ...!entry && flagsAsSettings(project),
        watch: unique([...earlier?.watch ?? [], ...watch])
      });
      if (entry) addPlaceholders(entry, stack, project, repository);
    }
  }
  const patternsFor = patternMaker(repository.stacks);
  const upstream = upstreamStacks(projects, stacksOf, left);
  const pins = workflowPins(repository);
  const pinned = [];
  for (const [stack, own] of settings) {
    const pin = own["engine-version"] ? {} : pinFor(stack, pins, repository, left);
    if (pin.engine || pin["engine-version"]) pinned.push(stack);
    settings.set(stack, { ...pin, ...own, "depends-on": patternsFor(upstream.get(stack) ?? []) });
  }
  const units = await rootsWithUnitFiles(repository, projects, discoverWith);
  for (const stack of units) settings.set(stack, throughTerragrunt(settings.get(stack)));
  const stacks = compactEntries([...entries.values()], found.roots);
  const text2 = withAdditions("", { ...asOverrides(settings, patternsFor), exclude, stacks });
  const sources = tools.map(({ source }) => source);
  if (pinned.length > 0) sources.push("the workflows' set-up steps");
  if (units.length > 0) sources.push("the `terragrunt.hcl` beside a root");
  return {
    text: text2.trim() === "null" ? "" : text2,
    sources,
    excluded: unique(ignored.map(({ directory }) => directory)),
    left: unique(left)
  };
}
async function rootsWithUnitFiles(repository, projects, discoverWith) {
  const isSettled = ({ directory }) => projects.some((one) => one.directory === directory && one.flags?.commands !== "hidden");
  const roots = repository.stacks.filter((stack) => stack.id === stack.directory && stack.backendConfig.length === 0).filter((stack) => !isSettled(stack) && repository.signsOf(stack).unusedUnitFile());
  if (roots.length === 0) return [];
  const { stacks } = await discoverWith("engine: terragrunt");
  return roots.filter(({ id }) => stacks.some((one) => one.id === id && one.isUnit));
}
function throughTerragrunt(settings = {}) {
  if (settings.engine !== "tofu") return { ...settings, engine: "terragrunt" };
  return { ...settings, engine: "terragrunt", env: { ...settings.env, TG_TF_PATH: "tofu" } };
}
function ignoredStacks(tools, { stacks }) {
  const run = new Set(tools.flatMap(({ projects }) => projects.map(({ directory }) => directory)));
  return stacks.filter(
    ({ directory }) => !run.has(directory) && tools.some((tool) => tool.ignores(directory))
  );
}
function exclusionsFor(ignored, { stacks }) {
  const kept = stacks.filter((stack) => !ignored.includes(stack));
  const takesMore = ({ directory }) => kept.some((other) => isWithin(other.directory, directory) || other.environment === directory);
  return unique(ignored.map((stack) => takesMore(stack) ? `=${stack.id}` : stack.directory));
}
function flagsAsSettings({ directory, flags }) {
  if (!flags) return {};
  const { workspace, varFiles, backendConfig } = writtenFlags(directory, flags);
  return { workspace, "var-files": varFiles, "backend-config": backendConfig };
}
function addPlaceholders(entry, stack, { settings }, repository) {
  const { state } = repository.summary(stack);
  if (stack.isUnit) return;
  if (state.lacksWorkspace) entry.workspace = PLACEHOLDER;
  if (state.type === "cloud" || state.type === "pg") return;
  const { variables = {} } = backendKind(state.type);
  const missing = state.missing.filter((key) => !settings.env?.[variables[key] ?? ""]);
  entry.backendConfig.push(...missing.map((key) => `${key}=${PLACEHOLDER}`));
}
function watchFilter(repository, tools) {
  const { tree, roots } = repository;
  const matches2 = /* @__PURE__ */ new Map();
  const affected = /* @__PURE__ */ new Map();
  const affectedBy = (path) => cached(
    affected,
    path,
    () => new Set(repository.affectedBy({ files: [{ path, change: "modified" }] }).keys())
  );
  const isFollowed = (path, stack) => {
    const owner = tree.ownerOf(path);
    if (owner === stack.directory || tools.some(({ source }) => source === path)) return true;
    const isOfModule = owner !== void 0 && !roots.has(owner) && (isTerraformFile(path) || owner !== ".");
    return isOfModule || affectedBy(path).has(stack.id);
  };
  return (glob, stack) => cached(matches2, glob, () => [...tree.paths].filter(pathMatcher([glob]))).some(
    (path) => !isFollowed(path, stack)
  );
}
function upstreamStacks(projects, stacksOf, left) {
  const upstream = /* @__PURE__ */ new Map();
  const downstream = /* @__PURE__ */ new Map();
  const followersOf = (stack) => {
    const reached = /* @__PURE__ */ new Set([stack]);
    for (const one of reached) for (const next of downstream.get(one) ?? []) reached.add(next);
    return reached;
  };
  for (const project of projects) {
    const earlier = new Set(project.after);
    for (const one of earlier) {
      if (stacksOf(one).length === 0) for (const next of one.after) earlier.add(next);
    }
    for (const stack of stacksOf(project)) {
      const wanted = [...earlier].flatMap(stacksOf).filter((other) => other !== stack);
      const followers = followersOf(stack);
      const cyclic = wanted.filter((other) => followers.has(other));
      left.push(
        ...cyclic.map(({ id }) => `That ${stack.id} follows ${id}, which would be a cycle.`)
      );
      const added = wanted.filter((other) => !cyclic.includes(other));
      for (const other of added) append(downstream, other, stack);
      upstream.set(stack, unique([...upstream.get(stack) ?? [], ...added]));
    }
  }
  return upstream;
}

// src/init/settings.ts
var MOST_ALIKE = 5;
var NONE_MISSING = "No settings are missing.";
var FIRST_WITH_JSON = "0.15.3";
async function firstSettings(found, discover) {
  const discoverWith = (text3) => discover(text3.replaceAll(PLACEHOLDER, `${PLACEHOLDER}_`));
  const carried = await carryOver(found, discoverWith);
  const drafted = carried.text ? await discoverWith(carried.text) : found;
  const suggestion = drafted.suggestionFor(drafted.stacks, {
    includeUnsure: true,
    draft: carried.text
  });
  const text2 = suggestion?.snippet ? `${suggestion.snippet.code}
` : carried.text;
  const repository = suggestion ? await discoverWith(text2) : drafted;
  const paragraphs = [
    whatWasWritten(carried, suggestion, repository),
    listed(
      "These roots are under `exclude`, since your present tool does not run them:",
      carried.excluded
    ),
    listed("Not carried over:", carried.left),
    unpinned(repository),
    pinnedTooOld(repository)
  ];
  return { text: text2 || void 0, repository, paragraphs };
}
function whatWasWritten(carried, suggestion, { stacks }) {
  if (!carried.text && !suggestion?.snippet) return stacks.length > 0 ? NONE_MISSING : "";
  const lines = [`Wrote ${DEFAULT_CONFIG}. Check that it is how you run Terraform by hand.`];
  const from = carried.sources.join(" and ");
  if (carried.text)
    lines.push(`It has what tfpr could take from ${from}. A run reads only these settings.`);
  lines.push(...reasonsFor(suggestion));
  if (suggestion?.howToFill) lines.push(plainText(suggestion.howToFill));
  return lines.join("\n");
}
function existingSettings(repository) {
  const suggestion = repository.suggestionFor(repository.stacks, { includeUnsure: true });
  const kept = `${DEFAULT_CONFIG} exists, and is left as it is. To carry over the settings of Atlantis, tfaction or Terramate, or a workflow's version, move it aside and run \`tfpr init\` again.`;
  return {
    repository,
    paragraphs: [kept, whatIsMissing(suggestion), unpinned(repository), pinnedTooOld(repository)]
  };
}
function whatIsMissing(suggestion) {
  if (!suggestion?.snippet) return NONE_MISSING;
  const { text: text2, snippet } = suggestion;
  return [...reasonsFor(suggestion), plainText(text2), "", snippet.code].join("\n");
}
function listed(heading, lines) {
  if (lines.length === 0) return "";
  return [heading, ...unique(lines)].join("\n  ");
}
function reasonsFor(suggestion) {
  const byRoot = new Map(suggestion?.needs.map(({ root, why }) => [root, why]));
  return [...groupBy(byRoot, ([, why]) => plainText(why))].flatMap(([why, alike]) => {
    const roots = alike.map(([root]) => root);
    if (roots.length <= MOST_ALIKE) return roots.map((root) => `  ${root}: ${why}`);
    return `  ${roots[0]}, and ${roots.length - 1} more like it: ${why}`;
  });
}
function pinnedTooOld({ stacks, sources }) {
  const isTooOld = ({ directory, settings }) => {
    const pin = settings.engineVersion ?? versionWishes(sources.workspace, directory, ["terraform"])[0]?.version;
    const release = pin?.match(/^v?(0\.\d+\.\d+)$/)?.[1];
    return release !== void 0 && endsBefore([release], FIRST_WITH_JSON);
  };
  const roots = unique(stacks.filter(isTooOld).map(({ directory }) => directory));
  if (roots.length === 0) return "";
  return `The Terraform that is pinned for ${plainText(codeList(roots, 3))} is older than ${FIRST_WITH_JSON}, and lacks the JSON output that tfpr reads. Upgrade it first.`;
}
function enginesOf({ settings: { engine } }) {
  if (engine === "terraform" || engine === "tofu") return [engine];
  return ["terraform", "tofu"];
}
function unpinned(repository) {
  const { stacks, sources } = repository;
  const hasPin = (stack) => (
    // In HCP Terraform, the workspace has the version.
    isHosted(repository.summary(stack).state.type) || versionWishes(sources.workspace, stack.directory, enginesOf(stack)).length > 0 || isPinnedByCode(stack, repository)
  );
  const unset = stacks.filter(({ settings }) => !settings.engineVersion);
  const roots = [...new Map(unset.map((stack) => [stack.directory, stack])).values()].filter((stack) => !hasPin(stack)).map(({ directory }) => directory);
  if (roots.length === 0) return "";
  return `No version file or setting pins ${plainText(codeList(roots, 3))}, so tfpr may run any version that \`required_version\` allows, and an apply writes that version into the state. To keep yours, set \`engine-version\`.`;
}

// src/init/terragrunt-pin.ts
var VERSION_FILE = ".terragrunt-version";
function carryOverTerragrunt(repository) {
  const { workspace } = repository.sources;
  const pins = pipelinePins(repository);
  const tooOld = tooOldInPipelines(pins).map(({ text: text2 }) => plainText(text2));
  const usable = pins.filter(({ version }) => !endsBefore([version], OLDEST_TERRAGRUNT));
  const versions = unique(usable.map(({ version }) => version));
  const files = codeList(unique(usable.map(({ file }) => file)), 2);
  if (versions.length === 0 || isPathTaken(workspace, VERSION_FILE)) return tooOld.join("\n");
  if (versions.length > 1 || tooOld.length > 0) {
    const choose = prose`Terragrunt is set up as ${codeList(versions)} in ${files}. Write the version that tfpr is to run into ${VERSION_FILE}.`;
    return [...tooOld, plainText(choose)].join("\n");
  }
  create(workspace, VERSION_FILE, `${versions[0]}
`);
  return plainText(prose`Wrote ${[VERSION_FILE]}, with the ${codeList(versions)} of ${files}.`);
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
  const discover = (settings2) => Repository.discover({
    workspace,
    files,
    environment,
    settings: settings2,
    settingsFile: DEFAULT_CONFIG,
    workingDirectory: "."
  });
  const readSettings = async () => {
    if (placeholdersIn(workspace, DEFAULT_CONFIG).length > 0) return void 0;
    const found = await discover(loadSettings(workspace, DEFAULT_CONFIG, vocabulary));
    if (isPathTaken(workspace, DEFAULT_CONFIG)) return existingSettings(found);
    return firstSettings(
      found,
      (text2) => discover(parseSettings(text2, DEFAULT_CONFIG, vocabulary))
    );
  };
  const settings = await readSettings();
  const existing = existingWorkflow(workspace);
  const workflow = existing ?? freeWorkflowPath(workspace);
  if (!existing) create(workspace, workflow, workflowFor(await defaultBranch(git)));
  if (settings?.text) create(workspace, DEFAULT_CONFIG, settings.text);
  const paragraphs = [
    existing ? `${workflow} already runs tfpr, and is left as it is.` : `Wrote ${workflow}.`,
    ...settings ? findings(settings) : [],
    ...checkoutAdvice(files),
    leftToFill([workflow, DEFAULT_CONFIG].flatMap((path) => placeholdersIn(workspace, path))),
    `Add your cloud's login to ${workflow}, and switch off whatever else applies this code.`,
    "Next: check each state with `tfpr list`. Then run `tfpr plan`, which should show no changes."
  ];
  return paragraphs.filter(Boolean);
}
function findings({ repository, paragraphs }) {
  return [
    stacksFound(repository),
    ...paragraphs,
    otherProblems(repository),
    likelyReads(repository),
    carryOverTerragrunt(repository),
    ...hostedAdvice(repository),
    testOffer(repository, DEFAULT_CONFIG)
  ];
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
function stacksFound({ stacks, roots }) {
  if (stacks.length === 0 && roots.size > 0)
    return "Every root is under `exclude` in the settings, so tfpr will plan nothing.";
  if (stacks.length === 0) {
    return "No directory has a `backend` or `cloud` block, so tfpr will check modules and plan nothing. Add one to each root, or declare the roots under `stacks` in the settings.";
  }
  const count = `${stacks.length} ${stacks.length === 1 ? "stack" : "stacks"}`;
  if (!stacks.some(({ id }) => id.includes(PLACEHOLDER))) return `Found ${count}.`;
  return `Found ${count}, counting each ${PLACEHOLDER} environment as one.`;
}
function otherProblems(repository) {
  const problems = repository.stacks.flatMap((stack) => {
    const { unreadable, problem, need, needIfNew, stateIsLost, state } = repository.summary(stack);
    if (unreadable) return [unreadable];
    if (state.description.includes(PLACEHOLDER)) return [];
    if (need?.setting || needIfNew) return [];
    if (problem) return [plainText(problem.text)];
    if (stateIsLost)
      return [`${stack.id} keeps its state in the checkout, so it is never applied.`];
    return [];
  });
  return listed(
    "To mend:",
    problems.filter((problem) => !problem.includes(PLACEHOLDER))
  );
}
function likelyReads({ stacks, order }) {
  const lines = stacks.flatMap(
    (stack) => likelyUpstreamOf(order, stack).map(({ id }) => `${stack.id} seems to read ${id}`)
  );
  return listed(
    "The code does not show these for sure. `tfpr list` has the `depends-on` to paste:",
    lines
  );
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

// src/ledger/log.ts
var AFTER_AN_APPLY = ["applied", "destroyed", "refreshed", "partly-applied"];
var APART = ["applying", "reserved", "trying", "tried", "released"];
function logOf(versions) {
  const read = versions.map((one) => ({ ...one, entry: decodeEntry(one.ref, one.text).entry }));
  const readable = read.filter((one) => one.entry !== void 0);
  const byStack = [...groupBy(readable, ({ entry }) => entry.stack)];
  const moves = readable.flatMap(moveIn).sort((one, other) => compareTimes(one.until, other.until));
  const rows = byStack.flatMap(
    ([id, own]) => stepsOf(own).map((step) => {
      const stack = presentId(id, step.at, moves);
      return { ...step, stack, formerId: stack === id ? void 0 : id };
    })
  );
  return {
    rows: rows.sort((one, other) => compareTimes(one.at, other.at)).reverse(),
    entries: byStack.flatMap(([, own]) => own.at(-1)?.entry ?? []),
    unreadable: unique(read.filter(({ entry }) => !entry).map(({ ref }) => ref))
  };
}
function compareTimes(one, other) {
  return Date.parse(one) - Date.parse(other) || 0;
}
function stepsOf(versions) {
  const seen = /* @__PURE__ */ new Map();
  const steps = [];
  for (const version of versions) {
    for (const step of stepsIn(version)) {
      const kind = APART.includes(step.result) ? step.result : "";
      const key = [step.at, step.run, kind].join(" ");
      const known = seen.get(key);
      if (known && step.reason === "hook-failed") known.reason = step.reason;
      if (known) continue;
      seen.set(key, step);
      if (version.subject.startsWith(MOVED_FROM)) continue;
      const start = steps.findLastIndex((earlier) => isStartOf(earlier, step));
      if (start !== -1) steps.splice(start, 1);
      steps.push(step);
    }
  }
  return steps;
}
function isStartOf(start, end) {
  if (end.result === "tried") return start.result === "trying" && start.run === end.run;
  const isEnd = AFTER_AN_APPLY.includes(end.result) || end.reason === "apply-failed";
  return isEnd && start.result === "applying" && start.run === end.run;
}
function stepsIn({ entry, text: text2, subject }) {
  const { lastEnded, phase, owesHooks, unlocked, forgotten } = entry;
  const steps = stepsInOlderEntry(parseJson(text2), subject);
  if (lastEnded) {
    const hookFailed = lastEnded.apply && owesHooks?.hasFailed && !lastEnded.reason;
    const reason = hookFailed ? "hook-failed" : lastEnded.reason;
    steps.push({ ...lastEnded, result: resultOf(lastEnded), reason });
  }
  if (phase?.state === "applying") steps.push({ ...phase, result: "applying" });
  if (phase?.state === "held") steps.push({ ...phase, result: "held", reason: whyHeld(phase) });
  if (entry.reservation) steps.push(...stepsOfReservation(entry.reservation));
  if (unlocked) steps.push({ ...unlocked, result: "unlocked" });
  if (forgotten) steps.push({ ...forgotten, result: "forgotten" });
  return steps;
}
function stepsOfReservation({ tried, ended, ...claim }) {
  const steps = [{ ...claim, result: "reserved" }];
  if (tried?.state === "applying") steps.push({ ...tried, result: "trying" });
  if (tried?.state === "applied") steps.push({ ...tried, result: "tried" });
  if (tried?.state === "failed") steps.push({ ...tried, result: "tried", reason: "apply-failed" });
  if (ended) steps.push({ ...ended, result: "released" });
  return steps;
}
function resultOf({ state, reason, apply }) {
  if (reason !== void 0) return state;
  if (apply?.repair === "target") return "partly-applied";
  if (apply?.mode === "refresh-only") return "refreshed";
  if (state === "dormant") return "destroyed";
  return apply ? "applied" : "no-changes";
}
function moveIn({ entry, subject }) {
  if (!subject.startsWith(MOVED_FROM)) return [];
  const { lastEnded, outcome, phase, lastChange, unlocked } = entry;
  const times = [lastEnded, outcome, phase, lastChange, unlocked].flatMap((step) => step?.at ?? []);
  const until = times.sort(compareTimes).at(-1);
  if (!until) return [];
  return [{ from: subject.slice(MOVED_FROM.length), to: entry.stack, until }];
}
function presentId(id, at, moves) {
  const move = moves.find(({ from, until }) => from === id && compareTimes(at, until) <= 0);
  if (!move) return id;
  const others = moves.filter((other) => other !== move);
  return presentId(move.to, move.until, others);
}

// src/report/log.ts
var TITLES = [
  "WHEN",
  "STACK",
  "COMMIT",
  "PULL REQUESTS",
  "REVIEWERS",
  "APPROVER",
  "PLAN ID",
  "COUNTS",
  "RESULT"
];
function logText(rows) {
  if (rows.length === 0) return "The ledger has no such run.";
  const cells = rows.map((row) => cellsOf(row).map((cell) => cell || "-"));
  return textTable([TITLES, ...cells]).join("\n");
}
function cellsOf(row) {
  const { stack, formerId, reviewers, startedBy, counts, result, reason } = row;
  return [
    minuteOf(row.at),
    formerId ? `${stack} (as ${formerId})` : stack,
    row.commit.slice(0, 7),
    pullsOf(row).map((number) => `#${number}`).join(", "),
    reviewers && (reviewers.join(", ") || "none"),
    row.approvedBy ?? (startedBy && `(started by ${startedBy})`),
    row.planId,
    counts && countsText(counts),
    reason && reason !== result ? `${result}: ${reason}` : result
  ];
}
function pullsOf({ pulls = [] }) {
  return pulls.toSorted((one, other) => one - other);
}
function logJson(rows) {
  return rows.map((row) => ({
    at: row.at,
    stack: row.stack,
    formerId: row.formerId ?? null,
    commit: row.commit,
    pulls: pullsOf(row),
    reviewers: row.reviewers ?? null,
    approvedBy: row.approvedBy ?? null,
    startedBy: row.startedBy ?? null,
    planId: row.planId ?? null,
    counts: row.counts ?? null,
    result: row.result,
    reason: row.reason ?? null,
    run: row.run ?? null
  }));
}

// src/commands/log.ts
async function log(run, since = Number.NEGATIVE_INFINITY) {
  const { inputs, repository, output } = run;
  const { rows, entries, unreadable } = logOf(await run.ledger.history());
  const names = [...repository.allStacks, ...entries.map(nameOf)];
  requireKnown(inputs.stacks, names);
  const ids = new Set(names.filter((name) => isOfJob(inputs, name)).map(({ id }) => id));
  const shown = rows.filter(({ stack, formerId }) => ids.has(stack) || ids.has(formerId ?? stack)).filter(({ at }) => Date.parse(at) >= since);
  output.print(logText(shown));
  output.setOutput("log", JSON.stringify(logJson(shown)));
  for (const ref of unreadable) {
    const message = `The log is not whole: a version of ${ref} is damaged, or from a newer tfpr. Upgrade tfpr, or fetch that ref and read it with \`git log --patch\`.`;
    output.annotate({ severity: "error", message });
  }
  return Number(unreadable.length > 0);
}
function requireKnown(patterns, names) {
  const idle = patterns.find((pattern) => !names.some(stackMatcher([pattern])));
  if (idle === void 0) return;
  throw new UserError(
    `\`${idle}\` matches no stack, here or in the ledger. ${didYouMeanStack(idle, names)}`
  );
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

// src/config/since.ts
var HOUR = 36e5;
var UNITS = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };
var withZone = iso_exports.datetime({ offset: true });
function parseSince(written, now) {
  const text2 = written.trim();
  const [, amount, unit = ""] = text2.match(/^(\d+)([hdw])$/) ?? [];
  const length = UNITS[unit];
  if (length) return now - Number(amount) * length;
  const time = text2.replace(/ UTC$/, "").replace(" ", "T");
  const found = [time, `${time}Z`, `${time}:00Z`, `${time}T00:00:00Z`].find(
    (candidate) => withZone.safeParse(candidate).success
  );
  if (found) return Date.parse(found);
  throw new UserError(
    `\`--since\` is \`${written}\`, but must be a date such as \`2026-12-01\`, a time such as \`2026-12-01T09:30:00Z\`, or an age such as \`12h\`, \`7d\` or \`2w\`.`
  );
}

// src/config/command-line.ts
var HELP = `Usage: tfpr <command> [flags]

Commands:
  init    Write the workflow and, where needed, the settings; overwrites nothing
  list    Name the stacks, each with its state, files, engine and problem
  plan    Run fmt, init, validate, tflint and plan, and print the report
  drift   Look for drift; exits 0 when clean, 2 on drift and 1 on error
  status  Show each stack from the ledger, with what needs a person first
  log     Show who applied what and who reviewed it, from the ledger, newest first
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
  --since TIME             For log: a date, a time, or an age such as 7d
  --json                   Print the results, or the list, as JSON
  --markdown               Print the report as Markdown on a terminal too
  --verbose                Print the programs' own output
  --version                Print tfpr's version
  -h, --help               Print this`;
var COMMANDS = ["init", "list", "plan", "drift", "status", "log", "docs"];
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
  since: text,
  json: flag,
  markdown: flag,
  verbose: flag,
  version: flag,
  help: { ...flag, short: "h" }
};
function parseCommandLine(args, cores) {
  const { values, positionals } = parse(args);
  const [command, ...rest] = positionals;
  if (values.help || command === "help" || args.length === 0) return "help";
  if (values.version) return "version";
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
  if (values.json && values.markdown)
    throw new UserError(
      "`--json` prints no report, so it does not go with `--markdown`. Give one."
    );
  const isLog = command === "log";
  if (values.since !== void 0 && !isLog)
    throw new UserError("Only `tfpr log` takes `--since`. Leave it out.");
  if (values.base !== void 0 && isLog)
    throw new UserError(
      "`tfpr log` does not take `--base`. Narrow it with `--since` or `--stacks`."
    );
  const since = values.since === void 0 ? void 0 : parseSince(values.since, Date.now());
  const given = { ...values, command: isInit || isLog ? "list" : command };
  const inputs = parseInputs((name) => String(given[name] ?? ""), cores);
  return {
    inputs,
    isInit,
    log: isLog ? { since } : void 0,
    base: values.base,
    json: values.json ?? false,
    markdown: values.markdown ?? false,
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

// src/output/markdown-text.ts
var ICON = /(?<![\w:]):([a-z_]{1,40}):(?![\w:])/g;
var ICONS = /* @__PURE__ */ new Map([
  ["x", ["\u2717", "red"]],
  ["no_entry", ["\u2717", "red"]],
  ["white_check_mark", ["\u2713", "green"]],
  ["warning", ["!", "yellow"]]
]);
var OTHER_ICON = ["\u2022", "cyan"];
var ALERTS = { CAUTION: "red", WARNING: "yellow", IMPORTANT: "magenta" };
var DIFF_STYLES = {
  "+": "green",
  "-": "red",
  "!": "yellow",
  "#": "bold",
  "@": "cyan"
};
var ENTITIES = { nbsp: " ", amp: "&", lt: "<", gt: ">", quot: '"' };
var CODE = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)|<code>(.*?)<\/code>/g;
var SPAN = "\0";
function markdownAsText(markdown, paint) {
  return blocksOf2(markdown.split("\n"), paint).join("\n").trimEnd();
}
function blocksOf2(lines, paint) {
  const text2 = [];
  for (let at = 0; at < lines.length; ) {
    const line = lines[at] ?? "";
    const takeWhile = (belongs) => {
      const start = at;
      while (at < lines.length && belongs(lines[at] ?? "")) at++;
      return lines.slice(start, at);
    };
    const [, fence, language] = line.match(/^(`{3,})(\w*)$/) ?? [];
    if (fence) {
      at++;
      text2.push(...takeWhile((one) => one !== fence).map((one) => fenced(one, language, paint)));
      at++;
    } else if (line.startsWith(">")) {
      text2.push(
        ...quoted(
          takeWhile((one) => one.startsWith(">")),
          paint
        )
      );
    } else if (line.startsWith("|")) {
      text2.push(
        ...table(
          takeWhile((one) => one.startsWith("|")),
          paint
        )
      );
    } else {
      const converted = paragraph(line, paint);
      if (converted !== "" || (text2.at(-1) ?? "") !== "") text2.push(converted);
      at++;
    }
  }
  return text2;
}
function fenced(line, language, paint) {
  const style = language === "diff" ? DIFF_STYLES[line.charAt(0)] : void 0;
  return style ? paint(style, line) : line;
}
function quoted(lines, paint) {
  const inner = lines.map((line) => line.replace(/^> ?/, ""));
  const alert = ALERTS[inner[0]?.match(/^\[!(\w+)\]$/)?.[1] ?? ""];
  const bar = paint(alert ?? "dim", "\u2502");
  return blocksOf2(inner.slice(alert ? 1 : 0), paint).map((line) => `${bar} ${line}`.trimEnd());
}
function table(lines, paint) {
  const rows = lines.filter((line) => !/^[|:\s-]+$/.test(line)).map((line) => line.replace(/^\||\|$/g, "").split("|")).map((cells) => cells.map((cell) => inline(cell.trim(), paint)));
  const [head = "", ...body] = textTable(rows);
  return [paint("bold", head), ...body];
}
function paragraph(line, paint) {
  const title = line.match(/^#+ (.*)/) ?? line.match(/^<details><summary>(.*)<\/summary>$/);
  if (title) return paint("bold", inline((title[1] ?? "").replace(CLICK_ME, ""), paint));
  if (/^_.*_$/.test(line)) return paint("dim", inline(line.slice(1, -1), paint));
  return inline(line.replace(/^( *)\* /, "$1- "), paint);
}
function inline(markdown, paint) {
  const spans = [];
  const withoutCode = markdown.replace(CODE, (_, ticks, code = "", html = "") => {
    spans.push(ticks ? code.replace(/^ (.*\S.*) $/, "$1") : decoded(html));
    return SPAN;
  });
  const text2 = withoutCode.replace(/\[([^[\]]+)\]\((\S+?)\)/g, "$1 ($2)").replace(/<br ?\/?>/g, " ").replace(/<\/?[a-z][a-z\d]*(?: [^<>]*)?>/g, "").replace(ICON, (_, name) => {
    const [sign, style] = ICONS.get(name) ?? OTHER_ICON;
    return paint(style, sign);
  }).replace(/\*\*(.+?)\*\*/g, (_, bold) => paint("bold", bold));
  return decoded(text2).replaceAll(SPAN, () => paint("cyan", spans.shift() ?? ""));
}
function decoded(html) {
  return html.replace(
    /&(?:#(3[2-9]|[4-9]\d|1[01]\d|12[0-6])|(nbsp|amp|lt|gt|quot));/g,
    (_, code, name) => code ? String.fromCharCode(Number(code)) : ENTITIES[name] ?? ""
  );
}

// src/output/paint.ts
import { inspect } from "node:util";
function painterFor({ isTTY }, environment) {
  if (!isTTY || environment.NO_COLOR || environment.TERM === "dumb") return (_, text2) => text2;
  return (style, text2) => {
    const [on, off] = inspect.colors[style] ?? [];
    if (text2 === "") return text2;
    return `\x1B[${on}m${text2}\x1B[${off}m`;
  };
}

// src/output/status-line.ts
var USUAL_COLUMNS = 80;
var StatusLine = class {
  #screen;
  #steps = /* @__PURE__ */ new Map();
  #shown = "";
  constructor(screen) {
    this.#screen = screen;
  }
  /** With no step, the stack has ended. */
  set(name, step) {
    if (step === void 0) this.#steps.delete(name);
    else this.#steps.set(name, step);
    this.above(() => {
    });
  }
  /** Lets `print` write whole lines. */
  above(print) {
    const screen = this.#screen;
    const width = this.#shown.replace(/[^ -~]/g, "  ").length;
    if (width > 0) screen.write(`\r${" ".repeat(width)}\r`);
    print();
    const running = [...this.#steps].map(([name, step]) => `${name} (${step})`).join(", ");
    this.#shown = screen.isTTY ? within(running, (screen.columns || USUAL_COLUMNS) - 1) : "";
    if (this.#shown) screen.write(this.#shown);
  }
};
function within(text2, columns) {
  const characters = [...text2.replace(new RegExp("\\p{Cc}", "gu"), " ")];
  const excess = characters.filter((character) => character > "~").length;
  const room = columns - excess;
  if (characters.length <= room) return characters.join("");
  return `${characters.slice(0, Math.max(room - 3, 0)).join("")}...`;
}

// src/output/terminal.ts
var SEVERITY_STYLES = {
  error: "red",
  warning: "yellow",
  notice: "cyan"
};
function terminalOutput(masker, { stdout, stderr, env: env2 }, { jsonOutput, verbose, markdown }) {
  const statusLine = new StatusLine(stderr);
  const paintLog = painterFor(stderr, env2);
  const safe = (text2) => stripVTControlCharacters(masker.mask(text2));
  const log2 = (text2) => statusLine.above(() => console.error(text2));
  const print = (text2) => statusLine.above(() => console.log(text2));
  return {
    info: (text2) => log2(safe(text2)),
    progress: (name, step) => statusLine.set(safe(name), step && safe(step)),
    group: (title, text2) => log2(safe(verbose ? `${title}
${text2.trimEnd()}
` : title)),
    annotate: firstTimeOnly(({ severity, message, title = "", file = "", line }) => {
      const place = safe(file && line ? `${file}:${line}` : file);
      const level = paintLog(SEVERITY_STYLES[severity], severity);
      log2([place, level, safe(title), safe(message)].filter(Boolean).join(": "));
    }),
    summarize(render) {
      if (jsonOutput) return;
      const report = stripVTControlCharacters(render(Number.MAX_SAFE_INTEGER));
      if (markdown || !stdout.isTTY) print(report);
      else print(`
${markdownAsText(report, painterFor(stdout, env2))}`);
    },
    print(text2) {
      if (!jsonOutput) print(safe(text2));
    },
    brief() {
    },
    setOutput(name, value) {
      if (name === jsonOutput) print(value);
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
  if (commandLine === "version") {
    const manifest = readFileSync2(new URL("../package.json", import.meta.url), "utf8");
    console.log(`tfpr ${JSON.parse(manifest).version}`);
    return 0;
  }
  const { inputs, base, json, verbose, markdown } = commandLine;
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
  const jsonOutput = commandLine.log ? "log" : JSON_OUTPUTS[inputs.command] ?? "results";
  const host = {
    inputs,
    request: toRequest({ name: "local", base }, inputs),
    output: terminalOutput(masker, process, {
      jsonOutput: json ? jsonOutput : void 0,
      verbose,
      markdown
    }),
    masker,
    environment: process.env,
    workspace,
    tempDirectory,
    cacheDirectory: join3(home, "tools"),
    signal: cancellation()
  };
  if (!commandLine.log) return execute(host);
  return log(await openRun(host), commandLine.log.since);
}
process.exitCode = await main().catch((error) => {
  console.error(`error: ${describeFault2(error)}`);
  return 1;
});
