import { type Document, isSeq, parseDocument, visit, YAMLSeq } from "yaml";
import type { DeclaredStacks } from "../model/settings.ts";
import { holdsPlaceholder } from "./placeholder.ts";
import { withPlainLineEnds } from "./settings.ts";

/** What to add to the settings. */
export interface Additions {
  exclude: string[];
  stacks: DeclaredStacks[];
}

const HINTS: Record<string, string> = {
  environments: "the names that `terraform workspace list` prints",
  workspace: 'the one that you select, such as "{environment}", or `default`',
  "backend-config": "what you pass to `terraform init -backend-config`",
};

/** The whole settings file, with its comments, and with a hint beside each placeholder. */
export function withAdditions(text: string, { exclude, stacks }: Additions): string {
  const document: Document = parseDocument(withPlainLineEnds(text), { merge: true });
  const append = (key: string, items: unknown[]): void => {
    if (items.length === 0) return;
    const existing = document.get(key, true);
    const list = isSeq(existing) ? existing : new YAMLSeq();
    // The key may have no value, or come from an alias.
    const inherited: unknown[] = isSeq(existing) ? [] : (document.toJS()?.[key] ?? []);
    list.items.push(...inherited, ...items);
    if (key === "stacks") list.flow = false;
    document.contents ??= document.createNode({});
    document.set(key, list);
  };
  append("exclude", exclude);
  append(
    "stacks",
    stacks.map((entry) => nodeOf(entry, document)),
  );
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function nodeOf(entry: DeclaredStacks, document: Document): unknown {
  const written = Object.entries({
    directory: entry.directory,
    environments: entry.environments,
    workspace: entry.workspace ?? "",
    "var-files": entry.varFiles,
    "backend-config": entry.backendConfig,
  }).filter(([, value]) => value.length > 0);
  const nodes = written.map(([key, value]) => {
    const node = document.createNode(value, { flow: true });
    visit(node, {
      Scalar(_, scalar) {
        // What replaces the placeholder may need them, as `{environment}` does.
        if (holdsPlaceholder(String(scalar.value))) scalar.type = "QUOTE_DOUBLE";
      },
    });
    if (holdsPlaceholder(String(value))) node.comment = ` ${HINTS[key]}`;
    return [key, node];
  });
  return document.createNode(Object.fromEntries(nodes));
}
