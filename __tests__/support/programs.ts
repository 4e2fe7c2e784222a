import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { toolchain } from "../../scripts/toolchain.js";
import { scratch } from "./scratch.ts";

export function program(name: string, group = "main") {
  return join(toolchain(group).bin, name);
}

export const SYSTEM_PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;

/** Keeps every program away from the network and from the developer's own settings. */
export function offlineEnvironment(providerGroups = ["main"]) {
  const mirrors = providerGroups.map((group) => toolchain(group).plugins).filter(existsSync);
  const home = scratch(
    mirrors.length > 0
      ? {
          ".terraformrc": `provider_installation {\n${mirrors.map((path) => `  filesystem_mirror { path = "${path}" }\n`).join("")}}\n`,
        }
      : {},
  );
  return {
    HOME: home,
    LANG: "C.UTF-8",
    PATH: `${toolchain("main").bin}:${SYSTEM_PATH}`,
    CHECKPOINT_DISABLE: "1",
    TFLINT_DISABLE_VERSION_CHECK: "1",
    ACT_DISABLE_VERSION_CHECK: "1",
    AWS_EC2_METADATA_DISABLED: "true",
    GIT_CONFIG_NOSYSTEM: "1",
  };
}

export function start(
  command: string,
  args: string[],
  options: { cwd?: string; env: Record<string, string | undefined> },
) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const exit = new Promise<number>((resolve, reject) =>
    child.on("close", (code) => resolve(code ?? -1)).on("error", reject),
  );
  const ended = Promise.all([exit, text(child.stdout), text(child.stderr)]).then(
    ([exitCode, stdout, stderr]) => ({
      exitCode,
      stdout,
      stderr,
    }),
  );
  return { child, ended };
}

/** The standard output. A failure is thrown. */
export async function succeed(...args: Parameters<typeof start>) {
  const { exitCode, stdout, stderr } = await start(...args).ended;
  if (exitCode !== 0)
    throw new Error(`${args[0]} ${args[1].join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

export function git(cwd: string, ...args: string[]) {
  const settings = [
    "user.name=Test",
    "user.email=test@example.com",
    "gc.auto=0",
    "maintenance.auto=false",
    "init.templateDir=",
    "core.quotePath=false",
  ].flatMap((setting) => ["-c", setting]);
  const env = { PATH: SYSTEM_PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: "/dev/null" };
  return execFileSync("git", [...settings, ...args], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  }).replace(/\n$/, "");
}
