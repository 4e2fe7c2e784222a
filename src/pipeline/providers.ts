import { existsSync } from "node:fs";
import {
  cp,
  mkdir,
  readdir,
  readFile,
  readlink,
  rename,
  rm,
  symlink,
  writeFile,
} from "node:fs/promises";
import { join, resolve, sep } from "node:path";
import pLimit from "p-limit";
import type { Terraform } from "../engines/terraform.ts";

const LOCK_FILE = ".terraform.lock.hcl";
/** One set can take a gigabyte, and a repository may need hundreds of different ones. */
const IDLE_SETS_KEPT = 3;

interface ProviderSet {
  directory: string;
  /** The lock file as the first init left it; unset when that init failed or installed nothing. */
  lock: Promise<string | undefined>;
  users: number;
}

/** Installs each set of providers once. The first init that needs a set downloads it, and later ones link to it. */
export class Providers {
  readonly #directory: string;
  readonly #sets = new Map<string, ProviderSet>();
  /** A plugin cache is not safe for two inits at once. */
  readonly #oneAtATime = pLimit(1);
  #made = 0;

  constructor(directory: string) {
    this.#directory = directory;
  }

  /** Runs init, then `use`. The providers stay until that has ended. */
  async withInit<T>(
    terraform: Terraform,
    args: string[],
    requirements: string,
    use: () => Promise<T>,
  ): Promise<T> {
    const ownLock = await readLock(terraform);
    const key = `${terraform.program}\n${ownLock ?? requirements}`;
    const known = this.#sets.get(key);
    const directory = known?.directory ?? join(this.#directory, String(this.#made++));
    const first = known
      ? undefined
      : this.#install(terraform, args, ownLock).then(() => keep(terraform, directory));
    const set = known ?? {
      directory,
      lock: Promise.resolve(first).catch(() => undefined),
      users: 0,
    };
    // Re-inserted, so that the map is in order of last use.
    this.#sets.delete(key);
    this.#sets.set(key, set);
    set.users++;
    try {
      await (first ?? this.#borrow(terraform, args, set, ownLock));
      await writeLock(terraform, withoutHashes(await readLock(terraform)));
      return await use();
    } finally {
      set.users--;
      await this.#evict();
    }
  }

  async #borrow(
    terraform: Terraform,
    args: string[],
    set: ProviderSet,
    ownLock: string | undefined,
  ): Promise<void> {
    const lock = await set.lock;
    if (lock === undefined) return this.#install(terraform, args, ownLock);
    await writeLock(terraform, withoutHashes(lock));
    try {
      await terraform.init([...args, `-plugin-dir=${set.directory}`]);
    } catch {
      // Its state or its remote modules may need a provider that the first did not.
      await rm(join(terraform.cwd, ".terraform"), { recursive: true, force: true });
      await writeLock(terraform, ownLock);
      await this.#install(terraform, args, ownLock);
    }
  }

  #install(terraform: Terraform, args: string[], ownLock: string | undefined): Promise<void> {
    const { env } = terraform.workdir;
    if (!env.TF_PLUGIN_CACHE_DIR) return terraform.init(args);
    // With no lock file init takes nothing from the cache, but rewrites programs in it that other plans are running.
    if (ownLock === undefined)
      return terraform.init(args, { ...env, TF_PLUGIN_CACHE_DIR: undefined });
    return this.#oneAtATime(() => terraform.init(args));
  }

  async #evict(): Promise<void> {
    const surplus = [...this.#sets].filter(([, set]) => set.users === 0).slice(0, -IDLE_SETS_KEPT);
    for (const [key] of surplus) this.#sets.delete(key);
    await Promise.all(
      surplus.map(([, set]) => rm(set.directory, { recursive: true, force: true })),
    );
  }
}

/** Moves what init installed out of the working copy, which goes away before the other stacks are done. */
async function keep(terraform: Terraform, directory: string): Promise<string | undefined> {
  const installed = join(terraform.cwd, ".terraform", "providers");
  if (!existsSync(installed)) return undefined;
  await mkdir(join(directory, ".."), { recursive: true });
  await copyLinkedIn(installed, terraform.workdir.top);
  await rename(installed, directory);
  await symlink(directory, installed);
  return readLock(terraform);
}

/** A provider from a mirror inside the repository is a link into the working copy. */
async function copyLinkedIn(directory: string, top: string): Promise<void> {
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) await copyLinkedIn(path, top);
    const target = entry.isSymbolicLink() ? resolve(directory, await readlink(path)) : "";
    if (!target.startsWith(top + sep)) continue;
    await rm(path);
    await cp(target, path, { recursive: true, dereference: true });
  }
}

/**
 * The init that installed the providers has checked them against these hashes. Terraform would read and hash them
 * again for every later command, which takes a second each time for a large one.
 */
function withoutHashes(lock: string | undefined): string | undefined {
  return lock?.replace(/^\s*hashes\s*=\s*\[[^\]]*\]/gm, "");
}

async function readLock(terraform: Terraform): Promise<string | undefined> {
  const path = join(terraform.cwd, LOCK_FILE);
  return existsSync(path) ? readFile(path, "utf8") : undefined;
}

async function writeLock(terraform: Terraform, lock: string | undefined): Promise<void> {
  const path = join(terraform.cwd, LOCK_FILE);
  // It may be a symlink into the checkout.
  await rm(path, { force: true });
  if (lock !== undefined) await writeFile(path, lock);
}
