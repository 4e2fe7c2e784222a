import { parseJson } from "../model/json.ts";
import { type Block, blocksOf, type Hcl, type Syntax, stringValue } from "./hcl.ts";
import { jsonBody, jsonTemplates } from "./json-syntax.ts";

export interface SourceFile {
  path: string;
  text: string;
}

/** A path in the code. `*` stands where it interpolates. */
export interface PathReference {
  from: "module" | "root";
  path: string;
}

/** What discovery and selection need of one file. */
export interface Outline {
  /** A `backend` block, or a `cloud` block. */
  backend?: Block;
  /** The sources of the local modules that it calls. */
  sources: string[];
  references: PathReference[];
  readsWorkspace: boolean;
}

// Most files hold none of this, and are not parsed at all.
const MAY_HOLD_BACKEND = /\bbackend[\s"]+[\w:"]|\bcloud[\s"]*[{:]/;
const PATH_OPENING = /\b(?:template)?file\w*\(\s*(?=")|(?="(?:\.\.?\/|\$\{\s*path\.))/g;
const FILESET = /\bfileset\(\s*(?:path\.(module|root|cwd)|"([^"]*)")\s*,\s*"([^"]*)"/g;
const WORKSPACE = /\b(?:terraform|tofu)\.workspace\b/g;
const WORTH_PARSING = new RegExp(
  [MAY_HOLD_BACKEND, PATH_OPENING, FILESET, WORKSPACE, /file\w*\(\\"/].map(({ source }) => source).join("|"),
);
const LOCAL_SOURCE = /^\.\.?(\/|$)/;
const OUTLINE_BLOCKS = new Set(["terraform", "module"]);

export function outlineOf(hcl: Hcl, file: SourceFile): Outline {
  if (!WORTH_PARSING.test(file.text)) return { sources: [], references: [], readsWorkspace: false };
  const json = file.path.endsWith(".json") ? parseJson(file.text) : undefined;
  const text = json === undefined ? file.text : jsonTemplates(json);
  return hcl.read(text, (syntax) => {
    const isBroken = json === undefined && (syntax.isBroken || file.path.endsWith(".json"));
    const body = json === undefined ? syntax.body(OUTLINE_BLOCKS) : jsonBody(json);
    const settings = blocksOf([body], "terraform");
    const called = blocksOf([body], "module").map((block) => stringValue(block.attributes.get("source")) ?? "");
    const guessed = isBroken ? guessFromText(text) : undefined;
    const sources = [...called, ...(guessed?.sources ?? [])].filter((source) => LOCAL_SOURCE.test(source));
    return {
      backend: blocksOf(settings, "backend")[0] ?? blocksOf(settings, "cloud")[0] ?? guessed?.backend,
      sources,
      references: referencesIn(text, syntax).filter(({ from, path }) => from === "module" || !sources.includes(path)),
      readsWorkspace: [...text.matchAll(WORKSPACE)].some(({ index }) => syntax.isIdentifierAt(index)),
    };
  });
}

/** The whole of a file; empty where it does not parse, which Terraform will report. */
export function bodyOf(hcl: Hcl, { path, text }: SourceFile): Block {
  return path.endsWith(".json") ? jsonBody(parseJson(text) ?? null) : hcl.read(text, (syntax) => syntax.body());
}

/** A syntax error must fail the stacks of its file, and so must not hide them. */
function guessFromText(text: string): Pick<Outline, "backend" | "sources"> {
  const [found, type] = text.match(/^[^#/\n]*\b(?:backend"?[\s:{]+"([\w-]+)"|cloud"?[\s:]*\{)/m) ?? [];
  const attributes = new Map([["unparsed", ""]]);
  return {
    backend: found
      ? { type: type ? "backend" : "cloud", labels: type ? [type] : [], attributes, blocks: [] }
      : undefined,
    sources: [...text.matchAll(/^[^#/\n]*\bsource"?\s*[=:]\s*"([^"\n]+)"/gm)].map(([, source = ""]) => source),
  };
}

/** Not only the arguments of `file()`: a path may reach it through a local, or be an archive's `source_dir`. */
function referencesIn(text: string, syntax: Syntax): PathReference[] {
  const strings = [...text.matchAll(PATH_OPENING)].flatMap(
    (match) => syntax.stringAt(match.index + match[0].length)?.slice(1, -1) ?? [],
  );
  const globs = [...text.matchAll(FILESET)]
    .filter(({ index }) => syntax.isIdentifierAt(index))
    .map(
      ([, base, folder, glob = ""]) =>
        `${base ? `\${path.${base}}` : folder}/${glob.replace(/\*+\/?|\?|\{.*?\}|\[.*?\]/g, "*")}`,
    );
  return [...strings, ...globs].flatMap((template) => {
    const [prefix = "", base] = template.match(/^\$\{\s*path\.(module|root|cwd)\s*\}\/?/) ?? [];
    const path = template.slice(prefix.length).replace(/[$%]\{.*\}/s, "*");
    // Where such a path starts is not known.
    if (!base && /^[*/~]/.test(path)) return [];
    return { from: base === "module" ? "module" : "root", path };
  });
}
