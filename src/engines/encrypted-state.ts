import { mkdtemp, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseJson } from "../model/json.ts";
import { LIMITS } from "../model/limits.ts";
import { cwdOf, type Workdir } from "../system/workdir.ts";
import { dataDirectoryOf } from "./backend.ts";
import { jsonIn, type TerraformCli } from "./terraform-cli.ts";
import { failureOf } from "./terraform-errors.ts";

/**
 * OpenTofu encrypts the state that a backend refused, and its `state push` takes no encrypted file.
 * This decrypts the file in place, by pulling it as a local state. Returns where the encrypted one
 * is now, which `show` needs. Unset when the file was not encrypted.
 */
export async function decryptState(
  file: string,
  cli: TerraformCli,
  workdir: Workdir,
  privateDirectory: string,
): Promise<string | undefined> {
  if (!("encrypted_data" in Object(parseJson(await readFile(file, "utf8"))))) return undefined;
  const data = await mkdtemp(join(privateDirectory, "decrypt-"));
  for (const name of ["modules", "providers"])
    await symlink(join(dataDirectoryOf(workdir), name), join(data, name));
  const env = {
    TF_DATA_DIR: data,
    TF_WORKSPACE: undefined,
    TF_CLI_ARGS_init: undefined,
    TF_PLUGIN_CACHE_DIR: undefined,
  };
  const override = join(cwdOf(workdir), "zz_tfpr_override.tf.json");
  await writeFile(override, JSON.stringify({ terraform: { backend: { local: { path: file } } } }));
  try {
    // With no plugins init fails, but only after it has set the backend.
    const flags = ["-input=false", "-no-color", "-get=false", `-plugin-dir=${await mkdtemp(data)}`];
    await cli.attempt(["init"], flags, { env });
    const options = { env, maxOutputBytes: LIMITS.planJsonBytes };
    const pulled = await cli.attempt(["state", "pull"], ["-no-color"], options);
    if (pulled.exitCode !== 0 || !jsonIn(pulled.stdout)) throw failureOf("state", pulled);
    const encrypted = join(data, "encrypted.tfstate");
    await rename(file, encrypted);
    await writeFile(file, jsonIn(pulled.stdout), { mode: 0o600 });
    return encrypted;
  } finally {
    await rm(override);
  }
}
