// Records what the providers' own schemas say of the resource types in the advice rules.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { offlineEnvironment, program, succeed } from "../__tests__/support/programs.ts";
import { cleanUp, scratch } from "../__tests__/support/scratch.ts";
import { RULES } from "../src/advice/rules.ts";
import { install, PROJECT } from "./toolchain.js";

const GROUPS = ["main", "aws", "other-providers"];
for (const group of GROUPS) install(group);

const pathsIn = ({ attributes = {}, block_types = {} }, prefix = "") => [
  ...Object.keys(attributes).map((name) => prefix + name),
  ...Object.entries(block_types).flatMap(([name, { block }]) =>
    pathsIn(block, `${prefix}${name}[0].`),
  ),
];

try {
  const reads = Object.values(RULES).flatMap((rule) => Object.entries(rule.reads ?? {}));
  const providers = new Set(reads.map(([type]) => type.split("_")[0]));
  const options = {
    cwd: scratch({ "main.tf": [...providers].map((name) => `provider "${name}" {}\n`).join("") }),
    env: offlineEnvironment(GROUPS),
  };
  await succeed(program("terraform"), ["init"], options);
  const schemas = Object.values(
    JSON.parse(await succeed(program("terraform"), ["providers", "schema", "-json"], options))
      .provider_schemas,
  );
  const all = (kind: string) => Object.assign({}, ...schemas.map((schema) => schema[kind]));

  const resources = all("resource_schemas");
  const attributes = {};
  // Only the top-level attributes and blocks that a rule looks into: whole schemas take megabytes.
  const top = (path: string) => path.split("[")[0];
  for (const [type, paths] of reads.filter(([type]) => resources[type])) {
    attributes[type] = [
      ...new Set([
        ...(attributes[type] ?? []),
        ...pathsIn(resources[type].block).filter((path) =>
          paths.some(
            (read) => top(read) === top(path) && read.split(".").length === path.split(".").length,
          ),
        ),
      ]),
    ];
  }
  const ephemeral = Object.keys(all("ephemeral_resource_schemas")).filter(
    (type) => attributes[type],
  );
  writeFileSync(
    join(PROJECT, "__tests__/fixtures/provider-schemas.json"),
    `${JSON.stringify({ attributes, ephemeral }, null, 1)}\n`,
  );
} finally {
  await cleanUp();
}
