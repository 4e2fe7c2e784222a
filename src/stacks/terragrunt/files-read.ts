import { posix } from "node:path";
import { isWithin } from "../../config/paths.ts";
import { patternOf } from "../../hcl/evaluate.ts";
import type { Terms } from "../../hcl/hcl.ts";
import type { NamedPath } from "../../hcl/path-references.ts";
import { cached } from "../../model/collections.ts";
import type { Sources } from "../sources.ts";
import type { ConfigFile } from "./config-file.ts";

/** Their first argument is a file. */
const READS =
  /^(file(?!set)\w*|templatefile|read_terragrunt_config|read_tfvars_file|sops_decrypt_file|mark_as_read)$/;
/** A string that ends like a file's name, such as a variable file or a hook's script. */
const FILE_NAME = /\.[a-z]\w*"$/i;

const termsBySources = new WeakMap<Sources, Map<string, Terms>>();

/** The files that one of a unit's configuration files reads or names. */
export function filesReadBy(file: ConfigFile, sources: Sources): NamedPath[] {
  const known = cached(termsBySources, sources, () => new Map<string, Terms>());
  const { calls, strings } = cached(known, file.path, () =>
    sources.hcl.read(sources.read(file.path).text, (syntax) => syntax.terms()),
  );
  // Terraform's functions start at the file that calls them, and Terragrunt's at the unit.
  const bases = [...new Set([file.base, posix.dirname(file.path)])];
  const pathsOf = (pattern: string): string[] =>
    bases.flatMap((base) => file.pathOf(pattern, base) ?? []);
  const textOf = (source = ""): string => patternOf(file.evaluate(source));

  // This makes the unit read them, wherever in the file the call stands.
  for (const { name, args } of calls.filter(({ name }) => name === "read_terragrunt_config"))
    file.call(
      name,
      args.map((source) => file.evaluate(source)),
    );

  const globs = calls
    .filter(({ name }) => name === "fileset")
    .flatMap(({ args: [folder, glob] }) =>
      pathsOf(`${textOf(folder)}/${textOf(glob).replace(/\{.*?\}|\*+\/?|\?|\[.*?\]/g, "*")}`),
    );
  const read = calls
    .filter(({ name }) => READS.test(name))
    .flatMap(({ args: [path] }) => pathsOf(textOf(path)))
    // A loop over a `fileset` reads what that names.
    .filter((path) => globs.length === 0 || !path.includes("*"));
  const named = strings
    .filter((source) => FILE_NAME.test(source))
    .map((source) => textOf(source).replace(/^--?[\w-]+=/, ""))
    .filter((text) => /^\.\.?\//.test(text) || isWithin(text, sources.workspace))
    .flatMap(pathsOf)
    .filter((path) => sources.files.list(path).length === 0);
  return [
    ...globs.map((path): NamedPath => ({ path, kind: "glob" })),
    ...[...read, ...named].map((path): NamedPath => ({ path, kind: "plain" })),
  ];
}
