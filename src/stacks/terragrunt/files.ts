import { posix } from "node:path";

export const UNIT_FILE = "terragrunt.hcl";
/** tfpr runs neither of these, and says so. */
export const STACK_FILE = "terragrunt.stack.hcl";
export const JSON_UNIT_FILE = "terragrunt.hcl.json";

const CONFIG_FILE = /(^|\/)terragrunt\.(hcl|hcl\.json|stack\.hcl)$/;
const GENERATED = /(^|\/)\.terragrunt-(cache|stack)\//;

/** Whether the file makes its directory a unit, unless another includes it. */
export function isUnitFile(path: string): boolean {
  return path.includes("terragrunt.") && CONFIG_FILE.test(path) && !GENERATED.test(path);
}

export function unitFileIn(directory: string): string {
  return posix.join(directory, UNIT_FILE);
}
