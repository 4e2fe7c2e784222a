import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Block, blocksOf, Hcl, stringValue } from "../hcl/hcl.ts";
import { jsonBody } from "../hcl/json-syntax.ts";
import { parseJson } from "../model/json.ts";
import type { Json } from "../model/plan.ts";
import type { Environment } from "../model/settings.ts";
import { Sources } from "../stacks/sources.ts";
import { WorkTree } from "../stacks/work-tree.ts";
import { cwdOf, type Workdir } from "../system/workdir.ts";

// OpenTofu refuses a plain state wherever it has a method to decrypt one, and the states that hold
// planned outputs are plain. It takes its settings from the root, and lays TF_ENCRYPTION over them.

const REMOTE = "remote_state_data_sources";
const OVERRIDE_FILE = "zzz_tfpr_encryption_override.tf";
const PLAIN = "tfpr_planned";

/**
 * Lets every `terraform_remote_state` fall back on reading a plain state. Returns what the plan's
 * environment needs for that. Only a plan that is never applied may use it.
 */
export async function allowPlainRemoteStates(workdir: Workdir): Promise<Environment> {
  const cwd = cwdOf(workdir);
  const sources = new Sources(cwd, await Hcl.load(), new WorkTree(cwd, []));
  const inCode = sources
    .filesIn(".")
    .filter((path) => sources.read(path).text.includes(REMOTE))
    .flatMap((path) => blocksOf(blocksOf([sources.body(path)], "terraform"), "encryption"));
  const given = splitSettings(workdir.env.TF_ENCRYPTION ?? "", sources.hcl);
  const targets = [...methodsByTarget([...inCode, given.all])].map(
    ([header, methods]) =>
      `${header} {\n${chainOf([...methods, `method.unencrypted.${PLAIN}`])}}\n`,
  );
  if (targets.length === 0) return {};
  const settings = `method "unencrypted" "${PLAIN}" {}\n${REMOTE} {\n${targets.join("")}}\n`;
  await writeFile(join(cwd, OVERRIDE_FILE), `terraform {\nencryption {\n${settings}}\n}\n`);
  return { TF_ENCRYPTION: given.withoutRemote };
}

/** TF_ENCRYPTION holds HCL or JSON. */
function splitSettings(text: string, hcl: Hcl): { all: Block; withoutRemote: string } {
  if (text.trimStart().startsWith("{")) {
    const json = (parseJson(text) ?? {}) as Record<string, Json>;
    return { all: jsonBody(json), withoutRemote: JSON.stringify({ ...json, [REMOTE]: undefined }) };
  }
  const all = hcl.read(`${text}\n`, (syntax) => syntax.body());
  return {
    all,
    withoutRemote: all.blocks
      .filter(({ type }) => type !== REMOTE)
      .map(printed)
      .join(""),
  };
}

function headerOf({ type, labels }: Block): string {
  return [type, ...labels.map((label) => JSON.stringify(label))].join(" ");
}

function printed(block: Block): string {
  const { attributes, blocks } = block;
  const lines = [...attributes].map(([name, source]) => `${name} = ${source}\n`);
  return `${headerOf(block)} {\n${lines.join("")}${blocks.map(printed).join("")}}\n`;
}

/** By each target's header, its method and fallbacks. Later settings win, as in OpenTofu. */
function methodsByTarget(settings: Block[]): Map<string, string[]> {
  const methods = new Map<string, string[]>();
  for (const target of blocksOf(settings, REMOTE).flatMap(({ blocks }) => blocks)) {
    const header = headerOf(target);
    const own = methodsOf(target);
    const inherited = own.length > 1 ? [] : (methods.get(header) ?? []).slice(1);
    methods.set(header, [...own, ...inherited]);
  }
  return methods;
}

function methodsOf(target: Block): string[] {
  const source = target.attributes.get("method");
  // JSON has the expression in a string.
  const method = stringValue(source) ?? source;
  return [...(method ? [method] : []), ...blocksOf([target], "fallback").flatMap(methodsOf)];
}

function chainOf([method, ...fallbacks]: string[]): string {
  const rest = fallbacks.length > 0 ? `fallback {\n${chainOf(fallbacks)}}\n` : "";
  return `method = ${method}\n${rest}`;
}
