import { posix } from "node:path";
import { isKnown, textOf, type Value } from "../../hcl/evaluate.ts";
import { backendKind, locatingKeys } from "../discovery/backends.ts";

/** A backend's settings, as the stack that owns a state or one that reads it gives them. */
export interface StateSettings {
  type: string;
  workspace: string;
  /** The root's absolute path, from which a local state's path starts. */
  root: string;
  /** A nested one's name is `block.key`. Null when it is not set. */
  setting(name: string): Value;
}

/** The settings that choose among a backend's states. */
export function namingKeys(type: string): string[] {
  return [...locatingKeys(type), "workspace_key_prefix", "workspace_dir"];
}

/** The settings that name the state and are unknown, or required and not set. */
export function unknownKeys({ type, setting }: StateSettings): string[] {
  const { required } = backendKind(type);
  const isMissing = (key: string): boolean => required.includes(key) && setting(key) === null;
  return namingKeys(type).filter((key) => !isKnown(setting(key)) || isMissing(key));
}

/**
 * Equal for all ways to name one state: a reader may give a workspace, or the object in which the
 * backend keeps that workspace.
 */
export function stateName(state: StateSettings): string {
  const type = state.type === "cloud" ? "remote" : state.type;
  return JSON.stringify([type, ...partsOf(state)]);
}

function partsOf({ type, workspace, root, setting }: StateSettings): string[] {
  const text = (key: string, fallback = ""): string => textOf(setting(key)) || fallback;
  const isDefault = workspace === "default";
  switch (type) {
    case "s3": {
      const folder = isDefault ? "" : `${text("workspace_key_prefix", "env:")}/${workspace}`;
      return [text("bucket"), posix.join(folder, text("key"))];
    }
    case "azurerm": {
      const blob = isDefault ? text("key") : `${text("key")}env:${workspace}`;
      return [text("storage_account_name"), text("container_name"), blob];
    }
    case "gcs":
      return [text("bucket"), posix.join("/", text("prefix"), workspace)];
    case "cloud":
    case "remote":
      return [text("organization"), text("workspaces.name", text("workspaces.prefix") + workspace)];
    case "local": {
      if (isDefault) return [posix.resolve(root, text("path", "terraform.tfstate"))];
      const folder = text("workspace_dir", "terraform.tfstate.d");
      return [posix.resolve(root, folder, workspace, "terraform.tfstate")];
    }
    default:
      return [...locatingKeys(type).map((key) => text(key)), workspace];
  }
}

/** Whether both name a server, and not the same one. */
export function areOnOtherServers(one: StateSettings, other: StateSettings): boolean {
  return (backendKind(one.type).server ?? []).some((key) => {
    const [here, there] = [one, other].map(({ setting }) => textOf(setting(key)));
    return here !== undefined && there !== undefined && bare(here) !== bare(there);
  });
}

function bare(address: string): string {
  return address.replace(/^https?:\/\/|\/$/g, "");
}
