import { parseJson } from "../model/json.ts";
import { type Block, blocksOf, type Hcl, stringValue } from "./hcl.ts";
import { jsonBody, jsonTemplates } from "./json-syntax.ts";
import { PATH_SIGNS, type PathReference, pathLocals, referencesIn } from "./path-references.ts";

export interface SourceFile {
  path: string;
  text: string;
}

/** What discovery and selection need of one file. */
export interface Outline {
  /** A `backend` block, or a `cloud` block. */
  backend?: Block;
  /** The sources of the local modules that it calls. */
  sources: string[];
  references: PathReference[];
  locals: Array<[string, PathReference]>;
  readsWorkspace: boolean;
}

// Most files hold none of this, and are not parsed at all.
const MAY_HOLD_BACKEND = /\bbackend[\s"]+[\w:"]|\bcloud[\s"]*[{:]/;
const WORKSPACE = /\b(?:terraform|tofu)\.workspace\b/g;
const WORTH_PARSING = new RegExp(
  [MAY_HOLD_BACKEND, WORKSPACE, ...PATH_SIGNS].map(({ source }) => source).join("|"),
);
const LOCAL_SOURCE = /^\.\.?(\/|$)/;
const OUTLINE_BLOCKS = new Set(["terraform", "module", "locals"]);

export function outlineOf(hcl: Hcl, file: SourceFile): Outline {
  if (!WORTH_PARSING.test(file.text))
    return { sources: [], references: [], locals: [], readsWorkspace: false };
  const json = file.path.endsWith(".json") ? parseJson(file.text) : undefined;
  const text = json === undefined ? file.text : jsonTemplates(json);
  return hcl.read(text, (syntax) => {
    const isBroken = json === undefined && (syntax.isBroken || file.path.endsWith(".json"));
    const body = json === undefined ? syntax.body(OUTLINE_BLOCKS) : jsonBody(json);
    const settings = blocksOf([body], "terraform");
    const called = blocksOf([body], "module").map(
      (block) => stringValue(block.attributes.get("source")) ?? "",
    );
    const guessed = isBroken ? guessFromText(text) : undefined;
    const sources = [...called, ...(guessed?.sources ?? [])].filter((source) =>
      LOCAL_SOURCE.test(source),
    );
    return {
      backend:
        blocksOf(settings, "backend")[0] ?? blocksOf(settings, "cloud")[0] ?? guessed?.backend,
      sources,
      references: referencesIn(text, syntax).filter(
        ({ from, path }) => from !== "path.root" || !sources.includes(path),
      ),
      locals: pathLocals(body),
      readsWorkspace: [...text.matchAll(WORKSPACE)].some(({ index }) =>
        syntax.isIdentifierAt(index),
      ),
    };
  });
}

/** The whole of a file; empty where it does not parse, which Terraform will report. */
export function bodyOf(hcl: Hcl, { path, text }: SourceFile): Block {
  return path.endsWith(".json")
    ? jsonBody(parseJson(text) ?? null)
    : hcl.read(text, (syntax) => syntax.body());
}

/** A syntax error must fail the stacks of its file, and so must not hide them. */
function guessFromText(text: string): Pick<Outline, "backend" | "sources"> {
  const [found, type] =
    text.match(/^[^#/\n]*\b(?:backend"?[\s:{]+"([\w-]+)"|cloud"?[\s:]*\{)/m) ?? [];
  const attributes = new Map([["unparsed", ""]]);
  return {
    backend: found
      ? { type: type ? "backend" : "cloud", labels: type ? [type] : [], attributes, blocks: [] }
      : undefined,
    sources: [...text.matchAll(/^[^#/\n]*\bsource"?\s*[=:]\s*"([^"\n]+)"/gm)].map(
      ([, source = ""]) => source,
    ),
  };
}
