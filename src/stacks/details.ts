import { posix } from "node:path";
import { isWithin } from "../config/paths.ts";
import { unique } from "../model/collections.ts";
import type { Lifecycle, ModuleDetails } from "../model/stack.ts";
import { type Block, blocksOf, stringValue } from "./hcl.ts";
import type { Sources } from "./sources.ts";

export function moduleDetails(sources: Sources, directory: string, varFiles: string[] = []): ModuleDetails {
  const modules = sources.modulesOf(directory);
  const files = [directory, ...modules].flatMap((one) => sources.filesIn(one));
  sources.requireReadable([...files, ...varFiles]);
  const bodies = files.map((path) => sources.body(path));
  const settings = blocksOf(bodies, "terraform");
  const requirementsIn = (blocks: Block[]): string[] =>
    blocksOf(blocks, "required_providers").flatMap((block) =>
      [...block.attributes].map((entry) => entry.join().replace(/\s+/g, "")),
    );
  const implied = ["resource", "data", "ephemeral", "provider"]
    .flatMap((type) => blocksOf(bodies, type))
    .map((block) => block.labels[0]?.split("_")[0]);
  const remoteModules = blocksOf(bodies, "module")
    .map(({ attributes }) => `${attributes.get("source")}${attributes.get("version")}`)
    .filter((source) => !source.startsWith('".'));
  const mentioned = sources
    .referencesOf(directory, varFiles)
    .map((path) => (path.includes("*") ? posix.dirname(`${path.split("*")[0]}x`) : path));
  return {
    directory,
    modules,
    mentionedPaths: unique(mentioned).filter((path) => !isWithin(directory, path)),
    requiredVersions: unique(settings.flatMap((block) => stringValue(block.attributes.get("required_version")) ?? [])),
    hasTofuFiles: files.some((path) => /\.tofu(\.json)?$/.test(path)),
    providerRequirements: unique([...requirementsIn(settings), ...implied, ...remoteModules])
      .sort()
      .join("\n"),
    needsCaller: requirementsIn(blocksOf(sources.bodiesIn(directory), "terraform")).some((text) =>
      text.includes("configuration_aliases"),
    ),
  };
}

/** By address without instance keys, for the root and its local modules. */
export function lifecyclesOf(sources: Sources, root: string): Map<string, Lifecycle> {
  const lifecycles = new Map<string, Lifecycle>();
  const visit = (directory: string, prefix: string, callers: string[]): void => {
    const bodies = sources.bodiesIn(directory);
    for (const resource of blocksOf(bodies, "resource")) {
      const ignored = blocksOf([resource], "lifecycle")[0]?.attributes.get("ignore_changes") ?? "";
      const entries = ignored
        .replace(/(#|\/\/).*/g, "")
        .replaceAll('\\"', '"')
        .match(/[\w-]+(?:\.[\w-]+|\[(?:\d+|"[^"]*")\])*/g);
      lifecycles.set(prefix + resource.labels.join("."), { ignoreChanges: entries ?? [] });
    }
    for (const call of blocksOf(bodies, "module")) {
      const source = stringValue(call.attributes.get("source"));
      const called = source?.startsWith(".") ? sources.resolve(directory, source) : undefined;
      if (called && !callers.includes(called))
        visit(called, `${prefix}module.${call.labels[0]}.`, [...callers, called]);
    }
  };
  visit(root, "", [root]);
  return lifecycles;
}
