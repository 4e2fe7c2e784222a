name: Terraform
on:
  pull_request:
  push: { branches: [main] }
  issue_comment: { types: [created] }
  workflow_dispatch:
    inputs: { approve: {}, stacks: {}, mode: {}, replace: {}, target: {}, unlock: {} }
permissions: { contents: write, pull-requests: write, issues: write, statuses: write, actions: read }
jobs:
  terraform:
    if: >-
      github.event_name != 'issue_comment' || (startsWith(github.event.comment.body, '/tfpr') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association))
    runs-on: ubuntu-latest
    concurrency:
      group: terraform-${{ github.ref }}
      queue: max
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      # Log in to your cloud here.
      - uses: OWNER/tfpr@v1
        with: { approve: "${{ inputs.approve }}", stacks: "${{ inputs.stacks }}", mode: "${{ inputs.mode }}",
          replace: "${{ inputs.replace }}", target: "${{ inputs.target }}", unlock: "${{ inputs.unlock }}" }
