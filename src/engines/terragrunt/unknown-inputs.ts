import { readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { escapeRegExp } from "../../model/collections.ts";
import { UserError } from "../../model/errors.ts";
import { parseJson } from "../../model/json.ts";
import type { Json } from "../../model/plan.ts";
import type { Environment } from "../../model/settings.ts";
import type { Dependency } from "../../model/stack.ts";
import {
  type PlannedOutput,
  type PlannedOutputs,
  quoted,
  typeOf,
  withUnknownParts,
} from "../../stacks/readers/planned-outputs.ts";
import { readText } from "../../system/files.ts";

// Terragrunt has no unknown values. So a placeholder goes through `inputs`, and the copy of the
// module gets a value that is unknown in place of each variable that holds one.

const PLACEHOLDER = "tfpr-known-after-apply";

export function holdsPlaceholder(text: string): boolean {
  return text.includes(PLACEHOLDER);
}

/** For init and validate, which refuse a value of the wrong type. */
export function withoutPlaceholders(env: Environment): Environment {
  const isKept = ([name, text = ""]: [string, string | undefined]): boolean =>
    !name.startsWith("TF_VAR_") || !holdsPlaceholder(text);
  return Object.fromEntries(Object.entries(env).filter(isKept));
}

/** The pipeline knows a plan that must wait for its upstream's apply by these words. */
export function knownOnlyAfterApply(what: string): UserError {
  return new UserError(`${what} is known only after apply.`);
}

/** Throws when Terragrunt would compute with a placeholder, and so give a value that is false. */
export function refuseComputed(
  dependencies: Dependency[],
  planned: ReadonlyMap<string, PlannedOutputs> | undefined,
): void {
  for (const { address, directory = "", computedWith = [] } of dependencies) {
    const outputs = planned?.get(directory);
    const name = computedWith.find((one) => outputs?.get(one)?.unknown);
    if (name)
      throw knownOnlyAfterApply(`Terragrunt computes with \`${address}.outputs.${name}\`, which`);
  }
}

/** As `output -json` would print it. */
export function asOutput({
  value,
  type,
  unknown,
  sensitive,
}: PlannedOutput): Omit<PlannedOutput, "unknown"> {
  if (unknown === false) return { value, type, sensitive };
  const filled = withPlaceholders(value, unknown);
  return { value: filled, type: typeOf(filled), sensitive };
}

function withPlaceholders(value: Json | undefined, unknown: Json | undefined): Json {
  if (unknown === true) return PLACEHOLDER;
  if (!unknown || typeof unknown !== "object") return value ?? null;
  const [parts, marks] = [value ?? {}, unknown] as Array<Record<string, Json>>;
  const entries = Object.keys({ ...parts, ...marks }).map((key): [string, Json] => [
    key,
    withPlaceholders(parts?.[key], marks?.[key]),
  ]);
  const isList = Array.isArray(value ?? unknown);
  return isList ? entries.map(([, part]) => part) : Object.fromEntries(entries);
}

/** Rewrites the module in `directory`, which is Terragrunt's copy. */
export async function makeInputsUnknown(directory: string, env: Environment): Promise<void> {
  const inputs = Object.entries(env).flatMap(([name, text = ""]) =>
    name.startsWith("TF_VAR_") && holdsPlaceholder(text) ? [{ name: name.slice(7), text }] : [],
  );
  if (inputs.length === 0) return;
  const files = (await readdir(directory)).filter((name) => /\.(tf|tofu)$/.test(name));
  for (const path of files.map((name) => join(directory, name))) {
    const code = inputs.reduce(withLocalFor, readText(path));
    // It may be a link to a file that others share.
    await rm(path);
    await writeFile(path, code);
  }
}

function withLocalFor(code: string, { name, text }: { name: string; text: string }): string {
  const local = `tfpr_planned_${name}`;
  const declaration = new RegExp(
    String.raw`^variable\s+"?${escapeRegExp(name)}"?\s*\{(?:.*\}\s*$|[\s\S]*?^\})`,
    "m",
  );
  return code
    .replace(declaration, (block) => {
      const isText = /^\s*type\s*=\s*string\b|\{\s*type\s*=\s*string\s*\}/m.test(
        block.replace(/object\(\{[\s\S]*\}\)/, "object"),
      );
      // Terragrunt escapes the templates in a collection, which Terraform reads as HCL.
      const collection = isText ? undefined : parseJson(text.replace(/\$(?=\$\{)/g, ""));
      const value = expressionOf(collection ?? text);
      const marked = /\bsensitive\s*=\s*true/.test(block) ? `sensitive(${value})` : value;
      return `locals {\n  ${local} = ${marked}\n}`;
    })
    .replace(
      new RegExp(String.raw`(?<![\w.-])var\.${escapeRegExp(name)}(?![\w-])`, "g"),
      `local.${local}`,
    );
}

function expressionOf(value: Json): string {
  return withUnknownParts(`jsondecode(${quoted(JSON.stringify(value))})`, placeholdersIn(value));
}

/** A tree with `true` at each part that holds a placeholder. */
function placeholdersIn(value: Json): Json {
  if (value === null || typeof value !== "object") return holdsPlaceholder(String(value));
  if (Array.isArray(value)) return value.map(placeholdersIn);
  if (Object.keys(value).some(holdsPlaceholder)) return true;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, placeholdersIn(one)]));
}
