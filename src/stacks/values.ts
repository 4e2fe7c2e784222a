import { posix } from "node:path";
import { repositoryPath } from "../config/paths.ts";
import { splitFlag } from "../config/stack-settings.ts";
import { type Block, blocksOf, stringValue } from "../hcl/hcl.ts";
import { isSecretName } from "../masking/secret-names.ts";
import { parseJson, scalarsIn } from "../model/json.ts";
import type { Environment } from "../model/settings.ts";
import type { Stack } from "../model/stack.ts";
import type { FileTree } from "./file-tree.ts";
import type { Sources } from "./sources.ts";
import { AUTO_VAR_FILE } from "./terraform-files.ts";

// The values that a stack is given, as far as they can be read without Terraform.

function flagValues(stack: Stack, flag: string): string[] {
  return stack.settings.planArgs
    .map(splitFlag)
    .flatMap(({ name, value }) => (name === flag && value ? [value] : []));
}

/** Every variable file that the stack's plan loads. */
export function varFilesOf(stack: Stack, tree: FileTree): string[] {
  const automatic = tree
    .valueFilesOf(stack.directory)
    .filter((path) => posix.dirname(path) === stack.directory && AUTO_VAR_FILE.test(path));
  const flagged = flagValues(stack, "var-file").flatMap(
    (path) => repositoryPath(posix.join(stack.directory, path)) ?? [],
  );
  return [...automatic, ...stack.varFiles, ...flagged];
}

export function backendFilesOf(stack: Stack): string[] {
  return stack.backendConfig.flatMap((entry) => ("file" in entry ? [entry.file] : []));
}

function splitAssignment(text: string): [string, string] {
  const at = text.indexOf("=");
  return [text.slice(0, at).trim(), text.slice(at + 1)];
}

/** The backend block with the stack's files and settings laid over it. A nested block's keys are `block.key`. */
export function backendSettings(stack: Stack, sources: Sources): Map<string, string> {
  const flatten = (block: Block | undefined): Array<[string, string]> => [
    ...[...(block?.attributes ?? [])].map(([name, source]): [string, string] => [
      name,
      stringValue(source) ?? source,
    ]),
    ...(block?.blocks ?? []).flatMap((inner) =>
      flatten(inner).map(([name, value]): [string, string] => [`${inner.type}.${name}`, value]),
    ),
  ];
  return new Map([
    ...flatten(sources.backendOf(stack.directory)),
    ...stack.backendConfig.flatMap((entry) =>
      "file" in entry ? flatten(sources.body(entry.file)) : [splitAssignment(entry.setting)],
    ),
  ]);
}

export function isTrue(block: Block, attribute: string): boolean {
  return block.attributes.get(attribute)?.replaceAll('"', "") === "true";
}

/** Known before any plan, so that an error from before the plan's end can be masked. */
export function secretsOf(
  stack: Stack,
  tree: FileTree,
  sources: Sources,
  environment: Environment,
): string[] {
  const variables = blocksOf(sources.bodiesIn(stack.directory), "variable").filter(
    (block) => isTrue(block, "sensitive") || isTrue(block, "ephemeral"),
  );
  const names = variables.map((block) => block.labels[0] ?? "");
  const literals = (source: string | undefined): string[] =>
    source ? sources.hcl.literalsIn(source) : [];
  const raw = [
    ...names.map(
      (name) => stack.settings.env[`TF_VAR_${name}`] ?? environment[`TF_VAR_${name}`] ?? "",
    ),
    ...flagValues(stack, "var")
      .map(splitAssignment)
      .flatMap(([name, value]) => (names.includes(name) ? [value] : [])),
  ];
  const inFile = (path: string): string[] => {
    const { text } = sources.read(path);
    const json = path.endsWith(".json") ? parseJson(text) : undefined;
    if (json !== undefined)
      return Object.entries(json ?? {}).flatMap(([name, value]) =>
        names.includes(name) ? scalarsIn(value) : [],
      );
    if (path.endsWith(".json") || sources.hcl.read(text, (syntax) => syntax.isBroken))
      return possibleValues(text, names);
    return names.flatMap((name) => literals(sources.body(path).attributes.get(name)));
  };
  return [
    ...variables.flatMap((block) => literals(block.attributes.get("default"))),
    ...raw.flatMap((value) => [value, ...(/^\s*[[{]/.test(value) ? literals(value) : [])]),
    ...(names.length > 0 ? varFilesOf(stack, tree).flatMap(inFile) : []),
    ...[...backendSettings(stack, sources)].flatMap(([name, value]) =>
      isSecretName(name) ? [value] : [],
    ),
  ];
}

/** In a file that does not parse, whatever stands between a sensitive name and the next assignment. */
function possibleValues(text: string, names: string[]): string[] {
  const statements = text.split(/^(?=[ \t]{0,2}"?[\w-]+"?\s*[=:])/m);
  return statements
    .filter((statement) => names.some((name) => statement.includes(name)))
    .flatMap((statement) => statement.split(/["\n]/))
    .map((piece) => piece.replace(/^\s*[\w-]*\s*[=:]\s*/, "").trim())
    .filter((piece) => !names.includes(piece));
}
