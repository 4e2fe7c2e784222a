import { posix } from "node:path";
import { textOf, type Value } from "../../hcl/evaluate.ts";
import { groupBy } from "../../model/collections.ts";
import { codeList, prose } from "../../model/prose.ts";
import type { Stack } from "../../model/stack.ts";
import { Configuration, type Configurations } from "../configuration.ts";
import { backendKind } from "../discovery/backends.ts";
import { StateLocation } from "../discovery/state-location.ts";
import type { Sources } from "../sources.ts";
import { type DataSource, DataSources, settingOf } from "./data-sources.ts";
import type { Read, ReadFinder } from "./read.ts";
import { areOnOtherServers, type StateSettings, stateName, unknownKeys } from "./state-name.ts";

export interface RemoteStateRead extends Read {
  dataSource: DataSource;
}

interface Code {
  sources: Sources;
  configurations: Configurations;
}

interface Owner extends StateSettings {
  stack: Stack;
}

export function isRemoteStateRead(read: Read): read is RemoteStateRead {
  return "dataSource" in read;
}

/** Matches each `terraform_remote_state` to the one of `stacks` that owns the state. */
export function remoteStateFinder(code: Code, stacks: Stack[]): ReadFinder {
  const { sources, configurations } = code;
  const dataSources = new DataSources(sources, configurations);
  let owners: Map<string, Owner[]> | undefined;
  const ownersOf = (state: StateSettings): Owner[] => {
    owners ??= groupBy(
      stacks.flatMap((stack) => ownerOf(stack, code) ?? []),
      stateName,
    );
    return (owners.get(stateName(state)) ?? []).filter((one) => !areOnOtherServers(one, state));
  };

  return (stack): RemoteStateRead[] => {
    const known = configurations.of(stack);
    if (!dataSources.areIn(known)) return [];
    const environment = { ...configurations.environment, ...stack.settings.env };
    // A stack's own configuration leaves `terraform.workspace` open when nothing selects one.
    const workspace = stack.workspace ?? (environment.TF_WORKSPACE || "default");
    const configuration = new Configuration(
      sources,
      stack.directory,
      known.inputs,
      workspace,
      known.unit,
    );
    const root = posix.join(sources.workspace, stack.directory);

    return dataSources.of(configuration).map((dataSource) => {
      const read = { address: dataSource.address, dataSource };
      const type = textOf(dataSource.valueOf("backend"));
      const workspace = textOf(dataSource.valueOf("workspace") ?? "default");
      if (type === undefined) return { ...read, ...withUnknown(["backend"]) };
      if (workspace === undefined) return { ...read, ...withUnknown(["workspace"]) };
      const setting = (name: string): Value => {
        const variable = backendKind(type).variables?.[name] ?? "";
        return settingOf(dataSource, name) ?? environment[variable] ?? null;
      };
      return { ...read, ...match({ type, workspace, root, setting }, ownersOf) };
    });
  };
}

type Match = Pick<Read, "upstream" | "whyUnmatched">;

function match(state: StateSettings, ownersOf: (state: StateSettings) => Owner[]): Match {
  const unknown = unknownKeys(state);
  if (unknown.length > 0) return withUnknown(unknown);
  const owners = ownersOf(state).map(({ stack }) => stack);
  if (owners.length === 1) return { upstream: owners[0] };
  if (owners.length === 0) return { whyUnmatched: prose`no stack is known to have that state` };
  return { whyUnmatched: prose`${codeList(owners.map(({ id }) => id))} all have that state` };
}

function withUnknown(keys: string[]): Match {
  return { whyUnmatched: prose`tfpr cannot work out its ${codeList(keys.slice(0, 1))}` };
}

/** Unset when it is not known where the stack keeps its state. */
function ownerOf(stack: Stack, { sources, configurations }: Code): Owner | undefined {
  const location = new StateLocation(stack, sources, configurations);
  if (!location.isKnown) return undefined;
  return {
    stack,
    type: location.type,
    workspace: location.workspace ?? "default",
    root: posix.join(sources.workspace, stack.directory),
    setting: (name) => location.settings.get(name) ?? null,
  };
}
