import { UserError } from "../model/errors.ts";
import type { Inputs } from "../model/settings.ts";
import { repositoryPath } from "./paths.ts";
import { isExact } from "./patterns.ts";
import { didYouMean } from "./suggest.ts";

export const DEFAULT_CONFIG = ".github/tfpr.yml";

export const INPUT_NAMES = [
  "command",
  "github-token",
  "org-token",
  "working-directory",
  "stacks",
  "all",
  "config",
  "engine",
  "engine-version",
  "max-parallel",
  "comment-key",
  "approve",
  "mode",
  "replace",
  "target",
  "unlock",
  "freeze",
  "download-mirror",
] as const;
export type InputName = (typeof INPUT_NAMES)[number];

/** `read` gives an input's text, or an empty one when it is unset. */
export function parseInputs(read: (name: InputName) => string, cores: number): Inputs {
  const text = (name: InputName): string => read(name).trim();
  const choice = <T extends string>(name: InputName, allowed: readonly T[]): T | undefined => {
    const value = text(name);
    const found = allowed.find((option) => option === value.toLowerCase());
    if (value === "" || found) return found;
    throw new UserError(
      `\`${name}\` is \`${value}\`, but must be one of: ${allowed.join(", ")}. ${didYouMean(value, allowed)}`,
    );
  };
  const path = (name: InputName, fallback: string): string => {
    const found = repositoryPath(text(name) || fallback);
    if (found) return found;
    throw new UserError(
      `\`${name}\` is \`${text(name)}\`, but must be a relative path inside the repository.`,
    );
  };

  const workingDirectory = path("working-directory", ".");
  const stacks = stackPatterns("stacks", text("stacks"));
  return {
    command:
      choice("command", ["auto", "plan", "apply", "docs", "drift", "list", "status"]) ?? "auto",
    githubToken: text("github-token"),
    orgToken: text("org-token") || undefined,
    workingDirectory,
    stacks,
    all: choice("all", ["true", "false"]) === "true",
    config: path("config", DEFAULT_CONFIG),
    engine: choice("engine", ["terraform", "tofu", "terragrunt"]),
    engineVersion: text("engine-version") || undefined,
    maxParallel: maxParallel(text("max-parallel"), cores),
    commentKey: text("comment-key") || defaultCommentKey(workingDirectory, stacks),
    approve: planIds(text("approve")),
    mode: choice("mode", ["normal", "refresh-only", "destroy"]) ?? "normal",
    replace: addresses("replace", text("replace")),
    target: addresses("target", text("target")),
    unlock: lockId(text("unlock")),
    freeze: stackPatterns("freeze", text("freeze")),
    downloadMirror: mirror(text("download-mirror")),
  };
}

function stackPatterns(name: InputName, text: string): string[] {
  // A comma inside braces belongs to the glob.
  const patterns = (text.match(/(?:\{[^{}\n]*\}|[^,\n])+/g) ?? [])
    .map((part) => part.trim())
    .filter(Boolean);
  const negated = patterns.find((pattern) => pattern.startsWith("!"));
  if (negated)
    throw new UserError(
      `\`${name}\` holds \`${negated}\`, but a pattern cannot start with \`!\`. List the stacks to take, or use the \`exclude\` setting.`,
    );
  return patterns;
}

export function defaultCommentKey(workingDirectory: string, stacks: string[]): string {
  const names = stacks.map((pattern) => (isExact(pattern) ? pattern.slice(1) : pattern)).join(",");
  return [workingDirectory === "." ? "" : workingDirectory, names].filter(Boolean).join("/");
}

function maxParallel(text: string, cores: number): number {
  // A plan mostly waits for the cloud, but each one holds its providers in memory.
  if (text === "") return Math.min(cores + 2, 16);
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new UserError(`\`max-parallel\` is \`${text}\`, but must be a whole number from 1.`);
}

/** A stack id may hold spaces and commas, so a plan id ends at its hash. */
export function planIds(text: string): string[] {
  const ids = text.split(/(?<=@[0-9a-f]{16})[\s,]+/).filter(Boolean);
  const wrong = ids.find((id) => !/^[^\n]+@[0-9a-f]{16}$/.test(id));
  if (wrong === undefined) return ids;
  throw new UserError(
    `\`approve\` holds \`${wrong}\`, which is not a plan id such as \`prod@3f2a9c1e5b7d8046\`. Run the workflow by hand with \`approve\` empty, and copy an id from the job summary.`,
  );
}

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const KEY = String.raw`\[(?:\d+|"(?:\\.|[^"\\])*")\]`;
const MODULE = String.raw`module\.${NAME}(?:${KEY})?`;
const RESOURCE = String.raw`(?!module\.)${NAME}\.${NAME}(?:${KEY})?`;
const ADDRESSES = {
  replace: new RegExp(String.raw`^(?:${MODULE}\.)*${RESOURCE}$`, "u"),
  target: new RegExp(String.raw`^(?:${MODULE}\.)*(?:${MODULE}|(?:data\.)?${RESOURCE})$`, "u"),
};

/** The form for a run started by hand has one line, so commas and spaces separate too. */
function addresses(name: keyof typeof ADDRESSES, text: string): string[] {
  const given = text.match(new RegExp(String.raw`(?:${KEY}|[^\s,])+`, "g")) ?? [];
  const wrong = given.find((address) => !ADDRESSES[name].test(address));
  if (wrong === undefined) return given;
  const kind = name === "replace" ? "resource" : "resource or module";
  throw new UserError(
    `\`${name}\` holds \`${wrong}\`, which is not a ${kind} address such as \`module.app.aws_instance.web["a"]\`. Copy one from a plan.`,
  );
}

export function isLockId(text: string): boolean {
  return /^\w[\w:./+=-]*$/.test(text);
}

function lockId(text: string): string | undefined {
  if (text === "") return undefined;
  if (isLockId(text)) return text;
  throw new UserError(
    `\`unlock\` is \`${text}\`, which is not a lock id. Copy the \`ID\` from the error about the lock.`,
  );
}

function mirror(text: string): string | undefined {
  if (text === "") return undefined;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new UserError("`download-mirror` must be a URL that starts with https:// or http://.");
}
