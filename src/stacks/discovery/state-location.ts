import { isAbsolute, posix } from "node:path";
import type { Stack } from "../../model/stack.ts";
import type { Sources } from "../sources.ts";
import { backendSettings } from "../values.ts";
import { backendType } from "./layouts.ts";

/** The settings that say where a state is, the first of which names its store. Other backends compare whole. */
const LOCATING_SETTINGS: Record<string, string[]> = {
  s3: ["bucket", "key", "endpoint", "endpoints"],
  gcs: ["bucket", "prefix"],
  azurerm: ["storage_account_name", "container_name", "key"],
  http: ["address"],
  consul: ["address", "path", "datacenter"],
  kubernetes: ["config_context", "secret_suffix", "namespace", "config_path"],
  pg: ["conn_str", "schema_name"],
  oss: ["bucket", "prefix", "key"],
  cos: ["bucket", "prefix", "key"],
  oci: ["namespace", "bucket", "key"],
  cloud: ["organization", "hostname", "workspaces.name", "workspaces.project"],
  remote: ["organization", "hostname", "workspaces.name", "workspaces.prefix"],
};

/** Equal for two stacks only when they surely share a state. */
export function stateLocation(stack: Stack, sources: Sources): string {
  const type = backendType(sources.backendOf(stack.directory));
  const settings = backendSettings(stack, sources);
  const workspace = workspaceOf(stack);
  if (type === "local") {
    const path = localStatePath(stack, settings);
    return isAbsolute(path) ? posix.normalize(path) : posix.join(stack.directory, path);
  }
  const names = LOCATING_SETTINGS[type] ?? [];
  const [store = "", place = ""] = names;
  const values = names.map((name) => settings.get(name));
  const isKnown =
    settings.has(store) &&
    (type !== "s3" || settings.has(place)) &&
    !values.some((value) => /\b(var|local)\.\w/.test(value ?? ""));
  const prefix = workspace === "default" ? undefined : settings.get("workspace_key_prefix");
  const picksByEnvironment = type === "cloud" && !settings.has("workspaces.name");
  if (isKnown && !picksByEnvironment) return JSON.stringify([type, values, prefix, workspace]);
  // The rest comes from the environment or from variables, so only stacks that are given all the same share it.
  const variables = [...settings.values()].some((value) => /\b(var|local)\.\w/.test(value))
    ? stack.varFiles
    : [];
  return JSON.stringify([
    type,
    stack.directory,
    [...settings].sort(),
    workspace,
    stack.settings.env,
    variables,
  ]);
}

function workspaceOf(stack: Stack): string {
  return stack.workspace ?? stack.settings.env.TF_WORKSPACE ?? "default";
}

function localStatePath(stack: Stack, settings: Map<string, string>): string {
  const workspace = workspaceOf(stack);
  if (workspace === "default") return settings.get("path") ?? "terraform.tfstate";
  return posix.join(
    settings.get("workspace_dir") ?? "terraform.tfstate.d",
    workspace,
    "terraform.tfstate",
  );
}

/** `fleeting` are the absolute folders that go away with the job. */
export function stateIsLost(stack: Stack, sources: Sources, fleeting: string[]): boolean {
  if (backendType(sources.backendOf(stack.directory)) !== "local") return false;
  const path = posix.normalize(localStatePath(stack, backendSettings(stack, sources)));
  return !isAbsolute(path) || fleeting.some((folder) => path.startsWith(`${folder}/`));
}
