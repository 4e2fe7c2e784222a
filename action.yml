name: tfpr
description: "The whole Terraform workflow in one step: check, plan and comment, apply what was reviewed, docs and drift"
branding:
  icon: layers
  color: purple
inputs:
  command:
    description: "`auto` picks by the event. Or `plan`, `apply`, `docs`, `drift`, `list`, `status`."
    default: auto
  github-token:
    description: The token for comments, labels, statuses, issues and the README commit. Plans and applies must use the same identity.
    default: ${{ github.token }}
  org-token:
    description: A token that can read the organisation's teams, for `approvers` such as `"@acme/platform"`. Without it, an approval that needs a team is refused.
  working-directory:
    description: Look for stacks only below this folder. Ids stay relative to the repository.
    default: .
  stacks:
    description: Patterns of the stacks that this job may take, separated by commas or lines. Empty allows all.
  all:
    description: Take unaffected stacks too.
    default: "false"
  config:
    description: The settings file. The default one need not exist.
    default: .github/tfpr.yml
  engine:
    description: "`terraform`, `tofu` or `terragrunt`. Empty takes it from the repository."
  engine-version:
    description: A version or a constraint. Empty takes it from the repository.
  max-parallel:
    description: How many stacks run at once. Empty is the number of cores plus 2, and at most 16.
  comment-key:
    description: Keeps the comments and labels of several jobs apart. Empty makes it from `working-directory` and `stacks`.
  approve:
    description: Plan ids to apply, in a run started by hand.
  mode:
    description: "`normal`, or in a run started by hand `refresh-only` or `destroy`."
    default: normal
  replace:
    description: Addresses of resources to replace, one to a line, in a run started by hand. Give them again with `approve`.
  target:
    description: Addresses to limit the plan to, one to a line, in a run started by hand. Give them again with `approve`.
  unlock:
    description: A lock id to free, in a run started by hand, with one stack in `stacks`.
  freeze:
    description: Patterns of stacks that wait for now, usually from a repository variable. Only a plan id applies them, and the first merge or re-run after the freeze takes them.
  download-mirror:
    description: A base URL to download programs from, in place of their makers'.
outputs:
  results:
    description: A JSON array with `id`, `directory`, `environment`, `status`, `reason`, `planId`, `counts` and `planJsonPath` for each stack taken.
  outputs:
    description: A JSON object with the Terraform outputs of each stack that was applied or found unchanged, by its id. Those that are sensitive or hold a known secret are left out.
  has-changes:
    description: "`true` when any plan has changes, else `false`."
  has-destroy:
    description: "`true` when any plan destroys or replaces something, else `false`."
  report:
    description: The path of the uncut Markdown report.
  summary:
    description: A few lines of masked plain text on what happened and who must act, for a chat message.
  needs-person:
    description: "`true` when somebody must act: the step failed, a merged change was stopped or waits, or drift was found. Else `false`."
  matrix:
    description: From `list`, a JSON array of `id`, `directory` and `environment`, for `matrix.include`.
  count:
    description: From `list`, the length of `matrix`.
  status:
    description: From `status`, a JSON array that says where each stack stands.
runs:
  using: node24
  main: dist/index.js
  post: dist/post.js
  post-if: cancelled() || failure()
