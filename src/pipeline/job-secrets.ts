import { join } from "node:path";
import { Git } from "../git/git.ts";
import { Masker } from "../masking/masker.ts";
import { jobSecrets } from "../masking/supplied.ts";
import { type Definition, definitionsIn } from "../masking/workflow-variables.ts";
import type { Environment } from "../model/settings.ts";
import { onAddMask } from "../system/add-mask.ts";
import { isFile, readText } from "../system/files.ts";

/** Such as `acme/infra/.github/workflows/ci.yml@refs/heads/main`. */
const WORKFLOW_REF = /^([^/]+\/[^/]+)\/(.+?\.ya?ml)@/;

/** The masker of a run. It obeys `::add-mask::` from every program that is started from now on. */
export function newMasker(): Masker {
  const masker = new Masker();
  onAddMask((secrets) => masker.add(secrets));
  return masker;
}

/** Teaches the masker the variables that may hold the job's secrets. */
export async function learnJobSecrets(
  masker: Masker,
  workspace: string,
  environment: Environment,
): Promise<void> {
  masker.repository = environment.GITHUB_REPOSITORY?.toLowerCase() ?? "";
  const definitions = await workflowDefinitions(workspace, environment);
  masker.add(jobSecrets(environment, definitions));
}

async function workflowDefinitions(
  workspace: string,
  environment: Environment,
): Promise<Definition[]> {
  const { GITHUB_WORKFLOW_REF = "", GITHUB_WORKFLOW_SHA, GITHUB_SHA } = environment;
  const [, repository, path] = WORKFLOW_REF.exec(GITHUB_WORKFLOW_REF) ?? [];
  // An organisation can require a workflow of another repository.
  if (!path || repository?.toLowerCase() !== environment.GITHUB_REPOSITORY?.toLowerCase())
    return [];

  const git = new Git(workspace, environment, { isTop: true });
  const commit = GITHUB_WORKFLOW_SHA || GITHUB_SHA || "HEAD";
  const running = await git.readAt(commit, path);
  const checkedOut = (file: string): string | undefined =>
    isFile(join(workspace, file)) ? readText(join(workspace, file)) : undefined;
  const definitions = await definitionsIn({
    path,
    id: environment.GITHUB_JOB,
    action: environment.GITHUB_ACTION_REPOSITORY,
    async read(file) {
      if (file === path) return running ?? checkedOut(file);
      return (await git.readAt(commit, file)) ?? checkedOut(file);
    },
  });
  if (running !== undefined) return definitions;
  // The checkout is of another commit. Its workflow still tells what is secret, but not what is not.
  return definitions.map((definition) => ({ ...definition, isElsewhere: true }));
}
