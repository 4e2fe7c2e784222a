import { posix } from "node:path";
import * as z from "zod";
import { type Block, blocksOf } from "../../hcl/hcl.ts";
import { tokensOf } from "../../hcl/tokens.ts";
import { cached, groupBy } from "../../model/collections.ts";
import { shortHash } from "../../model/hash.ts";
import type { Sources } from "../../stacks/sources.ts";
import { textsAt } from "./files.ts";
import type { UnitCode } from "./unit-code.ts";

/** A file of Terraform code. */
export interface CodeFile {
  sources: Sources;
  path: string;
  /** Terragrunt wrote it. */
  isGenerated?: boolean;
}

/** A module as init has installed it. */
export interface Module {
  /** Such as `module.a.module.b`. Empty for the root. */
  address: string;
  sources: Sources;
  directory: string;
  files: CodeFile[];
  /** The address of the outermost module around it, or its own, that is not in the repository. */
  remote?: string;
}

export interface Installation {
  committed: Sources;
  fetched: Sources;
  /** The stack's. */
  directory: string;
  /** Where the root's code is. Unset for a unit whose source is not in the repository. */
  root?: string;
  unit?: UnitCode;
  /** The text of `modules.json`. */
  manifest: string;
}

const manifestSchema = z.object({
  Modules: z.array(z.object({ Key: z.string(), Dir: z.string() })).default([]),
});
const BESIDE_THE_CODE = /(?<=\$\{path\.module\}\/)(?:\$\{[^{}]*\}|[^"\s])+/g;

/** By address. */
export function installedModules(installation: Installation): Map<string, Module> {
  const { committed, fetched, root, manifest } = installation;
  const modules = new Map([["", rootOf(installation)]]);
  const listed = manifestSchema.parse(JSON.parse(manifest || "{}")).Modules;
  const callersFirst = listed.filter(({ Key }) => Key).sort((a, b) => (a.Key < b.Key ? -1 : 1));
  for (const { Key, Dir } of callersFirst) {
    const address = Key.replace(/[^.]+/g, "module.$&");
    const caller = modules.get(address.replace(/\.?module\.[^.]+$/, ""));
    const local =
      root !== undefined && caller?.remote === undefined && committed.resolve(root, Dir);
    if (local && committed.filesIn(local).length > 0)
      modules.set(address, moduleIn(committed, local, address));
    else
      modules.set(address, {
        ...moduleIn(fetched, Dir, address),
        remote: caller?.remote ?? address,
      });
  }
  return modules;
}

function moduleIn(sources: Sources, directory: string, address = ""): Module {
  const files = sources.filesIn(directory).map((path) => ({ sources, path }));
  return { address, sources, directory, files };
}

/** Terragrunt lays the unit's files over its source's, and those that it generates over both. */
function rootOf({ committed, fetched, directory, root, unit }: Installation): Module {
  if (!unit) return moduleIn(committed, directory);
  const copy = moduleIn(fetched, ".");
  const source = root === undefined ? { ...copy, remote: "" } : moduleIn(committed, root);
  const generated = copy.files
    .filter(({ path }) => unit.isGenerated(path, fetched.read(path).text))
    .map((file) => ({ ...file, isGenerated: true }));
  const layers = [...source.files, ...moduleIn(committed, directory).files, ...generated];
  const byName = new Map(layers.map((file) => [posix.basename(file.path), file]));
  return { ...source, files: [...byName.values()] };
}

const blocksByName = new WeakMap<Block, Map<string, Block[]>>();

/** With no labels, all of the type. A file may have thousands, each of which is looked up. */
export function blocksIn({ sources, path }: CodeFile, type: string, labels: string[]): Block[] {
  const body = sources.body(path);
  if (labels.length === 0) return blocksOf([body], type);
  const byName = cached(blocksByName, body, () =>
    groupBy(body.blocks, (block) => [block.type, ...block.labels].join(" ")),
  );
  return byName.get([type, ...labels].join(" ")) ?? [];
}

/** Most stacks of a run have the same modules. */
const hashesByText = new Map<string, string>();

/** Of the modules' code and of the templates beside it, however it is laid out or commented. */
export function hashOfCode(modules: Module[]): string {
  const hashes = modules.map(({ address, sources, directory, files }) => {
    const texts = files
      .filter((file) => file.sources === sources && !file.isGenerated)
      .map(({ path }) => sources.read(path).text);
    const code = texts.map((text) =>
      cached(hashesByText, text, () => shortHash(JSON.stringify(tokensOf(text)))),
    );
    const templates = texts
      .flatMap((text) => text.match(BESIDE_THE_CODE) ?? [])
      .flatMap((name) => textsAt(sources, posix.join(directory, name.replace(/\$\{.*?\}/g, "*"))));
    return [address, code, templates];
  });
  return shortHash(JSON.stringify(hashes));
}
