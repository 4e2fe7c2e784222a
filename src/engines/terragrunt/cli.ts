import { terragruntEnvironment } from "../../install/terragrunt-environment.ts";
import type { Environment } from "../../model/settings.ts";
import { type ProcessResult, runProcess } from "../../system/process.ts";
import { cwdOf, type Workdir } from "../../system/workdir.ts";
import { type Call, type Serve, startRelay } from "./relay.ts";

export interface Programs {
  terragrunt: string;
  terraform: string;
}

export interface TerragruntRun {
  programs: Programs;
  workdir: Workdir;
  privateDirectory: string;
  /** Terraform's command, and the flags that Terragrunt must know of. */
  words: string[];
  serve: Serve;
  /** Gets what `auth-provider-cmd` printed, before Terragrunt does. */
  onLogin(printed: string): void;
}

/** Runs `terragrunt run` in the unit's directory. It ends only after every call has been served. */
export async function runTerragrunt(run: TerragruntRun): Promise<ProcessResult> {
  const { programs, workdir, privateDirectory, words, serve, onLogin } = run;
  const relay = await startRelay({
    terraform: programs.terraform,
    privateDirectory,
    path: workdir.env.PATH,
    authCommand: workdir.env.TG_AUTH_PROVIDER_CMD || workdir.env.TERRAGRUNT_AUTH_PROVIDER_CMD,
    onLogin,
    serve,
  });
  try {
    return await runProcess(programs.terragrunt, ["run", "--", ...words], {
      cwd: cwdOf(workdir),
      env: { ...terragruntEnvironment(workdir.env), ...relay.env },
      signal: workdir.signal,
      printsMessages: true,
    });
  } finally {
    await relay.close();
  }
}

/**
 * The call's environment, with its arguments where Terraform takes them from. They come before
 * tfpr's own, so an `extra_arguments` block cannot change where the plan goes.
 */
export function environmentOf({ command, args, env }: Call): Environment {
  if (args.length === 0) return env;
  const quoted = args.map((arg) => {
    const [flag = ""] = arg.match(/^--?[\w-]+(=|$)/) ?? [];
    return flag === arg ? arg : `${flag}'${arg.slice(flag.length).replaceAll("'", "'\\''")}'`;
  });
  const name = `TF_CLI_ARGS_${command}`;
  return { ...env, [name]: [env[name], ...quoted].filter(Boolean).join(" ") };
}
