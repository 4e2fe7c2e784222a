import { textOf } from "../../hcl/evaluate.ts";
import { fixedPart } from "../../hcl/path-references.ts";
import { unique } from "../../model/collections.ts";
import type { ModuleDetails } from "../../model/stack.ts";
import type { Unit } from "./unit.ts";

/** Adds what Terragrunt needs to the details of the unit's code. */
export function withUnit(
  details: ModuleDetails,
  unit: Unit,
  unitIn: (directory: string) => Unit,
): ModuleDetails {
  const units = new Map([[unit.directory, unit]]);
  for (const { dependencies } of units.values()) {
    for (const { directory } of dependencies) {
      if (directory && !units.has(directory)) units.set(directory, unitIn(directory));
    }
  }
  const known = (name: string): string[] => [textOf(unit.setting(name) ?? null) ?? []].flat();
  const constraints = known("terraform_version_constraint");
  const { source } = unit;
  const { terraform, tofu } = details.requiredVersions;
  return {
    ...details,
    mentionedPaths: unique([...details.mentionedPaths, ...[...units.values()].flatMap(foldersOf)]),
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
      requiredVersions: known("terragrunt_version_constraint"),
      binary: unit.binary,
    },
  };
}

/** Terragrunt writes into a unit's directory, and does not copy a source through symlinks. */
function foldersOf({ directory, source }: Unit): string[] {
  const copied = source?.pattern ? fixedPart(source.pattern) : source?.copied;
  return copied ? [directory, copied] : [directory];
}
