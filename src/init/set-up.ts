import { DEFAULT_CONFIG } from "../config/inputs.ts";
import { loadSettings } from "../config/settings-file.ts";
import type { Git } from "../git/git.ts";
import { UserError } from "../model/errors.ts";
import { plainText } from "../model/prose.ts";
import type { Environment, Vocabulary } from "../model/settings.ts";
import type { TrackedFile } from "../model/stack.ts";
import { Repository } from "../stacks/repository.ts";
import { isCodeFile } from "../stacks/terraform-files.ts";
import { create, existingWorkflow, freeWorkflowPath, isTaken, placeholdersIn } from "./files.ts";
import { OWNER, workflowFor } from "./workflow.ts";

/** Writes the workflow and, where needed, the settings. Returns the paragraphs to print. */
export async function setUp(
  git: Git,
  environment: Environment,
  vocabulary: Vocabulary,
): Promise<string[]> {
  const workspace = git.directory;
  const files = await git.trackedFiles();
  if (!files.some(({ path }) => isCodeFile(path))) {
    throw new UserError(
      "The repository has no Terraform files that git tracks. Add them with `git add`, then run `tfpr init` again.",
    );
  }
  // Settings that still hold placeholders cannot be read.
  const isUnfinished = placeholdersIn(workspace, DEFAULT_CONFIG).length > 0;
  const repository = isUnfinished
    ? undefined
    : await Repository.discover({
        workspace,
        files,
        environment,
        settings: loadSettings(workspace, DEFAULT_CONFIG, vocabulary),
        settingsFile: DEFAULT_CONFIG,
        workingDirectory: ".",
      });

  const existing = existingWorkflow(workspace);
  const workflow = existing ?? freeWorkflowPath(workspace);
  if (!existing) create(workspace, workflow, workflowFor(await defaultBranch(git)));
  const paragraphs = [
    existing ? `${workflow} already runs tfpr, and is left as it is.` : `Wrote ${workflow}.`,
    ...(repository ? [stacksFound(repository), settingsFor(repository, workspace)] : []),
    ...(repository ? otherProblems(repository) : []),
    ...checkoutAdvice(files),
    leftToFill([workflow, DEFAULT_CONFIG].flatMap((path) => placeholdersIn(workspace, path))),
    `Add your cloud's login to ${workflow}, and switch off whatever else applies this code.`,
    "Next: check each state with `tfpr list`. Then run `tfpr plan`, which should show no changes.",
  ];
  return paragraphs.filter(Boolean);
}

/** What origin says, else the usual names, else the branch that is checked out. */
async function defaultBranch(git: Git): Promise<string> {
  const targetOf = async (ref: string): Promise<string> =>
    (await git.attempt(["symbolic-ref", "--quiet", ref])).stdout.trim();
  const ofOrigin = (await targetOf("refs/remotes/origin/HEAD")).replace("refs/remotes/origin/", "");
  if (ofOrigin) return ofOrigin;
  for (const name of ["main", "master"]) {
    if (await git.resolve(`refs/heads/${name}`)) return name;
  }
  return (await targetOf("HEAD")).replace("refs/heads/", "") || "main";
}

function stacksFound({ stacks }: Repository): string {
  if (stacks.length === 0) {
    return "No directory has a `backend` or `cloud` block, so tfpr will check modules and plan nothing. Add one to each root, or declare the roots under `stacks` in the settings.";
  }
  return `Found ${stacks.length} ${stacks.length === 1 ? "stack" : "stacks"}.`;
}

function settingsFor(repository: Repository, workspace: string): string {
  const suggestion = repository.suggestionFor(repository.stacks, { includeUnsure: true });
  if (!suggestion?.snippet) return repository.stacks.length > 0 ? "No settings are missing." : "";
  const { code } = suggestion.snippet;
  const reasons = repository.stacks.flatMap((stack) => {
    const { need, needIfNew } = repository.summary(stack);
    const { setting, why } = need ?? needIfNew ?? {};
    return setting && why ? [`  ${stack.directory}: ${plainText(why)}`] : [];
  });
  const why = [...new Set(reasons)].join("\n");
  if (isTaken(workspace, DEFAULT_CONFIG))
    return `${DEFAULT_CONFIG} exists, and is left as it is.\n${why}\n${plainText(suggestion.text)}\n\n${code}`;
  const hint = suggestion.howToFill ? `\n${plainText(suggestion.howToFill)}` : "";
  create(workspace, DEFAULT_CONFIG, `${code}\n`);
  return `Wrote ${DEFAULT_CONFIG}. Check that it is how you run Terraform by hand.\n${why}${hint}`;
}

/** Those that no suggestion mends. */
function otherProblems(repository: Repository): string[] {
  const problems = repository.stacks.flatMap((stack) => {
    const { unreadable, problem, need, needIfNew, stateIsLost } = repository.summary(stack);
    if (unreadable) return [unreadable];
    if (need?.setting || needIfNew) return [];
    if (problem) return [plainText(problem.text)];
    return stateIsLost
      ? [`${stack.id} keeps its state in the checkout, so it is never applied.`]
      : [];
  });
  return problems.length > 0 ? [["To mend:", ...new Set(problems)].join("\n  ")] : [];
}

function checkoutAdvice(files: TrackedFile[]): string[] {
  if (!files.some((file) => file.isSubmodule)) return [];
  return [
    "If the Terraform code uses a submodule, add `with: { submodules: recursive }` to the workflow's checkout step.",
  ];
}

function leftToFill(lines: string[]): string {
  if (lines.length === 0) return "";
  const explained = lines.map((line) =>
    line.includes(`${OWNER}/tfpr@`) ? `${line} # the account that hosts tfpr` : line,
  );
  return ["Left to fill in:", ...explained].join("\n  ");
}
