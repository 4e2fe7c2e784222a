import { createHash } from "node:crypto";
import { chmod, mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { HttpClient } from "@actions/http-client";
import { unzipSync } from "fflate";
import { createMessage, readKey, readSignature, verify } from "openpgp";
import { messageOf, outage, UserError } from "../model/errors.ts";
import { parseJson } from "../model/json.ts";
import type { Environment } from "../model/settings.ts";
import { runProcess } from "../system/process.ts";
import { retryOutages } from "../system/retry.ts";
import { GRUNTWORK_KEY, HASHICORP_KEY, OPENTOFU_KEY } from "./keys.ts";
import {
  DEFAULT_VERSIONS,
  INDEXES,
  NotPublished,
  type Platform,
  RELEASES,
  type SignedName,
  type ToolName,
} from "./releases.ts";

export interface DownloadOptions {
  environment: Environment;
  /** Takes the place of each URL's scheme and host. */
  mirror?: string;
  /** Armoured public keys in place of the makers'. No input or setting leads here. */
  keys?: Record<SignedName, string>;
}

const WAIT_SECONDS = [1, 3];
const MAKERS_KEYS = { terraform: HASHICORP_KEY, tofu: OPENTOFU_KEY, terragrunt: GRUNTWORK_KEY };

/** Gets programs from their makers, and trusts nothing that it has not verified. */
export class Downloader {
  readonly #options: DownloadOptions;
  /** It honours the proxy variables. */
  readonly #http = new HttpClient("tfpr");

  constructor(options: DownloadOptions) {
    this.#options = options;
  }

  async versions(name: ToolName): Promise<string[]> {
    const index = INDEXES[name];
    if (!index) return [DEFAULT_VERSIONS[name] as string];
    const list = parseJson((await this.#get(index.url)).toString());
    if (!list || typeof list !== "object" || !("versions" in list))
      throw new UserError(
        `${this.#shown(index.url)} is not a list of versions. Pin one in \`engine-version\`.`,
      );
    return index.versions(list as never);
  }

  /** Puts the program at `path`, whole or not at all. */
  async install(name: ToolName, version: string, path: string): Promise<void> {
    const { folder, archive, checksums, signature } = RELEASES[name](
      version,
      currentPlatform(name),
    );
    const sums = await this.#get(folder + checksums);
    if (signature)
      await this.#verify(name as SignedName, checksums, sums, await this.#get(folder + signature));
    const expected = sums
      .toString()
      .split("\n")
      .map((line) => line.trim().split(/\s+\*?/))
      .find(([, file]) => file === archive)?.[0];
    if (!expected)
      throw new UserError(
        `${name} ${version} has no ${archive}. Choose another version, or install it in a step before tfpr.`,
      );
    const bytes = await this.#get(folder + archive);
    if (createHash("sha256").update(bytes).digest("hex") !== expected)
      throw untrusted(`${archive} does not match its checksum`);

    await mkdir(dirname(path), { recursive: true });
    const scratch = await mkdtemp(`${path}-`);
    try {
      await this.#extract(name, archive, bytes, scratch);
      await chmod(join(scratch, name), 0o755);
      await rename(join(scratch, name), path);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  async #verify(
    name: SignedName,
    file: string,
    signed: Buffer,
    binarySignature: Buffer,
  ): Promise<void> {
    const { keys = MAKERS_KEYS } = this.#options;
    try {
      await verify({
        message: await createMessage({ binary: signed }),
        signature: await readSignature({ binarySignature }),
        verificationKeys: await readKey({ armoredKey: keys[name] }),
        // Without this, it resolves on a wrong signature too.
        expectSigned: true,
        // A renewed key is younger than the releases that it signed before, and their subkey may
        // have expired since.
        date: null,
        config: { allowInsecureVerificationWithReformattedKeys: true },
      });
    } catch (error) {
      throw untrusted(`${file} is not signed by the makers of ${name} (${messageOf(error)})`);
    }
  }

  async #extract(name: ToolName, archive: string, bytes: Buffer, directory: string): Promise<void> {
    if (!/\.(zip|tar\.gz)$/.test(archive)) return writeFile(join(directory, name), bytes);
    if (archive.endsWith(".zip")) {
      const program = unzipSync(bytes, { filter: (file) => file.name === name })[name];
      if (program) return writeFile(join(directory, name), program);
    } else {
      const { exitCode } = await runProcess("tar", ["-xzf", "-", name], {
        cwd: directory,
        env: this.#options.environment,
        input: bytes,
      });
      if (exitCode === 0) return;
    }
    throw untrusted(`${archive} does not hold ${name}`);
  }

  #located(url: string): URL {
    const { mirror } = this.#options;
    return new URL(mirror ? mirror.replace(/\/+$/, "") + new URL(url).pathname : url);
  }

  /** With no password that the mirror's URL may hold. */
  #shown(url: string): string {
    const { origin, pathname } = this.#located(url);
    return origin + pathname;
  }

  #get(url: string): Promise<Buffer> {
    return retryOutages(() => this.#getOnce(url), { waits: WAIT_SECONDS });
  }

  async #getOnce(url: string): Promise<Buffer> {
    const { username, password } = this.#located(url);
    const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
    let status: number | undefined;
    try {
      const { message } = await this.#http.get(
        this.#shown(url),
        username ? { authorization: `Basic ${login}` } : {},
      );
      const body = await buffer(message);
      status = message.statusCode;
      if (status === 200) return body;
      throw new Error(`HTTP ${status}`);
    } catch (error) {
      throw downloadFailure(this.#shown(url), status, error);
    }
  }
}

/** `status` is unset when no whole answer came. */
function downloadFailure(url: string, status: number | undefined, cause: unknown): UserError {
  const what = `tfpr could not download ${url}: ${messageOf(cause)}.`;
  const otherwise = "set `download-mirror`, or install the program in a step before tfpr.";
  if (status === 404) return new NotPublished(`${what} Check that this version exists.`);
  if (/certificate/i.test(messageOf(cause))) {
    return new UserError(
      `${what} Name your certificate authority's file in NODE_EXTRA_CA_CERTS, ${otherwise}`,
    );
  }
  const isOutage = status === undefined || status === 408 || status === 429 || status >= 500;
  if (!isOutage)
    return new UserError(`${what} Check the login for the mirror or proxy, ${otherwise}`);
  return outage(
    `${what} Re-run the job when the server can be reached. If the runner has no way to it, ${otherwise}`,
  );
}

function untrusted(why: string): UserError {
  return new UserError(
    `${why}, so nothing of it was run or kept. Check what the mirror or proxy serves, or install the program in a step before tfpr.`,
  );
}

function currentPlatform(name: ToolName): Platform {
  const { platform: os, arch } = process;
  if ((os === "linux" || os === "darwin") && (arch === "x64" || arch === "arm64"))
    return { os, arch: arch === "x64" ? "amd64" : arch };
  throw new UserError(
    `tfpr downloads programs only for Linux and macOS on x64 and arm64. Install ${name} in a step before it.`,
  );
}
