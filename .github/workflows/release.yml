name: Release
on:
  push: { tags: ["v[0-9]+.[0-9]+.[0-9]+"] }
permissions: { contents: read }
concurrency: release
jobs:
  ci:
    uses: ./.github/workflows/ci.yml
  release:
    needs: ci
    runs-on: ubuntu-latest
    permissions: { contents: write }
    steps:
      - uses: actions/checkout@v7
        with: { fetch-depth: 0 }
      - name: Check that the tag is package.json's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - name: Move the major tag to its newest release
        run: |
          major="${GITHUB_REF_NAME%%.*}"
          newest="$(git tag --list "$major.*" --sort=-version:refname | grep -E -m1 '^v[0-9]+\.[0-9]+\.[0-9]+$')"
          git tag --force "$major" "$newest^{commit}"
          git push --force origin "refs/tags/$major"
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
        env: { GH_TOKEN: "${{ github.token }}" }
