name: Terraform
on:
  pull_request:
  push: { branches: [main] }
  workflow_dispatch: { inputs: { approve: { description: Plan id to apply } } }
permissions: { contents: write, pull-requests: write, issues: write, statuses: write }
concurrency:
  group: terraform-${{ github.ref }}
  queue: max
jobs:
  terraform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      # Log in to your cloud here.
      - uses: OWNER/tfpr@v1
        with: { approve: "${{ inputs.approve }}" }
