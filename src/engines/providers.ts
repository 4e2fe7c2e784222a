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
import { isOutage, messageOf } from "../model/errors.ts";
import { cwdOf, type Workdir } from "../system/workdir.ts";
import { dataDirectoryOf } from "./backend.ts";
import { initOnPlaceholders } from "./provider-placeholders.ts";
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
  hasBackend: boolean;
  init(options?: ProviderOptions): Promise<void>;
}

/** How one init is to come by its providers. */
export interface ProviderOptions {
  /** It installs modules and providers, and leaves the backend alone. */
  skipsBackend?: boolean;
  /** The providers come from here alone. */
  pluginDirectory?: string;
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
    const directory = known?.directory ?? this.#newPath();
    // With its backend, init would hash the providers again for the state. It can borrow instead.
    const skipsBackend = request.hasBackend && ownLock !== undefined;
    const first = known
      ? undefined
      : this.#download(request, { skipsBackend }).then(() => keep(workdir, directory));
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
      await (skipsBackend ? first?.catch(throwIfOutage) : first);
      if (known || skipsBackend) await this.#borrow(request, set, ownLock);
      await writeLock(workdir, withoutHashes(await readLock(workdir)));
    } catch (error) {
      await release();
      throw error;
    }
    return release;
  }

  #newPath(): string {
    return join(this.#directory, String(this.#made++));
  }

  async #borrow(request: InitRequest, set: ProviderSet, ownLock?: string): Promise<void> {
    const lock = await set.lock;
    if (lock !== undefined && (await this.#link(request, set.directory, lock))) return;
    await resetProviders(request.workdir, ownLock);
    await this.#download(request);
  }

  /** False when its state or its remote modules may need a provider that the set lacks. */
  async #link({ workdir, init }: InitRequest, providers: string, lock: string): Promise<boolean> {
    await resetProviders(workdir, withoutHashes(lock));
    // Init would replace what is in the user's cache with links to this run's folders.
    const pluginCache = usesPluginCache(workdir.env) ? this.#newPath() : undefined;
    if (pluginCache) await mkdir(pluginCache);
    const pluginDirectory = this.#newPath();
    try {
      await initOnPlaceholders(providers, pluginDirectory, () =>
        init({ pluginDirectory, pluginCache }),
      );
      return true;
    } catch (error) {
      if (isOutage(error) || !/provider|plugin/i.test(messageOf(error))) throw error;
      return false;
    }
  }

  #download({ workdir, init }: InitRequest, options?: ProviderOptions): Promise<void> {
    if (!usesPluginCache(workdir.env)) return init(options);
    // The next init may unpack over a program in the cache, so no plan runs one from there.
    return this.#oneAtATime(async () => {
      await init(options);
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

/** Any other failure is left to the whole init, which may have no such trouble. */
function throwIfOutage(error: unknown): void {
  if (isOutage(error)) throw error;
}

/** Whether init installed any. Starting them is most of the time that a command takes. */
export function hasProviders(workdir: Workdir): boolean {
  return existsSync(installedIn(workdir));
}

function installedIn(workdir: Workdir): string {
  return join(dataDirectoryOf(workdir), "providers");
}

/** What is installed may be a link to a set, through which the next init must not write. */
async function resetProviders(workdir: Workdir, lock: string | undefined): Promise<void> {
  await rm(installedIn(workdir), { recursive: true, force: true });
  await writeLock(workdir, lock);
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
