import type { Git } from "../git/git.ts";
import type { Stack } from "../model/stack.ts";
import type { Repository } from "../stacks/repository.ts";
import { isTerraformFile } from "../stacks/terraform-files.ts";
import { isUnitFile } from "../stacks/terragrunt/files.ts";
import type { Entry } from "./ledger/entry.ts";

/**
 * Whether a state that is there but empty means a destroyed environment. Unset when the entry does
 * not tell.
 */
function isDormantByEntry({ applied, applying, unfinished }: Entry): boolean | undefined {
  if (applying || unfinished) return false;
  if (applied?.destroyed) return true;
  return applied?.state?.hasResources;
}

/** Without word from the ledger, it does unless the root had nothing to build at `before`. */
export async function isDormant(
  { git, repository }: { git: Git; repository: Repository },
  stack: Stack,
  entry: Entry | undefined,
  before: string,
): Promise<boolean> {
  const known = entry && isDormantByEntry(entry);
  if (known !== undefined) return known;
  const inDirectory = await git.filesAt(before, stack.directory);
  const paths = inDirectory.filter(isTerraformFile);
  // Such a unit's code is in its `source`.
  if (stack.isUnit && paths.length === 0) return inDirectory.some(isUnitFile);
  const files = paths.map(async (path) => ({ path, text: (await git.readAt(before, path)) ?? "" }));
  return repository.declaresResources(await Promise.all(files));
}

/** The last merge that took the stack found it dormant. A status does not give a skip's reason. */
export function wasFoundDormant({ settings }: Stack, { outcome }: Entry): boolean {
  if (outcome?.result !== "skipped") return false;
  return outcome.code ? outcome.code === "dormant" : settings.apply !== "manual";
}
