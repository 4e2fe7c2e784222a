import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { makeWorkingCopy } from "../../../src/pipeline/working-copy.ts";
import { scratch } from "../../support/scratch.ts";

test("what a stack writes stays in its copy, everything can be read, and an old .terraform is left behind", async () => {
  const workspace = scratch({
    "live/app/build/code.zip": "built",
    "live/app/.terraform/terraform.tfstate": "",
    "live/app/link": { link: "../../modules/m/a" },
    "modules/m/a": "module",
    "docs/b": "far",
  });
  const top = join(scratch(), "copy");
  await makeWorkingCopy(workspace, top, {
    needed: ["live/app", "modules/m"],
    roots: new Set(["live/app"]),
  });
  const read = (base: string) =>
    ["live/app/build/code.zip", "modules/m/a", "docs/b"].map((path) =>
      readFileSync(join(base, path), "utf8"),
    );
  for (const path of ["live/app/build/code.zip", "live/app/link"])
    writeFileSync(join(top, path), "written");
  expect([read(top), read(workspace)]).toEqual([
    ["written", "written", "far"],
    ["built", "module", "far"],
  ]);
  expect(existsSync(join(top, "live/app/.terraform"))).toBe(false);
});

test("a copy that lies inside the repository is not copied into itself", async () => {
  const workspace = scratch({ "main.tf": "code", ".cache/other": "" });
  const top = join(workspace, ".cache/tfpr/copy");
  await makeWorkingCopy(workspace, top, { needed: ["."], roots: new Set(["."]) });
  expect(readFileSync(join(top, "main.tf"), "utf8")).toBe("code");
});
