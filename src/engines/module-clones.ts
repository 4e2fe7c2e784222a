import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { cached } from "../model/collections.ts";
import type { Environment } from "../model/settings.ts";

/** With other values of these, one address may lead to another repository, or be refused. */
const GIT_SETTING = /^(GIT_|SSH_|HOME$|XDG_CONFIG_HOME$|PATH$)/;

/**
 * Stands first on init's PATH. It runs each distinct `git clone` once, and answers with a copy.
 * The lock is a symlink to its holder's process id. A clone that fails is not kept.
 */
const GIT_SCRIPT = `#!/usr/bin/env bash
PATH=\${PATH#*:}
# CodeCommit takes the account, and so the repository, from the stack's AWS credentials.
if [[ $1 != clone || $* == *codecommit* ]]; then exec git "$@"; fi

request=("\${@:1:$#-1}")
destination=\${!#}
name=$(printf '%s\\n' "\${request[@]}" | git hash-object --stdin) || exec git "$@"
clone=\${0%/*}/../$name

until [[ -d $clone ]]; do
  if ln -s $$ "$clone.lock" 2>/dev/null; then
    trap 'rm -f "$clone.lock"' EXIT
    if [[ -d $clone ]]; then break; fi
    git "\${request[@]}" "$clone.$$" && mv "$clone.$$" "$clone" || exit
  elif kill -0 "$(readlink "$clone.lock")" 2>/dev/null; then
    sleep 0.05
  elif [[ $((++misses)) -gt 3 ]]; then
    # Its holder was killed, or no lock can be made here.
    exec git "$@"
  fi
done
mkdir -p "$destination" && cp -pPR "$clone/." "$destination"
`;

/**
 * Fetches each git repository of modules once in a run. Terraform still chooses every version and
 * checks it out, in a copy that is the stack's own.
 */
export class ModuleClones {
  readonly #directory: string;
  readonly #scriptFolders = new Map<string, Promise<string>>();

  /** `directory` must go when the run ends, because a branch or a tag can move. */
  constructor(directory: string) {
    this.#directory = directory;
  }

  /** What to lay over a stack's environment for init, and for no command that runs its code. */
  async environmentFor(env: Environment): Promise<Environment> {
    const settings = Object.entries(env).filter(([name]) => GIT_SETTING.test(name));
    const folder = await cached(this.#scriptFolders, JSON.stringify(settings.sort()), () =>
      writeScript(join(this.#directory, String(this.#scriptFolders.size), "bin")),
    );
    return { PATH: `${folder}${delimiter}${env.PATH ?? ""}` };
  }
}

async function writeScript(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(folder, "git"), GIT_SCRIPT, { mode: 0o700 });
  return folder;
}
