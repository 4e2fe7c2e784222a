import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Event, JobOptions } from "./runner.ts";
import { scratch, until, writeFiles } from "./scratch.ts";
import type { World } from "./world.ts";

/** A command for a hook or a provisioner, which counts its runs and waits until the test lets it end. */
export class Gate {
  readonly #directory = scratch();
  /** It also ends when the test is over, and the folder gone. */
  readonly command =
    `trap 'exit 130' INT; cd ${this.#directory}; echo >> runs; while test -e runs && ! test -e code; do sleep 0.05; done; exit $(cat code)`;

  get runs() {
    const file = join(this.#directory, "runs");
    return existsSync(file) ? readFileSync(file).length : 0;
  }

  /** From now on the command ends at once. */
  open(exitCode = 0) {
    writeFiles(this.#directory, { next: String(exitCode) });
    renameSync(join(this.#directory, "next"), join(this.#directory, "code"));
    return this;
  }

  close() {
    writeFiles(this.#directory, { code: null });
  }

  /** Starts a job, and returns once it waits at the gate. */
  async reach(world: World, event: Event, options: JobOptions = {}, runner?: string) {
    const before = this.runs;
    this.close();
    const job = world.job(event, options, runner).start();
    let log: string | undefined;
    job.finished.then((run) => {
      log = run.log;
    });
    await until(() => this.runs > before || log !== undefined);
    if (this.runs === before) throw new Error(`The job ended before the gate:\n${log}`);
    return job;
  }

  /** tfpr is killed at the gate, which then opens. A Terraform that it started runs to its end. */
  async killDuring(world: World, event: Event, options: JobOptions = {}) {
    const { child, finished } = await this.reach(world, event, options);
    child.kill("SIGKILL");
    this.open();
    await finished;
    await until(() => world.state.locks.size === 0);
  }
}
