// Whether an entry of `protect` can match the address of a resource that a plan destroys.

/** A name, and perhaps an instance's key. */
const STEP =
  /([\p{L}\p{M}\p{N}_*-]+)(?:\[(?:[\d*]+|"(?:[^"\\]|\\.)*"|"[^"\]]*\*|\*[^"\]]*")\]?)?/gu;
const ADDRESS = new RegExp(`^${STEP.source}(?:\\.${STEP.source})*$`, "u");

/** What the next step of an address is. */
type Expected = "module or type" | "module name" | "resource name" | "nothing";
const ANYTHING: Expected[] = ["module or type", "module name", "resource name", "nothing"];

export function canBeAddress(entry: string): boolean {
  const text = entry.replaceAll("{environment}", "*");
  // `a[0` and `a["x` match nothing, but a star may stand for the rest of a key.
  if (!ADDRESS.test(text) || /\[[^\]]*[^\]*]$/.test(text)) return false;
  let expected: Expected[] = ["module or type"];
  for (const [, name = ""] of text.matchAll(STEP))
    expected = [...new Set(expected.flatMap((one) => after(one, name)))];
  return expected.length > 0;
}

function after(expected: Expected, name: string): Expected[] {
  const hasStar = name.includes("*");
  switch (expected) {
    case "module name":
      return hasStar ? ANYTHING : ["module or type"];
    case "resource name":
      return ["nothing"];
    case "nothing":
      return [];
    default:
      if (name === "module") return ["module name"];
      if (hasStar && "module".startsWith(name.split("*")[0] ?? "")) return ANYTHING;
      if (hasStar) return /^[a-z]/.test(name) ? ["resource name", "nothing"] : [];
      // A type is its provider's name, an underscore and more.
      return /^[a-z][a-z\d-]*_/.test(name) ? ["resource name"] : [];
  }
}

/** Unset for an entry that can be an address. */
export function protectMistake(entry: string): string | undefined {
  if (canBeAddress(entry)) return undefined;
  const why = `\`${entry}\` in \`protect\` cannot be a resource's address, so it protects nothing.`;
  if (/(^|\.)(data|ephemeral)\./.test(entry))
    return `${why} A plan never destroys a data source: name the resource that it reads.`;
  const meant = addressesMeantBy(entry);
  if (meant.length > 0) return `${why} Did you mean \`${JSON.stringify(meant)}\`?`;
  return `${why} Write an address as a plan shows it, such as \`module.db.aws_db_instance.main\`, with \`*\` for any text.`;
}

/** From a pasted line of a plan or of code, a list in one string, or an address that is nearly one. */
function addressesMeantBy(entry: string): string[] {
  const words = entry
    .replace(/^(?:resource|(module))\s+"([^"]+)"(?:\s+"([^"]+)")?.*/, (_, ...names: string[]) =>
      names.slice(0, 3).filter(Boolean).join("."),
    )
    .replaceAll("\\", "")
    .replace(/\['?([a-z][\w-]*)'?\]/gi, '["$1"]')
    .split(/[\s,;=]+/)
    .map((word) => word.replace(/^["'`#!^]+|["'`:.$]+$/g, "").replace(/^resource\./, ""));
  if (words.length > 1) return words.filter((word) => word.includes(".") && canBeAddress(word));
  const [word = ""] = words;
  const withoutAttribute = word.replace(/\.[^.]*$/, "");
  const forms = [word, word.toLowerCase(), withoutAttribute, `module.${word}`];
  return forms.filter((form) => form.includes(".") && canBeAddress(form)).slice(0, 1);
}
