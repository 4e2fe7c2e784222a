import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import type { Toolbox } from "../install/toolbox.ts";
import { UserError } from "../model/errors.ts";
import type { Environment, Inputs } from "../model/settings.ts";
import type { Output } from "../output/output.ts";
import type { Repository } from "../stacks/repository.ts";
import { Cancelled } from "../system/process.ts";
import type { Workdir } from "../system/workdir.ts";
import { type Readme, type ReadmeTarget, readmeOf, regenerated } from "./readme.ts";

export interface ReadmesContext {
  workspace: string;
  environment: Environment;
  inputs: Pick<Inputs, "maxParallel">;
  repository: Repository;
  toolbox: Toolbox;
  output: Output;
  signal: AbortSignal;
}

/** Works on the READMEs of many directories. One's fault is annotated, and does not keep the others old. */
export class Readmes {
  hasFaults = false;
  readonly #context: ReadmesContext;

  constructor(context: ReadmesContext) {
    this.#context = context;
  }

  fault(message: string, file?: string): void {
    this.#context.output.annotate({ severity: "error", title: "terraform-docs", message, file });
    this.hasFaults = true;
  }

  /** Those of the checkout's directories whose README is tfpr's to touch. */
  managed(directories: string[]): Promise<string[]> {
    return this.#each(
      this.#context.workspace,
      directories,
      async (_, workdir) => workdir.directory,
    );
  }

  /** `top` is the checkout, or a copy of the repository. */
  outdated(top: string, directories: string[]): Promise<Readme[]> {
    return this.#each(top, directories, async (target, workdir) =>
      regenerated(
        target,
        await this.#context.toolbox.tool("terraform-docs", workdir.directory),
        workdir,
      ),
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
    work: (target: ReadmeTarget, workdir: Workdir) => Promise<T | undefined>,
  ): Promise<T[]> {
    const { environment: env, signal, output, repository, inputs } = this.#context;
    const present = directories.filter((directory) => existsSync(join(top, directory)));
    const results = await pLimit(inputs.maxParallel).map(present, async (directory) => {
      const workdir = { top, directory, env, signal, log: output.info };
      try {
        const target = readmeOf(workdir, repository.roots.has(directory));
        return target && (await work(target, workdir));
      } catch (error) {
        if (!(error instanceof UserError) || error instanceof Cancelled) throw error;
        this.fault(error.message);
        return undefined;
      }
    });
    return results.filter((result) => result !== undefined);
  }
}
