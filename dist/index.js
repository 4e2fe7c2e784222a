import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import {
  GitHub,
  boolean,
  describeFault2 as describeFault,
  execute,
  firstTimeOnly,
  learnJobSecrets,
  newMasker,
  number,
  object,
  parseInputs,
  string,
  toDotPath,
  toRequest,
  unique,
  unknown,
  writeOrWarn
} from "./chunk-JYX4HNCZ.js";
import {
  cancellation
} from "./chunk-GHDHHWJZ.js";
import {
  UserError
} from "./chunk-M2VLET2N.js";
import "./chunk-FC35XQ5N.js";
import "./chunk-CDVWTQKH.js";
import "./chunk-OVRNMJZG.js";

// src/main.ts
import { readFileSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";

// node_modules/@actions/core/lib/command.js
import * as os from "os";

// node_modules/@actions/core/lib/utils.js
function toCommandValue(input) {
  if (input === null || input === void 0) {
    return "";
  } else if (typeof input === "string" || input instanceof String) {
    return input;
  }
  return JSON.stringify(input);
}
function toCommandProperties(annotationProperties) {
  if (!Object.keys(annotationProperties).length) {
    return {};
  }
  return {
    title: annotationProperties.title,
    file: annotationProperties.file,
    line: annotationProperties.startLine,
    endLine: annotationProperties.endLine,
    col: annotationProperties.startColumn,
    endColumn: annotationProperties.endColumn
  };
}

// node_modules/@actions/core/lib/command.js
function issueCommand(command, properties, message) {
  const cmd = new Command(command, properties, message);
  process.stdout.write(cmd.toString() + os.EOL);
}
function issue(name, message = "") {
  issueCommand(name, {}, message);
}
var CMD_STRING = "::";
var Command = class {
  constructor(command, properties, message) {
    if (!command) {
      command = "missing.command";
    }
    this.command = command;
    this.properties = properties;
    this.message = message;
  }
  toString() {
    let cmdStr = CMD_STRING + this.command;
    if (this.properties && Object.keys(this.properties).length > 0) {
      cmdStr += " ";
      let first = true;
      for (const key in this.properties) {
        if (this.properties.hasOwnProperty(key)) {
          const val = this.properties[key];
          if (val) {
            if (first) {
              first = false;
            } else {
              cmdStr += ",";
            }
            cmdStr += `${key}=${escapeProperty(val)}`;
          }
        }
      }
    }
    cmdStr += `${CMD_STRING}${escapeData(this.message)}`;
    return cmdStr;
  }
};
function escapeData(s) {
  return toCommandValue(s).replace(/%/g, "%25").replace(/\r/g, "%0D").replace(/\n/g, "%0A");
}
function escapeProperty(s) {
  return toCommandValue(s).replace(/%/g, "%25").replace(/\r/g, "%0D").replace(/\n/g, "%0A").replace(/:/g, "%3A").replace(/,/g, "%2C");
}

// node_modules/@actions/core/lib/file-command.js
import * as crypto from "crypto";
import * as fs from "fs";
import * as os2 from "os";
function issueFileCommand(command, message) {
  const filePath = process.env[`GITHUB_${command}`];
  if (!filePath) {
    throw new Error(`Unable to find environment variable for file command ${command}`);
  }
  if (!fs.existsSync(filePath)) {
    throw new Error(`Missing file at path: ${filePath}`);
  }
  fs.appendFileSync(filePath, `${toCommandValue(message)}${os2.EOL}`, {
    encoding: "utf8"
  });
}
function prepareKeyValueMessage(key, value) {
  const delimiter = `ghadelimiter_${crypto.randomUUID()}`;
  const convertedValue = toCommandValue(value);
  if (key.includes(delimiter)) {
    throw new Error(`Unexpected input: name should not contain the delimiter "${delimiter}"`);
  }
  if (convertedValue.includes(delimiter)) {
    throw new Error(`Unexpected input: value should not contain the delimiter "${delimiter}"`);
  }
  return `${key}<<${delimiter}${os2.EOL}${convertedValue}${os2.EOL}${delimiter}`;
}

// node_modules/@actions/core/lib/core.js
import * as os4 from "os";

// node_modules/@actions/core/lib/summary.js
import { EOL as EOL3 } from "os";
import { constants, promises } from "fs";
var __awaiter = function(thisArg, _arguments, P, generator) {
  function adopt(value) {
    return value instanceof P ? value : new P(function(resolve) {
      resolve(value);
    });
  }
  return new (P || (P = Promise))(function(resolve, reject) {
    function fulfilled(value) {
      try {
        step(generator.next(value));
      } catch (e) {
        reject(e);
      }
    }
    function rejected(value) {
      try {
        step(generator["throw"](value));
      } catch (e) {
        reject(e);
      }
    }
    function step(result) {
      result.done ? resolve(result.value) : adopt(result.value).then(fulfilled, rejected);
    }
    step((generator = generator.apply(thisArg, _arguments || [])).next());
  });
};
var { access, appendFile, writeFile } = promises;
var SUMMARY_ENV_VAR = "GITHUB_STEP_SUMMARY";
var Summary = class {
  constructor() {
    this._buffer = "";
  }
  /**
   * Finds the summary file path from the environment, rejects if env var is not found or file does not exist
   * Also checks r/w permissions.
   *
   * @returns step summary file path
   */
  filePath() {
    return __awaiter(this, void 0, void 0, function* () {
      if (this._filePath) {
        return this._filePath;
      }
      const pathFromEnv = process.env[SUMMARY_ENV_VAR];
      if (!pathFromEnv) {
        throw new Error(`Unable to find environment variable for $${SUMMARY_ENV_VAR}. Check if your runtime environment supports job summaries.`);
      }
      try {
        yield access(pathFromEnv, constants.R_OK | constants.W_OK);
      } catch (_a) {
        throw new Error(`Unable to access summary file: '${pathFromEnv}'. Check if the file has correct read/write permissions.`);
      }
      this._filePath = pathFromEnv;
      return this._filePath;
    });
  }
  /**
   * Wraps content in an HTML tag, adding any HTML attributes
   *
   * @param {string} tag HTML tag to wrap
   * @param {string | null} content content within the tag
   * @param {[attribute: string]: string} attrs key-value list of HTML attributes to add
   *
   * @returns {string} content wrapped in HTML element
   */
  wrap(tag, content, attrs = {}) {
    const htmlAttrs = Object.entries(attrs).map(([key, value]) => ` ${key}="${value}"`).join("");
    if (!content) {
      return `<${tag}${htmlAttrs}>`;
    }
    return `<${tag}${htmlAttrs}>${content}</${tag}>`;
  }
  /**
   * Writes text in the buffer to the summary buffer file and empties buffer. Will append by default.
   *
   * @param {SummaryWriteOptions} [options] (optional) options for write operation
   *
   * @returns {Promise<Summary>} summary instance
   */
  write(options) {
    return __awaiter(this, void 0, void 0, function* () {
      const overwrite = !!(options === null || options === void 0 ? void 0 : options.overwrite);
      const filePath = yield this.filePath();
      const writeFunc = overwrite ? writeFile : appendFile;
      yield writeFunc(filePath, this._buffer, { encoding: "utf8" });
      return this.emptyBuffer();
    });
  }
  /**
   * Clears the summary buffer and wipes the summary file
   *
   * @returns {Summary} summary instance
   */
  clear() {
    return __awaiter(this, void 0, void 0, function* () {
      return this.emptyBuffer().write({ overwrite: true });
    });
  }
  /**
   * Returns the current summary buffer as a string
   *
   * @returns {string} string of summary buffer
   */
  stringify() {
    return this._buffer;
  }
  /**
   * If the summary buffer is empty
   *
   * @returns {boolen} true if the buffer is empty
   */
  isEmptyBuffer() {
    return this._buffer.length === 0;
  }
  /**
   * Resets the summary buffer without writing to summary file
   *
   * @returns {Summary} summary instance
   */
  emptyBuffer() {
    this._buffer = "";
    return this;
  }
  /**
   * Adds raw text to the summary buffer
   *
   * @param {string} text content to add
   * @param {boolean} [addEOL=false] (optional) append an EOL to the raw text (default: false)
   *
   * @returns {Summary} summary instance
   */
  addRaw(text, addEOL = false) {
    this._buffer += text;
    return addEOL ? this.addEOL() : this;
  }
  /**
   * Adds the operating system-specific end-of-line marker to the buffer
   *
   * @returns {Summary} summary instance
   */
  addEOL() {
    return this.addRaw(EOL3);
  }
  /**
   * Adds an HTML codeblock to the summary buffer
   *
   * @param {string} code content to render within fenced code block
   * @param {string} lang (optional) language to syntax highlight code
   *
   * @returns {Summary} summary instance
   */
  addCodeBlock(code, lang) {
    const attrs = Object.assign({}, lang && { lang });
    const element = this.wrap("pre", this.wrap("code", code), attrs);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML list to the summary buffer
   *
   * @param {string[]} items list of items to render
   * @param {boolean} [ordered=false] (optional) if the rendered list should be ordered or not (default: false)
   *
   * @returns {Summary} summary instance
   */
  addList(items, ordered = false) {
    const tag = ordered ? "ol" : "ul";
    const listItems = items.map((item) => this.wrap("li", item)).join("");
    const element = this.wrap(tag, listItems);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML table to the summary buffer
   *
   * @param {SummaryTableCell[]} rows table rows
   *
   * @returns {Summary} summary instance
   */
  addTable(rows) {
    const tableBody = rows.map((row) => {
      const cells = row.map((cell) => {
        if (typeof cell === "string") {
          return this.wrap("td", cell);
        }
        const { header, data, colspan, rowspan } = cell;
        const tag = header ? "th" : "td";
        const attrs = Object.assign(Object.assign({}, colspan && { colspan }), rowspan && { rowspan });
        return this.wrap(tag, data, attrs);
      }).join("");
      return this.wrap("tr", cells);
    }).join("");
    const element = this.wrap("table", tableBody);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds a collapsable HTML details element to the summary buffer
   *
   * @param {string} label text for the closed state
   * @param {string} content collapsable content
   *
   * @returns {Summary} summary instance
   */
  addDetails(label, content) {
    const element = this.wrap("details", this.wrap("summary", label) + content);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML image tag to the summary buffer
   *
   * @param {string} src path to the image you to embed
   * @param {string} alt text description of the image
   * @param {SummaryImageOptions} options (optional) addition image attributes
   *
   * @returns {Summary} summary instance
   */
  addImage(src, alt, options) {
    const { width, height } = options || {};
    const attrs = Object.assign(Object.assign({}, width && { width }), height && { height });
    const element = this.wrap("img", null, Object.assign({ src, alt }, attrs));
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML section heading element
   *
   * @param {string} text heading text
   * @param {number | string} [level=1] (optional) the heading level, default: 1
   *
   * @returns {Summary} summary instance
   */
  addHeading(text, level) {
    const tag = `h${level}`;
    const allowedTag = ["h1", "h2", "h3", "h4", "h5", "h6"].includes(tag) ? tag : "h1";
    const element = this.wrap(allowedTag, text);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML thematic break (<hr>) to the summary buffer
   *
   * @returns {Summary} summary instance
   */
  addSeparator() {
    const element = this.wrap("hr", null);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML line break (<br>) to the summary buffer
   *
   * @returns {Summary} summary instance
   */
  addBreak() {
    const element = this.wrap("br", null);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML blockquote to the summary buffer
   *
   * @param {string} text quote text
   * @param {string} cite (optional) citation url
   *
   * @returns {Summary} summary instance
   */
  addQuote(text, cite) {
    const attrs = Object.assign({}, cite && { cite });
    const element = this.wrap("blockquote", text, attrs);
    return this.addRaw(element).addEOL();
  }
  /**
   * Adds an HTML anchor tag to the summary buffer
   *
   * @param {string} text link text/content
   * @param {string} href hyperlink
   *
   * @returns {Summary} summary instance
   */
  addLink(text, href) {
    const element = this.wrap("a", text, { href });
    return this.addRaw(element).addEOL();
  }
};
var _summary = new Summary();

// node_modules/@actions/core/lib/platform.js
import os3 from "os";
var platform = os3.platform();
var arch = os3.arch();

// node_modules/@actions/core/lib/core.js
var ExitCode;
(function(ExitCode2) {
  ExitCode2[ExitCode2["Success"] = 0] = "Success";
  ExitCode2[ExitCode2["Failure"] = 1] = "Failure";
})(ExitCode || (ExitCode = {}));
function getInput(name, options) {
  const val = process.env[`INPUT_${name.replace(/ /g, "_").toUpperCase()}`] || "";
  if (options && options.required && !val) {
    throw new Error(`Input required and not supplied: ${name}`);
  }
  if (options && options.trimWhitespace === false) {
    return val;
  }
  return val.trim();
}
function setOutput(name, value) {
  const filePath = process.env["GITHUB_OUTPUT"] || "";
  if (filePath) {
    return issueFileCommand("OUTPUT", prepareKeyValueMessage(name, value));
  }
  process.stdout.write(os4.EOL);
  issueCommand("set-output", { name }, toCommandValue(value));
}
function error(message, properties = {}) {
  issueCommand("error", toCommandProperties(properties), message instanceof Error ? message.toString() : message);
}
function warning(message, properties = {}) {
  issueCommand("warning", toCommandProperties(properties), message instanceof Error ? message.toString() : message);
}
function notice(message, properties = {}) {
  issueCommand("notice", toCommandProperties(properties), message instanceof Error ? message.toString() : message);
}
function info(message) {
  process.stdout.write(message + os4.EOL);
}
function startGroup(name) {
  issue("group", name);
}
function endGroup() {
  issue("endgroup");
}

// src/config/workflow.ts
var sha = string().regex(/^[0-9a-f]{40,64}$/);
var side = object({
  sha,
  ref: string(),
  repo: object({ full_name: string() }).nullish()
});
var pullRequestEvent = object({
  action: string().optional(),
  pull_request: object({
    number: number(),
    state: string().optional(),
    head: side,
    base: side,
    stack: object({ base: object({ ref: string() }) }).nullish()
  }),
  changes: object({ base: unknown().optional() }).nullish()
});
var pushEvent = object({
  before: sha,
  forced: boolean().default(false),
  deleted: boolean().default(false)
});
var mergeGroupEvent = object({ merge_group: object({ base_sha: sha }) });
var commentEvent = object({
  action: string(),
  comment: object({
    id: number(),
    body: string(),
    created_at: string().optional(),
    user: object({ login: string(), type: string() })
  }),
  issue: object({
    number: number(),
    state: string(),
    body: string().nullish(),
    pull_request: object({ merged_at: string().nullish() }).nullish()
  })
});
var anyEvent = object({ repository: object({ default_branch: string() }) });
function parseTrigger(eventName, payload) {
  const read = (schema) => {
    const parsed = schema.safeParse(payload);
    if (parsed.success) return parsed.data;
    const missing = toDotPath(parsed.error.issues[0]?.path ?? []);
    throw new UserError(
      `The ${eventName} event's payload has no valid \`${missing}\`. Start the run again from a new event.`
    );
  };
  switch (eventName) {
    case "pull_request": {
      const { action, pull_request: pull, changes } = read(pullRequestEvent);
      const baseBranch = pull.stack?.base.ref ?? pull.base.ref;
      return {
        name: eventName,
        number: pull.number,
        headSha: pull.head.sha,
        headBranch: pull.head.ref,
        baseSha: pull.base.sha,
        baseBranch,
        lowerBranch: pull.base.ref === baseBranch ? void 0 : pull.base.ref,
        isTextEdit: action === "edited" && !changes?.base,
        closed: action === "closed" || pull.state === "closed",
        fork: pull.head.repo?.full_name !== pull.base.repo?.full_name
      };
    }
    case "push": {
      const { before, forced, deleted } = read(pushEvent);
      return { name: eventName, before: /^0+$/.test(before) ? void 0 : before, forced, deleted };
    }
    case "merge_group":
      return { name: eventName, baseSha: read(mergeGroupEvent).merge_group.base_sha };
    case "issue_comment": {
      const { action, comment, issue: issue2 } = read(commentEvent);
      const thread = { number: issue2.number, kind: threadKindOf(issue2), body: issue2.body ?? "" };
      const { id, body, user, created_at: createdAt } = comment;
      return {
        name: eventName,
        comment: { id, body, author: user.login, createdAt, thread },
        isNew: action === "created",
        isByBot: comment.user.type !== "User"
      };
    }
    case "schedule":
    case "workflow_dispatch":
      return { name: eventName };
    case "pull_request_target":
      throw new UserError(
        "tfpr does not run on pull_request_target: a plan runs the pull request's code, and that event would hand it your secrets. Use `on: pull_request`."
      );
    default:
      throw new UserError(
        `tfpr does not run on ${eventName}: that event names no change to plan or apply. Use pull_request, push, merge_group, issue_comment, schedule or workflow_dispatch.`
      );
  }
}
function threadKindOf({
  state,
  pull_request: pull
}) {
  if (!pull) return "issue";
  if (state === "open") return "open pull request";
  return pull.merged_at ? "merged pull request" : "closed pull request";
}
function parseWorkflowRun(environment, payload) {
  const [owner = "", repo = ""] = runnerVariable(environment, "GITHUB_REPOSITORY").split("/");
  const serverUrl = runnerVariable(environment, "GITHUB_SERVER_URL");
  const branch = environment.GITHUB_REF?.match(/^refs\/heads\/(.+)$/)?.[1];
  const scheduled = environment.GITHUB_EVENT_NAME === "schedule" ? branch : void 0;
  return {
    owner,
    repo,
    serverUrl,
    apiUrl: runnerVariable(environment, "GITHUB_API_URL"),
    graphqlUrl: runnerVariable(environment, "GITHUB_GRAPHQL_URL"),
    id: Number(environment.GITHUB_RUN_ID),
    attempt: Number(environment.GITHUB_RUN_ATTEMPT),
    url: `${serverUrl}/${owner}/${repo}/actions/runs/${environment.GITHUB_RUN_ID}`,
    path: environment.GITHUB_WORKFLOW_REF?.match(/^[^/]+\/[^/]+\/(.+?\.ya?ml)@/)?.[1],
    sha: runnerVariable(environment, "GITHUB_SHA"),
    branch,
    defaultBranch: anyEvent.safeParse(payload).data?.repository.default_branch ?? scheduled,
    actor: environment.GITHUB_ACTOR,
    isRerun: Number(environment.GITHUB_RUN_ATTEMPT) > 1
  };
}
function runnerVariable(environment, name) {
  const value = environment[name];
  if (value) return value;
  throw new UserError(
    `${name} is not set, so this is not a GitHub Actions job. Outside one, use the \`tfpr\` command.`
  );
}

// src/output/runner.ts
import { randomUUID as randomUUID2 } from "node:crypto";
import { appendFileSync as appendFileSync2, statSync } from "node:fs";

// src/output/briefing.ts
import { stripVTControlCharacters } from "node:util";
var MOST_LINES = 10;
var LONGEST_LINE = 600;
function briefingOutputs(briefing, masker2, environment) {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository = "tfpr" } = environment;
  const lines = [...faultsIn(briefing), ...briefing.lines];
  const urgent = lines.filter((line) => line.needsPerson);
  const needsPerson = briefing.hasFailed || urgent.length > 0;
  const texts = unique([...urgent, ...lines].map(({ text }) => text));
  const shown = texts.slice(0, MOST_LINES).map((text) => oneLine(text, masker2));
  if (texts.length > MOST_LINES) shown.push(`And ${texts.length - MOST_LINES} more.`);
  const headline = `${repository}: ${needsPerson ? "somebody must act" : "nobody needs to act"}.`;
  const url = `${server}/${repository}/actions/runs/${environment.GITHUB_RUN_ID}`;
  const summary2 = [headline, ...shown, ...server ? [url] : []].join("\n");
  return { summary: masker2.mask(summary2), "needs-person": String(needsPerson) };
}
function faultsIn({ lines, errors, hasFailed }) {
  if (!hasFailed) return [];
  const ofRun = errors.filter(({ title }) => !title);
  const isExplained = ofRun.length > 0 || lines.some((line) => line.needsPerson);
  const faults = isExplained ? ofRun : errors.slice(0, 1);
  return faults.map(({ title = "The step failed", message }) => ({
    text: `${title}: ${message}`,
    needsPerson: true
  }));
}
function oneLine(text, masker2) {
  const line = stripVTControlCharacters(masker2.mask(text)).replace(/\s*[\r\n]\s*/g, " ");
  const characters = [...line];
  if (characters.length > LONGEST_LINE) return `${characters.slice(0, LONGEST_LINE).join("")}\u2026`;
  return line;
}

// src/output/runner.ts
var SUMMARY_BYTES = 1024 * 1024;
var ANNOTATE = { error, warning, notice };
var MAY_HOLD_COMMAND = /::|##\[/;
function runnerOutput(masker2, summaryFile) {
  const lines = [];
  const errors = [];
  const info2 = (text) => info(inert(masker2.mask(text)));
  const output2 = {
    info: info2,
    print: info2,
    // The scheduler's line is enough for a log.
    progress() {
    },
    group(title, text) {
      startGroup(masker2.mask(title));
      info2(text.trimEnd());
      endGroup();
    },
    annotate: firstTimeOnly(({ severity, message, title, file, line }) => {
      if (severity === "error") errors.push({ severity, message, title });
      const properties = {
        title: title && masker2.mask(title),
        file: file && masker2.mask(file),
        startLine: line
      };
      ANNOTATE[severity](masker2.mask(message), properties);
    }),
    summarize(render) {
      if (summaryFile)
        writeOrWarn(output2, "the job summary", () => addToSummary(summaryFile, render));
    },
    brief: (more) => lines.push(...more),
    end(hasFailed, environment) {
      const outputs = briefingOutputs({ lines, errors, hasFailed }, masker2, environment);
      for (const [name, value] of Object.entries(outputs)) output2.setOutput(name, value);
    },
    setOutput(name, value) {
      writeOrWarn(output2, "the step's outputs", () => setOutput(name, value));
    }
  };
  return output2;
}
function addToSummary(file, render) {
  const room = SUMMARY_BYTES - (statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  const markdown = `${render(Math.floor(room * 0.98))}

`;
  if (Buffer.byteLength(markdown) <= room) appendFileSync2(file, markdown);
}
function inert(text) {
  if (!MAY_HOLD_COMMAND.test(text)) return text;
  const token = randomUUID2();
  return `::stop-commands::${token}
${text}
::${token}::`;
}

// src/main.ts
var masker = newMasker();
var output = runnerOutput(masker, process.env.GITHUB_STEP_SUMMARY);
var variable = (name) => runnerVariable(process.env, name);
var isForChildren = ([name]) => !name.startsWith("INPUT_") && name !== "ACTIONS_RUNTIME_TOKEN";
setFlagsFromString("--heap-growing-percent=100");
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {
});
try {
  const payload = JSON.parse(readFileSync(variable("GITHUB_EVENT_PATH"), "utf8"));
  const inputs = parseInputs(getInput, availableParallelism());
  if (inputs.orgToken) masker.add([inputs.orgToken]);
  const workflow = parseWorkflowRun(process.env, payload);
  const trigger = parseTrigger(variable("GITHUB_EVENT_NAME"), payload);
  const signal = cancellation(variable("RUNNER_TEMP"));
  const environment = Object.fromEntries(Object.entries(process.env).filter(isForChildren));
  const workspace = realpathSync(variable("GITHUB_WORKSPACE"));
  await learnJobSecrets(masker, workspace, environment);
  process.exitCode = await execute({
    inputs,
    request: toRequest(trigger, inputs, workflow),
    workflow,
    github: new GitHub(workflow, inputs.githubToken, output.info, signal),
    output,
    masker,
    environment,
    workspace,
    tempDirectory: join(variable("RUNNER_TEMP"), "tfpr"),
    cacheDirectory: variable("RUNNER_TOOL_CACHE"),
    signal
  });
} catch (error2) {
  output.annotate({ severity: "error", message: describeFault(error2) });
  process.exitCode = 1;
}
output.end(process.exitCode !== 0, process.env);
