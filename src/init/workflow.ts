/** Stands for the account that hosts tfpr. */
export const OWNER = "OWNER";

/** The README's workflow. */
export function workflowFor(branch: string): string {
  const name = /^[a-z][\w./-]*$/i.test(branch) ? branch : JSON.stringify(branch);
  return `name: Terraform
on:
  pull_request:
  push: { branches: [${name}] }
  workflow_dispatch: { inputs: { approve: { description: Plan id to apply } } }
permissions: { contents: write, pull-requests: write, issues: write, statuses: write }
concurrency:
  group: terraform-\${{ github.ref }}
  queue: max
jobs:
  terraform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      # Log in to your cloud here.
      - uses: ${OWNER}/tfpr@v1
        with: { approve: "\${{ inputs.approve }}" }
`;
}
