import { type Block, blocksOf } from "../hcl/hcl.ts";
import type { Supplied } from "../masking/spans.ts";
import { append, escapeRegExp, groupBy } from "../model/collections.ts";
import { parseJson, scalarsIn } from "../model/json.ts";
import type { Json, Plan, Secret } from "../model/plan.ts";
import { childOf, isCollection, isMarked, keysOf } from "../plan/leaves.ts";
import { configAddress } from "../plan/names.ts";
import type { Code } from "./masking-literals.ts";

// Where a plan deletes a value or makes it unknown, no new secret stands beside the old one. Only
// the code tells that the attribute was filled from a variable that holds a secret.

/** A variable of the root that is not `sensitive`, and yet holds a secret. */
export interface SecretInput {
  variable: string;
  /** The job's variable that supplies it, if one does. */
  suppliedBy?: string;
}

type Value = Json | undefined;

const REFERENCE = /\b(?:var|local)\.[\w-]+/g;
const AT_KEY = /([\w-]+)"?[ \t]*[=:][ \t]*((?:var|local)\.[\w-]+)[ \t]*(?=$|[,}])/gm;
const IN_TEMPLATE = /([^"}\n]*)\$\{\s*((?:var|local)\.[\w-]+)\s*\}(?=([^"$%\\\n]*))/g;

/** What the state has in the places that the code fills from these variables. */
export function secretsByCode(
  { changes }: Plan,
  { bodies }: Code,
  inputs: SecretInput[],
): Array<Secret | Supplied> {
  const definitions = definitionsIn(bodies);
  const blocks = groupBy(blocksOf(bodies, "resource"), ({ labels }) => labels.join("."));
  return inputs.flatMap(({ variable, suppliedBy }) => {
    const finder = new Finder(`var.${variable}`, definitions);
    const values = changes.flatMap(({ address, before, after, afterUnknown }) => {
      const name = configAddress(address).split(".").slice(-2).join(".");
      const isLost = (key: string): boolean =>
        (childOf(after, key) ?? null) === null || isMarked(afterUnknown, [key]);
      return (blocks.get(name) ?? []).flatMap((block) => finder.inBlock(block, before, isLost));
    });
    return values.map((value) => (suppliedBy ? { name: suppliedBy, value } : value));
  });
}

/** Names are looked up across modules, as for literals. */
function definitionsIn(bodies: Block[]): Map<string, string[]> {
  const definitions = new Map<string, string[]>();
  for (const [kind, type] of Object.entries({ local: "locals", var: "module" })) {
    for (const [name, source] of blocksOf(bodies, type).flatMap(({ attributes }) => [
      ...attributes,
    ]))
      append(definitions, `${kind}.${name}`, source);
  }
  return definitions;
}

/** Finds one variable's value inside the values that expressions have made from it. */
class Finder {
  readonly #variable: string;
  readonly #definitions: Map<string, string[]>;

  constructor(variable: string, definitions: Map<string, string[]>) {
    this.#variable = variable;
    this.#definitions = definitions;
  }

  inBlock(block: Block, value: Value, isLost: (key: string) => boolean): string[] {
    const attributes = [...block.attributes].filter(([name]) => isLost(name));
    const nested = block.blocks.filter(({ type }) => isLost(type));
    return [
      ...attributes.flatMap(([name, source]) => this.#inValue(source, childOf(value, name))),
      ...nested.flatMap((inner) =>
        [childOf(value, inner.type)].flat().flatMap((one) => this.inBlock(inner, one, () => true)),
      ),
    ];
  }

  #inValue(source: string, value: Value): string[] {
    if (this.#isVariable(source)) return scalarsIn(value);
    return this.#reached(source, (text) => text.match(REFERENCE) ?? []).flatMap((text) => [
      ...[...text.matchAll(AT_KEY)].flatMap(([, key = "", reference = ""]) =>
        this.#isVariable(reference) ? valuesAt(key, value) : [],
      ),
      ...[...text.matchAll(IN_TEMPLATE)].flatMap(([, start = "", reference = "", end = ""]) =>
        this.#isVariable(reference) ? textsBetween(start, end, value) : [],
      ),
    ]);
  }

  /** It is the variable itself, maybe under other names. */
  #isVariable(source: string): boolean {
    return this.#reached(source, (text) => [text]).includes(this.#variable);
  }

  #reached(source: string, referencesIn: (text: string) => string[]): string[] {
    const texts = new Set([source]);
    for (const text of texts) {
      for (const reference of referencesIn(text))
        for (const definition of this.#definitions.get(reference) ?? []) texts.add(definition);
    }
    return [...texts];
  }
}

function valuesAt(key: string, value: Value): string[] {
  const inner = typeof value === "string" ? parseJson(value) : value;
  if (!isCollection(inner)) return [];
  return keysOf(inner).flatMap((one) =>
    one === key ? scalarsIn(childOf(inner, one)) : valuesAt(key, childOf(inner, one)),
  );
}

/** In base64 nothing can be cut out, so all of it counts. */
function textsBetween(start: string, end: string, value: Value): string[] {
  // An escape such as `\n` is other text in the value.
  const opening = start.split(/\\./).at(-1)?.trimStart() ?? "";
  const before = opening ? escapeRegExp(opening) : "^";
  const pattern = new RegExp(`${before}(.+?)${end ? escapeRegExp(end) : '(?:"|$)'}`, "gm");
  if (!opening && !end) return scalarsIn(value).filter((text) => !text.includes("\n"));
  return scalarsIn(value).flatMap((text) => {
    const found = [...text.matchAll(pattern)].map(([, secret = ""]) => secret);
    const isEncoded = Buffer.from(text, "base64").toString().search(pattern) !== -1;
    return found.length === 0 && opening && isEncoded ? [text] : found;
  });
}
