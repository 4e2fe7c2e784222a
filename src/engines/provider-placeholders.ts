import { mkdir, readdir, rm, stat, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";

/**
 * Init hashes each provider that it links to, which takes seconds for a large one, but starts none.
 * So it is run on a copy whose files are empty, and `placeholders` then becomes a link to the real.
 */
export async function initOnPlaceholders(
  providers: string,
  placeholders: string,
  init: () => Promise<void>,
): Promise<void> {
  await copyEmpty(providers, placeholders);
  await init();
  await rm(placeholders, { recursive: true });
  await symlink(providers, placeholders);
}

async function copyEmpty(from: string, to: string): Promise<void> {
  const stats = await stat(from);
  if (!stats.isDirectory()) return writeFile(to, "", { mode: stats.mode });
  await mkdir(to);
  for (const name of await readdir(from)) await copyEmpty(join(from, name), join(to, name));
}

/** Takes out what init says of the lock file, which is only true of the placeholders. */
export function withoutLockFileAdvice(output: string): string {
  return output
    .replace(/^\w+ has made some changes to the provider dependency selections.*\n(.+\n)*\n*/m, "")
    .replace(/^Warning: Incomplete lock file information.*?to generate\)\n/ms, "");
}
