import { isWithin } from "../../config/paths.ts";
import { settingsFor } from "../../config/stack-settings.ts";
import { unique } from "../../model/collections.ts";
import type { StackName } from "../../model/stack.ts";
import { isPartial } from "../discovery/backends.ts";
import type { Code } from "../discovery/find-stacks.ts";
import { isBackendFile } from "../terraform-files.ts";
import { unitFileIn } from "./files.ts";

export interface FoundUnits {
  /** The directories that Terragrunt runs. */
  units: Set<string>;
  /** Their modules whose `backend` block is only there for Terragrunt to fill in. */
  modules: Set<string>;
}

/**
 * A unit that is a root by itself, because it is declared or has a backend, stays a plain root
 * unless its engine is `terragrunt`. `plainNames` gives the stacks that such a root has.
 */
export function findUnits(code: Code, plainNames: (directory: string) => StackName[]): FoundUnits {
  const { tree, sources, configurations, settings } = code;
  const candidates = [...tree.unitDirectories];
  const included = new Set(candidates.flatMap((one) => configurations.unitIn(one).includes));
  const isParent = (directory: string): boolean => {
    if (included.has(unitFileIn(directory))) return true;
    const hasCode = sources.filesIn(directory).length > 0;
    if (hasCode || configurations.unitIn(directory).source) return false;
    const isAbove = candidates.some((other) => other !== directory && isWithin(other, directory));
    return isAbove && tree.paths.has(unitFileIn(directory));
  };
  const isForTerragrunt = (directory: string): boolean => {
    const names = plainNames(directory);
    const engineOf = (name: StackName): string | undefined =>
      code.engine ?? settingsFor(settings, name).engine;
    return names.length === 0 || names.some((name) => engineOf(name) === "terragrunt");
  };
  const units = new Set(candidates.filter((one) => !isParent(one) && isForTerragrunt(one)));

  const isFilledIn = (module: string): boolean => {
    const backend = sources.backendOf(module);
    const hasOwnSettings = tree.valueFilesOf(module).some(isBackendFile);
    return backend !== undefined && isPartial(backend) && !hasOwnSettings;
  };
  const modules = [...units].flatMap((one) => configurations.unitIn(one).source?.module ?? []);
  return { units, modules: new Set(unique(modules).filter(isFilledIn)) };
}
