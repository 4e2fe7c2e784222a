import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { ModuleClones } from "../../src/engines/module-clones.ts";
import { startModuleServer } from "../support/module-cache-server.ts";
import { offlineEnvironment, program, succeed } from "../support/programs.ts";
import { scratch } from "../support/scratch.ts";
import { block, quoted } from "../support/terraform-code.ts";

const version = (name: string) => ({ "main.tf": "", "version.txt": name, "sub/main.tf": "" });

/** Returns the path of the module's `version.txt`. */
async function init(engine: string, clones: ModuleClones, source: string, env: object) {
  const cwd = scratch({ "main.tf": block('module "m"', { source: quoted(source) }) });
  const forInit = await clones.environmentFor({ ...env });
  await succeed(program(engine), ["init", "-no-color"], { cwd, env: { ...env, ...forInit } });
  return join(cwd, ".terraform/modules/m/version.txt");
}
const read = (path: string) => readFileSync(path, "utf8");

test.each(["terraform", "tofu"])(
  "%s: inits at once share one download, and each gets its own version in its own files",
  async (engine) => {
    const server = await startModuleServer({ delay: 100 });
    server.publish("vpc", version("one"), "v1");
    server.publish("vpc", version("two"), "v2");
    server.publish("vpc", version("newest"));
    const [clones, env] = [new ModuleClones(join(scratch(), "a b")), offlineEnvironment()];
    const get = (rest: string) => init(engine, clones, server.source("vpc", rest), env);

    const files = await Promise.all(["?ref=v1", "//sub?ref=v2", "?ref=main", ""].map(get));
    expect(files.map(read)).toEqual(["one", "two", "newest", "newest"]);
    writeFileSync(files[2], "written by a plan");
    expect([read(files[3]), read(await get(""))]).toEqual(["newest", "newest"]);
    expect(server.downloads).toEqual(["vpc"]);

    const shallow = await Promise.all(["v1", "v2", "v1"].map((tag) => get(`?ref=${tag}&depth=1`)));
    expect([shallow.map(read), server.downloads.length]).toEqual([["one", "two", "one"], 3]);
  },
);

test("a branch stands still for one run, and the next run sees where it has moved", async () => {
  const server = await startModuleServer();
  const env = offlineEnvironment();
  const get = async (run: ModuleClones) =>
    read(await init("terraform", run, server.source("vpc", "?ref=main"), env));
  const [run, nextRun] = [new ModuleClones(scratch()), new ModuleClones(scratch())];

  await expect(get(run)).rejects.toThrow(/Could not download module.*not found/s);
  server.publish("vpc", version("before"));
  expect(await get(run)).toBe("before");
  server.publish("vpc", version("after"));
  expect([await get(run), await get(nextRun)]).toEqual(["before", "after"]);
});

test("a stack whose git settings lead elsewhere does not get another stack's download", async () => {
  const server = await startModuleServer();
  server.publish("vpc", version("public"));
  server.publish("fork", version("fork"));
  const [clones, env] = [new ModuleClones(scratch()), offlineEnvironment()];
  const redirected = {
    ...env,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${server.url}/fork.insteadOf`,
    GIT_CONFIG_VALUE_0: `${server.url}/vpc`,
  };
  const get = (own: object) => init("terraform", clones, server.source("vpc"), own).then(read);
  expect([await get(env), await get(redirected)]).toEqual(["public", "fork"]);
});
