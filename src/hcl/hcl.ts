import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Language, type Node, Parser } from "web-tree-sitter";

/** A block, or with no type a whole file. */
export interface Block {
  type: string;
  labels: string[];
  /** Each attribute's expression, as source text. */
  attributes: Map<string, string>;
  blocks: Block[];
}

/** A parsed file. It is valid only inside `Hcl.read`. */
export interface Syntax {
  isBroken: boolean;
  /** With `types`, only the top-level blocks of those types are read. */
  body(types?: ReadonlySet<string>): Block;
  /** The source of the quoted string that opens at this offset; unset in a comment or inside another string. */
  stringAt(offset: number): string | undefined;
  isIdentifierAt(offset: number): boolean;
  /** Every string, heredoc and number, as its value. */
  literals(): string[];
}

export class Hcl {
  readonly #parser: Parser;

  private constructor(parser: Parser) {
    this.#parser = parser;
  }

  static async load(): Promise<Hcl> {
    const bundled = fileURLToPath(new URL("tree-sitter-hcl.wasm", import.meta.url));
    const wasm = existsSync(bundled)
      ? bundled
      : createRequire(import.meta.url).resolve(
          "@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm",
        );
    await Parser.init();
    return new Hcl(new Parser().setLanguage(await Language.load(wasm)));
  }

  read<T>(text: string, use: (syntax: Syntax) => T): T {
    const tree = this.#parser.parse(text);
    if (!tree) throw new Error("The HCL parser gave no tree.");
    const root = tree.rootNode;
    const at = (offset: number): Node | null => root.descendantForIndex(offset, offset + 1);
    try {
      return use({
        isBroken: root.hasError,
        body: (types) => toBlock("", [], root.namedChildren, types),
        stringAt(offset) {
          const node = at(offset);
          return node?.type === "quoted_template_start" ? node.parent?.text : undefined;
        },
        isIdentifierAt: (offset) => at(offset)?.type === "identifier",
        literals: () =>
          root
            .descendantsOfType(["string_lit", "heredoc_template", "numeric_lit"])
            .map(literalValue),
      });
    } finally {
      tree.delete();
    }
  }

  /** The strings and numbers in an expression. */
  literalsIn(expression: string): string[] {
    // An object's keys are no values.
    const withoutKeys = expression.replace(/^(\s*|.*[{,]\s*)"[\w.-]+"(\s*[=:])/gm, "$1key$2");
    return this.read(`value = ${withoutKeys}\n`, (syntax) => syntax.literals());
  }
}

function toBlock(
  type: string,
  labels: string[],
  children: Node[],
  types?: ReadonlySet<string>,
): Block {
  const block: Block = { type, labels, attributes: new Map(), blocks: [] };
  for (const item of children.find((child) => child.type === "body")?.namedChildren ?? []) {
    const name = item.firstNamedChild?.text ?? "";
    if (item.type === "attribute") block.attributes.set(name, item.lastNamedChild?.text ?? "");
    if (item.type !== "block" || (types && !types.has(name))) continue;
    const parts = item.namedChildren;
    const names = parts
      .slice(1)
      .filter((part) => part.type === "string_lit" || part.type === "identifier");
    block.blocks.push(
      toBlock(
        name,
        names.map((part) => stringValue(part.text) ?? part.text),
        parts,
      ),
    );
  }
  return block;
}

function literalValue({ type, text }: Node): string {
  return type === "heredoc_template"
    ? text.split(/\r?\n/).slice(1, -1).join("\n")
    : (stringValue(text) ?? text);
}

/** The value of a quoted string that interpolates nothing. */
export function stringValue(source: string | undefined): string | undefined {
  if (!source?.startsWith('"') || /(?<![$%])[$%]\{/.test(source)) return undefined;
  try {
    return (JSON.parse(source) as string).replace(/([$%])\1\{/g, "$1{");
  } catch {
    return undefined;
  }
}

export function blocksOf(parents: Block[], type: string): Block[] {
  return parents.flatMap((parent) => parent.blocks.filter((block) => block.type === type));
}
