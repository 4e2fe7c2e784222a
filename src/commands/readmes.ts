import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { UserError } from "../model/errors.ts";
import { Cancelled } from "../tools/process.ts";
import { type Readme, type ReadmeTarget, readmeOf, regenerated } from "../tools/readme.ts";
import type { Site } from "../tools/site.ts";
import type { Run } from "./run.ts";

/** Works on the READMEs of many directories. One's fault is annotated, and does not keep the others old. */
export class Readmes {
  hasFaults = false;
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
  }

  fault(message: string, file?: string): void {
    this.#run.output.annotate({ severity: "error", title: "terraform-docs", message, file });
    this.hasFaults = true;
  }

  /** Those of the checkout's directories whose README is tfpr's to touch. */
  managed(directories: string[]): Promise<string[]> {
    return this.#each(this.#run.workspace, directories, async (_, site) => site.directory);
  }

  /** `top` is the checkout, or a copy of the repository. */
  outdated(top: string, directories: string[]): Promise<Readme[]> {
    return this.#each(top, directories, async (target, site) =>
      regenerated(target, await this.#run.toolbox.tool("terraform-docs", site.directory), site),
    );
  }

  /** Returns the paths that changed. */
  async rewrite(top: string, directories: string[]): Promise<string[]> {
    const readmes = await this.outdated(top, directories);
    for (const { path, bytes } of readmes) {
      await mkdir(dirname(join(top, path)), { recursive: true });
      await writeFile(join(top, path), bytes);
    }
    return readmes.map(({ path }) => path);
  }

  async #each<T>(
    top: string,
    directories: string[],
    work: (target: ReadmeTarget, site: Site) => Promise<T | undefined>,
  ): Promise<T[]> {
    const { environment: env, signal, output, repository, inputs } = this.#run;
    const present = directories.filter((directory) => existsSync(join(top, directory)));
    const results = await pLimit(inputs.maxParallel).map(present, async (directory) => {
      const site = { top, directory, env, signal, log: output.info };
      try {
        const target = readmeOf(site, repository.roots.has(directory));
        return target && (await work(target, site));
      } catch (error) {
        if (!(error instanceof UserError) || error instanceof Cancelled) throw error;
        this.fault(error.message);
        return undefined;
      }
    });
    return results.filter((result) => result !== undefined);
  }
}
