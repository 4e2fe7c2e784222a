import { expect, test } from "@jest/globals";
import { readKey } from "openpgp";
import { asConstraints, newestSatisfying } from "../../../src/install/constraints.ts";
import { HASHICORP_KEY, OPENTOFU_KEY } from "../../../src/install/keys.ts";
import { RELEASES } from "../../../src/install/releases.ts";
import { Toolbox } from "../../../src/install/toolbox.ts";
import { scratch } from "../../support/scratch.ts";

const VERSIONS = ["0.15.5", "1.5.0", "1.5.7", "1.9.8", "1.10.0", "1.10.5", "1.11.0-rc1", "2.0.0"];

test.each([
  ["~> 1.5", "1.10.5"],
  ["~> 1.5.0", "1.5.7"],
  ["~> 1", "2.0.0"],
  [">= 1.5, < 1.10", "1.9.8"],
  ["~>1.5,!=1.10.5", "1.10.0"],
  ["= 1.5", "1.5.0"],
  ["< 1.11.0", "1.10.5"],
  ["1.11.0-rc1", "1.11.0-rc1"],
  [">= 1.11.0-beta1, < 2.0", "1.11.0-rc1"],
  ["> 2", undefined],
  ["1.10", "1.10.5"],
  ["1.5.x", "1.5.7"],
  ["v1.5.0", "1.5.0"],
  ["latest", "2.0.0"],
  ["latest:^1.5", "1.5.7"],
  ["latest:^1\\.9\\.", "1.9.8"],
])("%s takes %s", (wish, version) => {
  expect(newestSatisfying(VERSIONS, asConstraints(wish))).toBe(version);
});

/** Chooses among programs that are in the cache. */
async function chosen(
  files,
  { inputs = {}, settings = {}, required = [], hasTofuFiles = false } = {},
) {
  const kept = ["terraform", "tofu"].flatMap((name) =>
    ["1.6.0", "1.7.0", "1.8.0", "1.9.0"].map((version) => [
      `tfpr-${name}/${version}/${process.arch}/${name}`,
      "",
    ]),
  );
  const toolbox = new Toolbox({
    workspace: scratch(files),
    environment: {},
    inputs,
    cacheDirectory: scratch(Object.fromEntries(kept)),
    log: () => {},
  });
  const { name, version } = await toolbox.engine(
    {
      directory: "live/app",
      requiredVersions: { terraform: required, tofu: required },
      hasTofuFiles,
    },
    settings,
  );
  return `${name} ${version}`;
}

const PINNED = { ".terraform-version": "1.6.0\n" };

test.each([
  [
    "the input",
    PINNED,
    { inputs: { engineVersion: "1.8.0" }, settings: { engineVersion: "1.7.0" } },
    "terraform 1.8.0",
  ],
  ["the settings", PINNED, { settings: { engine: "tofu", engineVersion: "1.7" } }, "tofu 1.7.0"],
  ["the nearest file", { ...PINNED, "live/.opentofu-version": "1.7.0" }, {}, "tofu 1.7.0"],
  [
    "a file as Windows saves it",
    { ".terraform-version": "\ufeff\r\n# Ours\r\n V1.7.0 \r\n" },
    {},
    "terraform 1.7.0",
  ],
  [
    ".tool-versions",
    { ".tool-versions": "nodejs 24\r\nTerraform   1.7.0 1.6.0 # größe\r\n" },
    {},
    "terraform 1.7.0",
  ],
  [
    "mise.toml",
    { "mise.toml": '\ufeff[tools]\r\n"aqua:opentofu/opentofu" = { version = "1.8" }\r\n' },
    {},
    "tofu 1.8.0",
  ],
  [
    "required_version",
    { ".tool-versions": "nodejs 24" },
    { required: ["~> 1.6", "< 1.8"] },
    "terraform 1.7.0",
  ],
  [
    "min-required",
    { ".terraform-version": "min-required" },
    { required: [">= 1.6", "~> 1.7"] },
    "terraform 1.7.0",
  ],
  [".tofu files", {}, { hasTofuFiles: true }, "tofu 1.9.0"],
  [
    "OpenTofu's lock file",
    { "live/app/.terraform.lock.hcl": 'provider "registry.opentofu.org/hashicorp/aws" {}' },
    {},
    "tofu 1.9.0",
  ],
])("%s decides", async (_, files, options, expected) => {
  expect(await chosen(files, options)).toBe(expected);
});

test("a version that cannot be had is an error that names its source", async () => {
  await expect(chosen({ "live/.terraform-version": "one point five" })).rejects.toThrow(
    "live/.terraform-version cannot be read: `one point five` is not a version",
  );
  await expect(
    chosen({}, { inputs: { engineVersion: "1.6.0" }, required: [">= 1.7"] }),
  ).rejects.toThrow("Change `engine-version` or `required_version`");
});

test("archives are named as their makers name them", () => {
  const archives = (platform) =>
    Object.values(RELEASES).map((release) => release("1.2.3", platform).archive);
  expect(archives({ os: "darwin", arch: "arm64" })).toEqual([
    "terraform_1.2.3_darwin_arm64.zip",
    "tofu_1.2.3_darwin_arm64.tar.gz",
    "tflint_darwin_arm64.zip",
    "terraform-docs-v1.2.3-darwin-arm64.tar.gz",
    "conftest_1.2.3_Darwin_arm64.tar.gz",
  ]);
  expect(archives({ os: "linux", arch: "amd64" }).at(-1)).toBe(
    "conftest_1.2.3_Linux_x86_64.tar.gz",
  );
});

test.each([
  ["HashiCorp", HASHICORP_KEY, "C874011F0AB405110D02105534365D9472D7468F"],
  ["OpenTofu", OPENTOFU_KEY, "E3E6E43D84CB852EADB0051D0C0AF313E5FD9F80"],
])(
  "the key of %s has its fingerprint, and can still sign in half a year",
  async (_, armoredKey, fingerprint) => {
    const key = await readKey({ armoredKey });
    expect(key.getFingerprint().toUpperCase()).toBe(fingerprint);
    await expect(
      key.getSigningKey(undefined, new Date(Date.now() + 183 * 86_400_000)),
    ).resolves.toBeDefined();
  },
);
