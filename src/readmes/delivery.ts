import { ancestorsOf } from "../config/paths.ts";
import { draftCommit, pushCommit } from "../git/draft.ts";
import type { Git } from "../git/git.ts";
import type { GitHub } from "../github/client.ts";
import { ensurePull } from "../github/pulls.ts";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { type Prose, prose } from "../model/prose.ts";
import type { Settings } from "../model/settings.ts";
import type { Repository } from "../stacks/repository.ts";
import { documentedDirectories } from "./documented.ts";
import type { Readmes } from "./readmes.ts";

export interface DeliveryContext {
  git: Git;
  github: GitHub;
  repository: Repository;
  settings: Pick<Settings, "docs">;
  tempDirectory: string;
}

const MESSAGE = "docs: regenerate READMEs with terraform-docs";
const ATTEMPTS = 5;

/** Gets the READMEs onto the branch's tip, or failing that into a pull request. Unset when they are up to date. */
export async function deliverReadmes(
  context: DeliveryContext,
  branch: string,
  directories: string[],
  readmes: Readmes,
): Promise<Prose | undefined> {
  const { git, tempDirectory } = context;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const tip = await git.fetchBranch(branch, 1);
    const draft = (some: string[]): Promise<string | undefined> =>
      draftCommit(git, tempDirectory, tip, MESSAGE, (top) => readmes.rewrite(top, some));
    const commit = await draft(directories);
    if (!commit) return undefined;
    const outcome =
      context.settings.docs === "commit" ? await pushCommit(git, commit, branch) : "refused";
    if (outcome === "pushed")
      return prose`Regenerated the READMEs in commit ${commit.slice(0, 7)}.`;
    if (outcome === "refused")
      return propose(
        context,
        branch,
        async (waiting) =>
          (waiting.length > 0 && (await draft(unique([...directories, ...waiting])))) || commit,
      );
  }
  throw new UserError(
    `tfpr could not push the READMEs: ${branch} moved ${ATTEMPTS} times meanwhile. Re-run the job.`,
  );
}

/** `draftWith` is given the directories whose READMEs still wait in the pull request, which must not lose them. */
async function propose(
  context: DeliveryContext,
  base: string,
  draftWith: (waiting: string[]) => Promise<string>,
): Promise<Prose> {
  const { git, github, repository } = context;
  const head = `tfpr/docs/${base}`;
  const previous = (await git.remoteTip(head)) ? await git.fetchBranch(head, 2) : undefined;
  const files = previous ? await git.changedFiles(`${previous}^`, previous) : [];
  const documented = new Set(documentedDirectories(repository, "all"));
  const commit = await draftWith(
    files.flatMap(({ path }) => ancestorsOf(path).find((folder) => documented.has(folder)) ?? []),
  );

  const isNews = !previous || (await git.treeOf(previous)) !== (await git.treeOf(commit));
  if (isNews && (await pushCommit(git, commit, head, true)) === "refused") {
    throw new UserError(
      `tfpr could not push the READMEs: the repository's rules refuse \`${head}\`. Exempt that branch, or set \`docs: check\`.`,
    );
  }
  const body =
    "terraform-docs regenerated these READMEs. tfpr rewrites this branch at each merge that outdates one, so do not push to it.";
  return prose`Regenerated the READMEs in #${await ensurePull(github, { head, base, title: MESSAGE, body })}.`;
}
