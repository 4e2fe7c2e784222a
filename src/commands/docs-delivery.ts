import { ancestorsOf } from "../config/paths.ts";
import { ensurePull } from "../github/pulls.ts";
import { unique } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { type Prose, prose } from "../model/prose.ts";
import { draftCommit, pushCommit } from "../tools/git-draft.ts";
import type { Readmes } from "./readmes.ts";
import type { GitHubRun } from "./run.ts";

const MESSAGE = "docs: regenerate READMEs with terraform-docs";
const ATTEMPTS = 5;

/** Gets the READMEs onto the branch's tip, or failing that into a pull request. Unset when they are up to date. */
export async function deliverReadmes(
  run: GitHubRun,
  branch: string,
  directories: string[],
  readmes: Readmes,
): Promise<Prose | undefined> {
  const { git, tempDirectory } = run;
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const tip = await git.fetchBranch(branch, 1);
    const draft = (some: string[]): Promise<string | undefined> =>
      draftCommit(git, tempDirectory, tip, MESSAGE, (top) => readmes.rewrite(top, some));
    const commit = await draft(directories);
    if (!commit) return undefined;
    const outcome = run.settings.docs === "commit" ? await pushCommit(git, commit, branch) : "refused";
    if (outcome === "pushed") return prose`Regenerated the READMEs in commit ${commit.slice(0, 7)}.`;
    if (outcome === "refused")
      return propose(
        run,
        branch,
        async (waiting) => (waiting.length > 0 && (await draft(unique([...directories, ...waiting])))) || commit,
      );
  }
  throw new UserError(`tfpr could not push the READMEs: ${branch} moved ${ATTEMPTS} times meanwhile. Re-run the job.`);
}

/** `draftWith` is given the directories whose READMEs still wait in the pull request, which must not lose them. */
async function propose(
  run: GitHubRun,
  base: string,
  draftWith: (waiting: string[]) => Promise<string>,
): Promise<Prose> {
  const { git, github, repository } = run;
  const head = `tfpr/docs/${base}`;
  const previous = (await git.remoteTip(head)) ? await git.fetchBranch(head, 2) : undefined;
  const files = previous ? await git.changedFiles(`${previous}^`, previous) : [];
  const documented = new Set(repository.documented("all"));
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
