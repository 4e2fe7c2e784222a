name: Terraform operations
on:
  schedule: [{ cron: "17 5 * * 1-5" }]
  workflow_dispatch:
    inputs:
      stacks: { description: Stacks to take }
      mode: { description: What to plan, type: choice, options: [normal, refresh-only, destroy] }
      replace: { description: Addresses to replace }
      target: { description: Addresses to limit the plan to }
      approve: { description: Plan id to apply }
      unlock: { description: Lock id to free }
permissions: { contents: write, pull-requests: write, issues: write, statuses: write, actions: read }
concurrency:
  group: terraform-${{ github.ref }}
  queue: max
jobs:
  terraform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      # Log in to your cloud here.
      - uses: OWNER/tfpr@v1
        with:
          stacks: ${{ inputs.stacks }}
          mode: ${{ inputs.mode }}
          replace: ${{ inputs.replace }}
          target: ${{ inputs.target }}
          approve: ${{ inputs.approve }}
          unlock: ${{ inputs.unlock }}
          freeze: ${{ vars.TFPR_FREEZE }}
