import { constants, existsSync } from "node:fs";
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
import { dirname, join, resolve, sep } from "node:path";
import pLimit from "p-limit";
import { isOutage } from "../model/errors.ts";
import { cwdOf, type Workdir } from "../system/workdir.ts";
import { dataDirectoryOf } from "./backend.ts";
import { usesPluginCache } from "./terraform-environment.ts";

const LOCK_FILE = ".terraform.lock.hcl";
/** One set can take a gigabyte, and a repository may need hundreds of different ones. */
const IDLE_SETS_KEPT = 3;

interface ProviderSet {
  directory: string;
  /** The lock file as the first init left it; unset when that init failed or installed nothing. */
  lock: Promise<string | undefined>;
  users: number;
}

/** One directory's `init`, whose providers are to be installed. */
export interface InitRequest {
  program: string;
  workdir: Workdir;
  /** Equal for two directories whose providers resolve alike when neither has a lock file. */
  requirements: string;
  /** Runs init. With a `source`, the providers come from there alone. */
  init(source?: ProviderSource): Promise<void>;
}

export interface ProviderSource {
  pluginDirectory: string;
  /** An empty folder to use in place of the user's plugin cache. */
  pluginCache?: string;
}

/**
 * Installs each set of providers once. The first init that needs a set downloads it, and later ones
 * link to it.
 */
export class Providers {
  readonly #directory: string;
  readonly #sets = new Map<string, ProviderSet>();
  /** A plugin cache is not safe for two inits at once. */
  readonly #oneAtATime = pLimit(1);
  #made = 0;

  constructor(directory: string) {
    this.#directory = directory;
  }

  /** Runs init. The providers stay until the function returned is called. */
  async install(request: InitRequest): Promise<() => Promise<void>> {
    const { program, workdir, requirements } = request;
    const ownLock = await readLock(workdir);
    const key = `${program}\n${ownLock ?? requirements}`;
    const known = this.#sets.get(key);
    const directory = known?.directory ?? join(this.#directory, String(this.#made++));
    const first = known ? undefined : this.#download(request).then(() => keep(workdir, directory));
    const set = known ?? {
      directory,
      lock: Promise.resolve(first).catch(() => undefined),
      users: 0,
    };
    // Re-inserted, so that the map is in order of last use.
    this.#sets.delete(key);
    this.#sets.set(key, set);
    set.users++;
    const release = (): Promise<void> => {
      set.users--;
      return this.#evict();
    };
    try {
      await (first ?? this.#borrow(request, set, ownLock));
      await writeLock(workdir, withoutHashes(await readLock(workdir)));
    } catch (error) {
      await release();
      throw error;
    }
    return release;
  }

  async #borrow(request: InitRequest, set: ProviderSet, ownLock?: string): Promise<void> {
    const { workdir } = request;
    const lock = await set.lock;
    if (lock === undefined) return this.#download(request);
    await writeLock(workdir, withoutHashes(lock));
    // Init would replace what is in the user's cache with links to this run's folders.
    const pluginCache = usesPluginCache(workdir.env)
      ? join(dataDirectoryOf(workdir), "plugin-cache")
      : undefined;
    if (pluginCache) await mkdir(pluginCache, { recursive: true });
    try {
      await request.init({ pluginDirectory: set.directory, pluginCache });
    } catch (error) {
      if (isOutage(error)) throw error;
      // Its state or its remote modules may need a provider that the first did not.
      await rm(dataDirectoryOf(workdir), { recursive: true, force: true });
      await writeLock(workdir, ownLock);
      await this.#download(request);
    }
  }

  #download({ workdir, init }: InitRequest): Promise<void> {
    if (!usesPluginCache(workdir.env)) return init();
    // The next init may unpack over a program in the cache, so no plan runs one from there.
    return this.#oneAtATime(async () => {
      await init();
      await copyLinked(installedIn(workdir), () => true);
    });
  }

  async #evict(): Promise<void> {
    const surplus = [...this.#sets].filter(([, set]) => set.users === 0).slice(0, -IDLE_SETS_KEPT);
    for (const [key] of surplus) this.#sets.delete(key);
    await Promise.all(
      surplus.map(([, set]) => rm(set.directory, { recursive: true, force: true })),
    );
  }
}

/** Whether init installed any. Starting them is most of the time that a command takes. */
export function hasProviders(workdir: Workdir): boolean {
  return existsSync(installedIn(workdir));
}

function installedIn(workdir: Workdir): string {
  return join(dataDirectoryOf(workdir), "providers");
}

/** Moves what init installed out of the working copy, which goes before other stacks are done. */
async function keep(workdir: Workdir, directory: string): Promise<string | undefined> {
  const installed = installedIn(workdir);
  if (!existsSync(installed)) return undefined;
  await mkdir(dirname(directory), { recursive: true });
  // A provider from a mirror in or beside the repository is a link through the working copy.
  await copyLinked(installed, (target) => target.startsWith(dirname(workdir.top) + sep));
  await rename(installed, directory);
  await symlink(directory, installed);
  return readLock(workdir);
}

/** Replaces links below the directory with copies of their targets. */
async function copyLinked(directory: string, isWanted: (target: string) => boolean): Promise<void> {
  if (!existsSync(directory)) return;
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) await copyLinked(path, isWanted);
    if (!entry.isSymbolicLink()) continue;
    const target = resolve(directory, await readlink(path));
    if (!isWanted(target)) continue;
    await rm(path);
    await cp(target, path, {
      recursive: true,
      dereference: true,
      mode: constants.COPYFILE_FICLONE,
    });
  }
}

/**
 * The init that installed the providers has checked them against these hashes. Terraform would read
 * and hash them again for every later command, which takes a second each time for a large one.
 */
function withoutHashes(lock: string | undefined): string | undefined {
  return lock?.replace(/^\s*hashes\s*=\s*\[[^\]]*\]/gm, "");
}

async function readLock(workdir: Workdir): Promise<string | undefined> {
  const path = join(cwdOf(workdir), LOCK_FILE);
  return existsSync(path) ? readFile(path, "utf8") : undefined;
}

async function writeLock(workdir: Workdir, lock: string | undefined): Promise<void> {
  const path = join(cwdOf(workdir), LOCK_FILE);
  // It may be a symlink into the checkout.
  await rm(path, { force: true });
  if (lock !== undefined) await writeFile(path, lock);
}
