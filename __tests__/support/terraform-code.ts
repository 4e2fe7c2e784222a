import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { stringify } from "yaml";
import { PROJECT } from "../../scripts/toolchain.js";

// Small configurations that pass fmt. Their state is in a world's backend, under the stack's name.

export function block(
  header: string,
  attributes: Record<string, string | undefined> = {},
  ...inner: string[]
) {
  const entries = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const width = Math.max(...entries.map(([name]) => name.length));
  const lines = [
    ...entries.map(([name, value]) => `  ${name.padEnd(width)} = ${value}\n`),
    ...inner.map((text) => text.replace(/^(?=.)/gm, "  ")),
  ];
  return `${header} {\n${lines.join("")}}\n`;
}

export const quoted = (text: string) => JSON.stringify(text);

/** A `terraform_data` whose input is the expression. */
export const data = (
  name: string,
  input = '"1"',
  more: Record<string, string> = {},
  ...inner: string[]
) => block(`resource "terraform_data" "${name}"`, { input, ...more }, ...inner);

export const variable = (name: string, more: Record<string, string> = {}) =>
  block(`variable "${name}"`, { type: "string", ...more });

export const runs = (command: string) =>
  block('provisioner "local-exec"', { command: quoted(command) });

function stateSettings(name: string) {
  const address = quoted(`@STATE@/${encodeURIComponent(name)}`);
  return { address, lock_address: address, unlock_address: address };
}

const terraform = (backend: Record<string, string>) =>
  block("terraform", { required_version: '">= 1.5"' }, block('backend "http"', backend));

export function root(directory: string, code = "") {
  return {
    [posix.join(directory, "backend.tf")]: terraform(stateSettings(directory)),
    [posix.join(directory, "main.tf")]: code,
  };
}

/** The first layout. `var.size` is `small` in each environment. */
export function environments(names: string[], code = "") {
  const files = names.flatMap((name) => [
    [
      `env/${name}/http.tfbackend`,
      block("", stateSettings(name))
        .replace(/^ \{\n|\}\n$/g, "")
        .replace(/^ {2}/gm, ""),
    ],
    [`env/${name}/inputs.tfvars`, 'size = "small"\n'],
  ]);
  return {
    "backend.tf": terraform({}),
    "variables.tf": variable("size"),
    "main.tf": code,
    ...Object.fromEntries(files),
  };
}

export const settings = (values: object) => ({ ".github/tfpr.yml": stringify(values) });

/** The files of a folder of `examples/`. */
export function example(name: string, below = "") {
  const top = join(PROJECT, "examples", name);
  const paths = readdirSync(top, { recursive: true, encoding: "utf8" }).filter((path) =>
    statSync(join(top, path)).isFile(),
  );
  return Object.fromEntries(
    paths.map((path) => [posix.join(below, path), readFileSync(join(top, path), "utf8")]),
  );
}
