import { posix } from "node:path";
import { isKnown, UNKNOWN, Unknown, type Value } from "../../hcl/evaluate.ts";
import { type Block, blocksOf } from "../../hcl/hcl.ts";
import { escapeRegExp, groupBy, unique } from "../../model/collections.ts";
import type { Dependency, MockShape } from "../../model/stack.ts";
import type { ConfigFile } from "./config-file.ts";
import { isUnitFile } from "./files.ts";

/** Around an attribute's whole value, an item of a list, or an interpolation. */
const BEFORE_VALUE = /((?<![=!<>])=|(?<![\w)\]])\[|,|\$\{)\s*$/;
const AFTER_VALUE = /^(\.[\w-]+|\[[\w"-]+\])*[ \t]*($|[\r\n,\]}#])/;

interface Written {
  file: ConfigFile;
  block: Block;
}

/** `merged` are a file and those that it includes. `text` is all the code that may use outputs. */
export function dependenciesIn(merged: ConfigFile[], text: string): Dependency[] {
  const written = (type: string): Written[] =>
    merged.flatMap((file) => blocksOf([file.body], type).map((block) => ({ file, block })));
  const byName = groupBy(written("dependency"), ({ block }) => block.labels[0] ?? "");
  const ordering = written("dependencies").flatMap(({ file, block }) =>
    [file.attribute(block, "paths") ?? []].flat().map(
      (path): Dependency => ({
        address: "dependencies",
        directory: directoryOf(file, path),
        isEnabled: true,
        readsOutputs: false,
        merge: "none",
      }),
    ),
  );
  return [...[...byName].map(([name, blocks]) => dependencyOf(name, blocks, text)), ...ordering];
}

function dependencyOf(name: string, blocks: Written[], text: string): Dependency {
  const valuesOf = (attribute: string): Value[] =>
    blocks.flatMap(({ file, block }) => {
      const value = file.attribute(block, attribute);
      return value === undefined || value === null ? [] : [value];
    });
  const enabled = valuesOf("enabled").at(-1) ?? true;
  const skipped = valuesOf("skip_outputs").at(-1) ?? false;
  const isOff = String(enabled) === "false" || String(skipped) === "true";
  const mocks = valuesOf("mock_outputs");
  return {
    address: `dependency.${name}`,
    directory: directoryOf((blocks[0] as Written).file, valuesOf("config_path").at(-1) ?? UNKNOWN),
    isEnabled: String(enabled) !== "false",
    readsOutputs: isOff || isKnown([enabled, skipped]) ? !isOff : undefined,
    // An include may merge its mocks with the unit's.
    mocks: mocks.length > 1 ? "unknown" : mocks.map(shapeOf)[0],
    merge: mergeOf(
      valuesOf("mock_outputs_merge_strategy_with_state"),
      valuesOf("mock_outputs_merge_with_state"),
    ),
    ...usesOf(name, text),
  };
}

function shapeOf(value: Value): MockShape {
  if (value instanceof Unknown) return "unknown";
  if (value === null || typeof value !== "object" || Array.isArray(value)) return "leaf";
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shapeOf(inner)]));
}

/** In doubt, the one that lets the most mocks in. */
function mergeOf(strategies: Value[], olderFlags: Value[]): Dependency["merge"] {
  if (strategies.some((one) => one !== "no_merge" && one !== "shallow")) return "deep";
  const isShallow = strategies.includes("shallow") || olderFlags.some((one) => one !== false);
  return isShallow ? "shallow" : "none";
}

function directoryOf(file: ConfigFile, configPath: Value): string | undefined {
  const path = file.pathOf(configPath);
  if (path === undefined || path.includes("*")) return undefined;
  return isUnitFile(path) ? posix.dirname(path) : path;
}

function usesOf(name: string, text: string): Pick<Dependency, "used" | "computedWith"> {
  // Such as `dependency["vpc"]`, or a loop over all of them.
  const isIndirect = /\bdependency\s*[[:,)}]|[=.]\s*dependency\s*$/m.test(text);
  const use = new RegExp(
    String.raw`\bdependency\.${escapeRegExp(name)}(?![\w-])(?:\.outputs(?:\.([\w-]+)|\["([\w-]+)"\]))?`,
    "g",
  );
  const uses = [...text.matchAll(use)].map(({ 0: whole, 1: dotted, 2: quoted, index }) => ({
    output: dotted ?? quoted,
    isHandedOn:
      BEFORE_VALUE.test(text.slice(Math.max(0, index - 80), index)) &&
      AFTER_VALUE.test(text.slice(index + whole.length)),
  }));
  const namesOf = (some: typeof uses): string[] => unique(some.flatMap((one) => one.output ?? []));
  const isWhole = isIndirect || uses.some(({ output }) => output === undefined);
  return {
    used: isWhole ? undefined : namesOf(uses),
    computedWith: namesOf(uses.filter(({ isHandedOn }) => !isHandedOn)),
  };
}
