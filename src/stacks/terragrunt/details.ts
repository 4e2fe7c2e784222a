import { textOf } from "../../hcl/evaluate.ts";
import { blocksOf } from "../../hcl/hcl.ts";
import { fixedPart } from "../../hcl/path-references.ts";
import { unique } from "../../model/collections.ts";
import type { Environment } from "../../model/settings.ts";
import type { ModuleDetails } from "../../model/stack.ts";
import type { Code } from "../discovery/find-stacks.ts";
import type { Sources } from "../sources.ts";
import type { Unit } from "./unit.ts";

/** Adds what Terragrunt needs to the details of the unit's code. */
export function withUnit(
  details: ModuleDetails,
  unit: Unit,
  { sources, configurations }: Pick<Code, "sources" | "configurations">,
  env: Environment,
): ModuleDetails {
  const units = new Map([[unit.directory, unit]]);
  for (const { dependencies } of units.values()) {
    for (const { directory } of dependencies) {
      if (directory && !units.has(directory))
        units.set(directory, configurations.unitIn(directory, env));
    }
  }
  const mocked = unit.dependencies
    .filter(({ mocks, skipsOutputs }) => mocks && skipsOutputs !== false)
    .flatMap(({ directory }) => units.get(directory ?? "") ?? []);
  const excluders = configurations.excludersOf(unit.directory).map(({ directory }) => directory);
  const known = (name: string): string[] => [textOf(unit.setting(name) ?? null) ?? []].flat();
  const constraints = known("terraform_version_constraint");
  const { source } = unit;
  const { terraform, tofu } = details.requiredVersions;
  return {
    ...details,
    mentionedPaths: unique([
      ...details.mentionedPaths,
      ...[...units.values()].flatMap(foldersOf),
      ...excluders,
    ]),
    requiredVersions: {
      terraform: [...terraform, ...constraints],
      tofu: [...tofu, ...constraints],
    },
    newTofuVersions: [...details.newTofuVersions, ...constraints],
    providerRequirements: [details.providerRequirements, source?.text, unit.generatedCode].join(),
    unit: {
      configFiles: unit.configFiles,
      module: source ? source.module : unit.directory,
      dependencies: unit.dependencies,
      upstream: [...units.keys()].slice(1),
      declaredOutputs: new Map(mocked.flatMap((one) => declaredOutputsOf(one, sources))),
      mentionsMocks: unit.text.includes("mock_outputs"),
      excluders,
      requiredVersions: known("terragrunt_version_constraint"),
      binary: unit.binary,
    },
  };
}

/** Empty when some of the unit's code is elsewhere, or may be generated. */
function declaredOutputsOf(unit: Unit, sources: Sources): Array<[string, string[]]> {
  const { directory, source, generatedCode } = unit;
  if ((source && !source.module) || /\boutput\b|file\(/.test(generatedCode)) return [];
  const bodies = unique([directory, source?.module ?? directory]).flatMap((one) =>
    sources.bodiesIn(one),
  );
  return [[directory, blocksOf(bodies, "output").flatMap(({ labels }) => labels)]];
}

/** Terragrunt writes into a unit's directory, and does not copy a source through symlinks. */
function foldersOf({ directory, source }: Unit): string[] {
  const copied = source?.pattern ? fixedPart(source.pattern) : source?.copied;
  return copied ? [directory, copied] : [directory];
}
