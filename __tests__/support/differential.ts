import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { git, succeed } from "./programs.ts";
import { type Files, scratch, writeFiles } from "./scratch.ts";
import { StateBackend } from "./state-backend.ts";

export type EngineName = "terraform" | "tofu";

/**
 * A small repository, kept in a folder of its own. In its files `@STATE@` is a state server's URL,
 * and `@OUTSIDE@` a folder that outlasts the job, with a git repository in `module`.
 */
export interface Sample {
  name: string;
  /** Unset when both engines apply. */
  only?: EngineName;
  files: Files;
  /** A second commit. */
  change?: Files;
  /** The root, when it is not the sample's top. */
  root?: string;
  varFiles?: string[];
  backendConfig?: string[];
  workspace?: string;
  planArgs?: string[];
  env?: Record<string, string>;
  /** Where the state is below `@OUTSIDE@`, when it is not on the server under the sample's name. */
  stateFile?: string;
  /** What tfpr says in place of applying. */
  refusal?: RegExp;
}

export const directoryOf = (sample: Sample) => posix.join(sample.name, sample.root ?? ".");

/** Where one side of the comparison keeps its states. */
export class Storage {
  readonly outside = scratch({ "cache/.keep": "" });

  constructor(readonly server: StateBackend) {
    const module = join(this.outside, "module");
    writeFiles(module, { "main.tf": 'resource "terraform_data" "a" {\n}\n' });
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", "Module"],
    ])
      git(module, ...args);
  }

  fill(text: string) {
    return text.replaceAll("@STATE@", this.server.url).replaceAll("@OUTSIDE@", this.outside);
  }

  filesOf(samples: Sample[], part: "files" | "change"): Files {
    const entries = samples.flatMap((sample) =>
      Object.entries(sample[part] ?? {}).map(([path, content]) => [
        posix.join(sample.name, path),
        typeof content === "string" ? this.fill(content) : content,
      ]),
    );
    return Object.fromEntries(entries);
  }

  envOf({ env = {} }: Sample) {
    return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, this.fill(value)]));
  }

  stateOf({ name, stateFile }: Sample) {
    if (!stateFile) return this.server.states.get(name);
    const path = join(this.outside, stateFile);
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  }
}

/** A developer with a clone and a terminal. */
export class ByHand {
  /** It has the name that a job's checkout has. */
  readonly clone = join(scratch({ "workspace/.keep": "" }), "workspace");

  private constructor(
    readonly engine: EngineName,
    readonly env: Record<string, string>,
    readonly storage: Storage,
  ) {
    git(this.clone, "init", "-q");
  }

  static async start(engine: EngineName, env: Record<string, string>) {
    return new ByHand(engine, env, new Storage(await StateBackend.start()));
  }

  commit(files: Files) {
    writeFiles(this.clone, files);
    git(this.clone, "add", "--", ...Object.keys(files));
    git(this.clone, "commit", "-qm", "Change");
  }

  #run(sample: Sample, args: string[], env = {}) {
    return succeed(this.engine, args, {
      cwd: join(this.clone, directoryOf(sample)),
      env: { ...this.env, ...this.storage.envOf(sample), ...env },
    });
  }

  #variables({ varFiles = [], planArgs = [] }: Sample) {
    const flags = planArgs.filter((arg) => arg.startsWith("-var"));
    return [...varFiles.map((file) => `-var-file=${file}`), ...flags];
  }

  /** Runs init, plan and apply, and returns the plan's JSON. */
  async apply(sample: Sample) {
    const { backendConfig = [], planArgs = [], workspace = "default" } = sample;
    const variables = this.#variables(sample);
    const backend = backendConfig.map((entry) => `-backend-config=${this.storage.fill(entry)}`);
    const planFile = join(this.storage.outside, `${sample.name}.plan`);
    await this.#run(sample, ["init", ...backend, ...variables]);
    if (workspace !== "default")
      await this.#run(sample, ["workspace", "select", "-or-create", workspace]);
    // These flags are for a terminal. Here the plan's JSON and the exit code are read.
    const flags = sample.env?.TF_CLI_ARGS_plan ? ["-detailed-exitcode=false"] : [];
    await this.#run(sample, ["plan", ...variables, ...planArgs, ...flags, `-out=${planFile}`]);
    const json = await this.#run(sample, ["show", "-json", ...variables, planFile], {
      TF_CLI_ARGS: "",
    });
    await this.#run(sample, ["apply", ...variables, planFile]);
    return json;
  }

  /** A stored state of either side, which the engine decrypts if need be. */
  async read(sample: Sample, stored: string) {
    if (!stored.includes("encrypted_data")) return stored;
    const { states } = this.storage.server;
    const own = states.get(sample.name);
    states.set(sample.name, stored);
    return this.#run(sample, ["state", "pull", ...this.#variables(sample)]).finally(() =>
      states.set(sample.name, own),
    );
  }
}

/** A `terraform_data` gets a random id. */
function withoutIds(value: unknown) {
  return JSON.parse(JSON.stringify(value).replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "id"));
}

export function plannedChanges(planJson: string) {
  const { resource_changes = [], output_changes = {} } = JSON.parse(planJson);
  return withoutIds({ resource_changes, output_changes });
}

export function finalState(state: string) {
  const { resources, outputs } = JSON.parse(state);
  // A data source's settings may name the side's own server.
  return withoutIds({ resources: resources.filter(({ mode }) => mode === "managed"), outputs });
}
