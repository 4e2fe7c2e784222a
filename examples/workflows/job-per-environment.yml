name: Terraform
on:
  pull_request:
  push: { branches: [main] }
  workflow_dispatch: { inputs: { approve: { description: Plan id to apply } } }
permissions:
  { contents: write, pull-requests: write, issues: write, statuses: write, id-token: write }
concurrency:
  group: terraform-${{ github.ref }}
  queue: max
jobs:
  dev:
    runs-on: ubuntu-latest
    environment: ${{ (github.event_name == 'push' || inputs.approve) && 'dev' || 'dev-plan' }}
    steps:
      - uses: actions/checkout@v7
      - uses: aws-actions/configure-aws-credentials@v5
        with: { role-to-assume: "${{ vars.ROLE_ARN }}", aws-region: us-east-1 }
      - uses: OWNER/tfpr@v1
        with: { stacks: dev, approve: "${{ inputs.approve }}" }
  stg:
    needs: dev
    # Only a merge stops at a failed environment.
    if: ${{ !cancelled() && (github.event_name != 'push' || needs.dev.result == 'success') }}
    runs-on: ubuntu-latest
    environment: ${{ (github.event_name == 'push' || inputs.approve) && 'stg' || 'stg-plan' }}
    steps:
      - uses: actions/checkout@v7
      - uses: aws-actions/configure-aws-credentials@v5
        with: { role-to-assume: "${{ vars.ROLE_ARN }}", aws-region: us-east-1 }
      - uses: OWNER/tfpr@v1
        with: { stacks: stg, approve: "${{ inputs.approve }}" }
  prod:
    needs: stg
    # Only a merge stops at a failed environment.
    if: ${{ !cancelled() && (github.event_name != 'push' || needs.stg.result == 'success') }}
    runs-on: ubuntu-latest
    environment: ${{ (github.event_name == 'push' || inputs.approve) && 'prod' || 'prod-plan' }}
    steps:
      - uses: actions/checkout@v7
      - uses: aws-actions/configure-aws-credentials@v5
        with: { role-to-assume: "${{ vars.ROLE_ARN }}", aws-region: us-east-1 }
      - uses: OWNER/tfpr@v1
        with: { stacks: prod, approve: "${{ inputs.approve }}" }
