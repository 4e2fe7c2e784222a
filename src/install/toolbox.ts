import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../model/collections.ts";
import { UserError } from "../model/errors.ts";
import { codeList, type Note, plainText, prose } from "../model/prose.ts";
import type { EngineName, Environment, Inputs, StackSettings } from "../model/settings.ts";
import type { ModuleDetails } from "../model/stack.ts";
import { filesAbove, isFile, readText } from "../system/files.ts";
import { runProcess } from "../system/process.ts";
import { asConstraints, newestSatisfying, pinnedVersion, satisfies } from "./constraints.ts";
import type { Downloader, DownloadOptions } from "./downloader.ts";
import { findOnPath } from "./path.ts";
import type { ToolName } from "./releases.ts";
import { VERSION_FILES, versionWishes } from "./version-files.ts";

export interface ToolboxOptions extends Pick<DownloadOptions, "keys"> {
  workspace: string;
  environment: Environment;
  inputs: Pick<Inputs, "engine" | "engineVersion" | "downloadMirror">;
  cacheDirectory: string;
  log(text: string): void;
}

interface Program {
  path: string;
  version: string;
}

export interface Engine extends Program {
  name: EngineName;
  notes: Note[];
}

type EngineNeeds = Pick<ModuleDetails, "directory" | "requiredVersions" | "hasTofuFiles">;

/** Finds the program that a directory asks for: on PATH, else in the cache, else at its makers'. */
export class Toolbox {
  readonly #options: ToolboxOptions;
  readonly #probes = new Map<string, Promise<string | undefined>>();
  readonly #indexes = new Map<ToolName, Promise<string[]>>();
  readonly #installs = new Map<string, Promise<void>>();
  #downloader?: Promise<Downloader>;

  constructor(options: ToolboxOptions) {
    this.#options = options;
  }

  async engine(
    needs: EngineNeeds,
    settings: Pick<StackSettings, "engine" | "engineVersion">,
  ): Promise<Engine> {
    const { workspace, inputs } = this.#options;
    const { directory } = needs;
    const wishes = versionWishes(workspace, directory, ["terraform", "tofu"]);
    const name =
      inputs.engine ??
      settings.engine ??
      (wishes[0]?.name as EngineName | undefined) ??
      this.#likelyEngine(needs);
    const required = needs.requiredVersions[name];
    const asked = inputs.engineVersion ?? settings.engineVersion;
    const fromFile = asked ? undefined : wishes.find((wish) => wish.name === name);
    const wanted = asked ? asConstraints(asked, required) : (fromFile?.constraints(required) ?? []);

    const program = await this.#find(name, directory, [...wanted, ...required]);
    if (program) return { name, ...program, notes: [] };
    const fallback = fromFile && (await this.#find(name, directory, required));
    if (!fallback)
      throw noneFits(
        name,
        [...wanted, ...required],
        asked ? "`engine-version` or `required_version`" : "`required_version`",
      );
    const text = prose`${fromFile.file} asks for ${codeList(wanted)}, which \`required_version\` (${codeList(required)}) does not allow, so ${fallback.version} is used. Make them agree.`;
    return { name, ...fallback, notes: [{ level: "warning", text }] };
  }

  async tool(name: Exclude<ToolName, EngineName>, directory: string): Promise<string> {
    const { workspace, environment } = this.#options;
    const [wish] = versionWishes(workspace, directory, [name]);
    const constraints = wish?.constraints() ?? [];
    const [anyVersion] = constraints.length === 0 ? findOnPath(name, environment) : [];
    const path = anyVersion ?? (await this.#find(name, directory, constraints))?.path;
    if (!path) throw noneFits(name, constraints, `${wish?.file} to name an exact version`);
    return path;
  }

  #likelyEngine({ directory, hasTofuFiles }: EngineNeeds): EngineName {
    const { workspace, environment } = this.#options;
    const lockFile = join(workspace, directory, ".terraform.lock.hcl");
    if (hasTofuFiles) return "tofu";
    if (isFile(lockFile))
      return readText(lockFile).includes('"registry.opentofu.org/') ? "tofu" : "terraform";
    return findOnPath("terraform", environment).length === 0 &&
      findOnPath("tofu", environment).length > 0
      ? "tofu"
      : "terraform";
  }

  /** Unset when no release fits. */
  async #find(
    name: ToolName,
    directory: string,
    constraints: string[],
  ): Promise<Program | undefined> {
    const { environment, cacheDirectory, log } = this.#options;
    for (const path of findOnPath(name, environment)) {
      const version = await this.#versionOf(path, directory);
      if (version && satisfies(version, constraints)) return { path, version };
    }

    const home = join(cacheDirectory, `tfpr-${name}`);
    const pathOf = (version: string): string => join(home, version, process.arch, name);
    // Not those of this run, or a stack's version would depend on which stack came first.
    const kept = (existsSync(home) ? readdirSync(home) : []).filter(
      (version) => !this.#installs.has(pathOf(version)) && isFile(pathOf(version)),
    );
    const keptVersion = newestSatisfying(kept, constraints);
    if (keptVersion) return { path: pathOf(keptVersion), version: keptVersion };

    const pinned = pinnedVersion(constraints);
    const released = pinned
      ? [pinned]
      : await cached(this.#indexes, name, async () => (await this.#download()).versions(name));
    const version = newestSatisfying(released, constraints);
    if (!version) return undefined;
    const path = pathOf(version);
    await cached(this.#installs, path, async () => {
      log(`Downloading ${name} ${version}`);
      await (await this.#download()).install(name, version, path);
    });
    return { path, version };
  }

  /** A version manager's shim answers by the version files around the directory. */
  #versionOf(path: string, directory: string): Promise<string | undefined> {
    const { workspace, environment } = this.#options;
    return cached(
      this.#probes,
      JSON.stringify([path, filesAbove(workspace, directory, VERSION_FILES)]),
      async () => {
        const env = {
          ...environment,
          CHECKPOINT_DISABLE: "1",
          TFLINT_DISABLE_VERSION_CHECK: "1",
          TF_CLI_ARGS: undefined,
        };
        const result = await runProcess(path, ["--version"], {
          cwd: join(workspace, directory),
          env,
        }).catch(() => undefined);
        return result?.exitCode === 0
          ? result.stdout.match(/\d+\.\d+\.\d+(-[0-9a-z.]+)?/)?.[0]
          : undefined;
      },
    );
  }

  /** Loaded on first use: most runs download nothing, and OpenPGP is large. */
  #download(): Promise<Downloader> {
    const { environment, inputs, keys } = this.#options;
    this.#downloader ??= import("./downloader.ts").then(
      ({ Downloader }) => new Downloader({ environment, mirror: inputs.downloadMirror, keys }),
    );
    return this.#downloader;
  }
}

function noneFits(name: ToolName, constraints: string[], source: string): UserError {
  return new UserError(
    `No release of ${name} fits ${plainText(codeList(constraints))}. Change ${source}.`,
  );
}
