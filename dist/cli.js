#!/usr/bin/env node
import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);
import {
  Git,
  Masker,
  cancellation,
  describeFault,
  didYouMean,
  execute,
  firstTimeOnly,
  parseInputs,
  shortHash
} from "./chunk-YM6XO7XO.js";
import {
  UserError
} from "./chunk-LPXHZ2BY.js";

// src/cli.ts
import { rmSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { join } from "node:path";

// src/config/command-line.ts
import { parseArgs } from "node:util";
var HELP = `Usage: tfpr <command> [flags]

Commands:
  list    Name the stacks, each with why it is taken
  plan    Run fmt, init, validate, tflint and plan, and print the report
  drift   Look for drift; exits 0 when clean, 2 on drift and 1 on error
  docs    Regenerate the READMEs in the work tree

Flags (paths are relative to the repository's top):
  --base REF               Take only what differs from REF (default: every stack)
  --all                    Take unaffected stacks too
  --stacks PATTERNS        Take only these, separated by commas
  --working-directory DIR  Look for stacks only below DIR
  --config FILE            The settings file (default: .github/tfpr.yml)
  --engine NAME            terraform or tofu
  --engine-version V       A version or a constraint
  --mode MODE              normal, refresh-only or destroy; the CLI never applies
  --max-parallel N         Stacks at once
  --comment-key KEY        The name in the report's heading
  --download-mirror URL    Download programs from here, not from their makers
  --json                   Print the results, or for list the matrix, as JSON
  --verbose                Print the programs' own output
  -h, --help               Print this`;
var COMMANDS = ["list", "plan", "drift", "docs"];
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
  const given = { ...values, command };
  const inputs = parseInputs((name) => String(given[name] ?? ""), cores);
  return {
    inputs,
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
  const home = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "tfpr");
  const tempDirectory = join(home, "runs", shortHash(workspace));
  rmSync(join(tempDirectory, "plans"), { recursive: true, force: true });
  const masker = new Masker();
  const jsonOutput = inputs.command === "list" ? "matrix" : "results";
  return execute({
    inputs,
    trigger: { name: "local", base },
    output: terminalOutput(masker, { jsonOutput: json ? jsonOutput : void 0, verbose }),
    masker,
    environment: process.env,
    workspace,
    tempDirectory,
    cacheDirectory: join(home, "tools"),
    signal: cancellation()
  });
}
process.exitCode = await main().catch((error) => {
  console.error(`error: ${describeFault(error)}`);
  return 1;
});
