name: CI
on:
  pull_request:
  push: { branches: [main] }
  workflow_call:
permissions: { contents: read }
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, npm run test:long]
    steps:
      - uses: actions/checkout@v7
        # The test of upgrades runs the bundles of earlier commits.
        with: { persist-credentials: false, fetch-depth: 0 }
      - uses: actions/setup-node@v6
        with: { node-version: 20, cache: npm }
      - uses: mamba-org/setup-micromamba@v2
      - run: ${{ matrix.command }}
