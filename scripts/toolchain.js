// Installs the programs that tests, the demo and the benchmark run.
// Usage: node scripts/toolchain.js GROUP...
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));
const PINS = JSON.parse(readFileSync(join(PROJECT, "scripts/toolchain.json"), "utf8"));
/** What tfpr's own installer can download, by the name of its package. */
const DOWNLOADABLE = {
  terraform: "terraform",
  tofu: "opentofu",
  tflint: "tflint",
  "terraform-docs": "go-terraform-docs",
  conftest: "conftest",
  terragrunt: "terragrunt",
};

/** Where a group's programs and providers are, once it is installed. */
export function toolchain(group) {
  const prefix = join(PROJECT, ".tools", group);
  return { prefix, bin: join(prefix, "bin"), plugins: join(prefix, "plugins") };
}

function onPath(program) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((directory) => join(directory, program))
    .find(existsSync);
}

/** `needed` are the programs that the caller cannot do without. */
export function install(group, needed = PINS[group].programs) {
  const { packages } = PINS[group];
  const { prefix, bin } = toolchain(group);
  const stamp = join(prefix, "pins.txt");
  const isComplete = needed.every((program) => existsSync(join(bin, program)));
  if (isComplete && existsSync(stamp) && readFileSync(stamp, "utf8") === packages.join()) return;

  console.log(`Installing ${packages.join(" ")}`);
  rmSync(prefix, { recursive: true, force: true });
  if (onPath("micromamba")) {
    const flags = [
      "--quiet",
      "--yes",
      "--override-channels",
      "--channel",
      "conda-forge",
      "--prefix",
      prefix,
    ];
    execFileSync("micromamba", ["create", ...flags, ...packages], { stdio: "inherit" });
  } else {
    linkFromElsewhere(group, needed);
  }
  writeFileSync(stamp, packages.join());
}

/** With no provider mirror, Terraform takes providers from its registry. */
function linkFromElsewhere(group, needed) {
  const { packages } = PINS[group];
  const { prefix, bin } = toolchain(group);
  const missing = needed.filter((program) => !onPath(program) && !DOWNLOADABLE[program]);
  if (missing.length > 0) {
    console.error(
      `Not on PATH: ${missing.join(", ")}. Install micromamba, which then installs everything, or these: ${packages.join(" ")}`,
    );
    process.exit(1);
  }
  mkdirSync(bin, { recursive: true });
  for (const program of needed) {
    const version = packages
      .find((pin) => pin.startsWith(`${DOWNLOADABLE[program]}=`))
      ?.split("=")[1];
    const script = [
      join(PROJECT, "scripts/run.js"),
      "download",
      program,
      version,
      join(prefix, "cache"),
    ];
    const pinned =
      version &&
      spawnSync(process.execPath, script, {
        encoding: "utf8",
        stdio: ["ignore", "pipe", "inherit"],
      }).stdout.trim();
    const path = pinned || onPath(program);
    if (!path) process.exit(1);
    if (version && !pinned)
      console.error(`Using ${path}, though the tests expect ${program} ${version}.`);
    symlinkSync(path, join(bin, program));
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const group of process.argv.slice(2)) install(group);
}
