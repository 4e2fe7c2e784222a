import { cpSync } from "node:fs";
import { join } from "node:path";
import { program, succeed } from "./programs.ts";
import { type Files, scratch, writeFiles } from "./scratch.ts";
import type { World } from "./world.ts";

interface ByHand {
  args?: string[];
  workspace?: string;
  untracked?: Files;
}

/** Applies a root as its team did before tfpr, from the developer's clone as it stands. */
export async function applyByHand(world: World, directory: string, options: ByHand = {}) {
  const { args = [], workspace, untracked = {} } = options;
  const top = scratch();
  cpSync(world.clone, top, { recursive: true });
  writeFiles(top, untracked);
  const terraform = (...words: string[]) =>
    succeed(program("terraform"), words, { cwd: join(top, directory), env: world.env });
  await terraform("init", "-input=false");
  if (workspace) await terraform("workspace", "select", "-or-create", workspace);
  await terraform("apply", "-input=false", "-auto-approve", ...args);
}
