import { posix } from "node:path";
import type { Json } from "../model/plan.ts";

/** Gives undefined, or throws, for arguments that it does not handle. */
type HclFunction = (...args: Json[]) => Json | undefined;

function text(value: Json | undefined): string {
  if (value === undefined || typeof value === "object") throw new TypeError("Not a string.");
  return String(value);
}

function list(value: Json | undefined): Json[] {
  if (!Array.isArray(value)) throw new TypeError("Not a list.");
  return value;
}

function map(value: Json | undefined): Record<string, Json> {
  if (!value || typeof value !== "object" || Array.isArray(value))
    throw new TypeError("Not a map.");
  return value;
}

function truth(value: Json | undefined): boolean {
  if (!/^(true|false)$/.test(text(value))) throw new TypeError("Not a bool.");
  return text(value) === "true";
}

/** tfpr converts no value to its declared type, so it cannot tell whether `"1"` equals `1`. */
function equals(one: Json | undefined, other: Json | undefined): boolean {
  if (one === null || other === null) return one === other;
  if (typeof one !== typeof other) throw new TypeError("Not of one type.");
  return text(one) === text(other);
}

function format(pattern: Json | undefined, ...values: Json[]): string | undefined {
  if (/%[^sdv]/.test(text(pattern))) return undefined;
  return text(pattern).replace(/%[sdv]/g, () => text(values.shift()));
}

function replace(whole: Json, part: Json, by: Json): string | undefined {
  const isRegExp = /^\/.*\/$/s.test(text(part));
  return isRegExp ? undefined : text(whole).replaceAll(text(part), () => text(by));
}

/** Those that names of sources, paths and states are commonly built with. */
export const FUNCTIONS = new Map(
  Object.entries<HclFunction>({
    "==": equals,
    "!=": (one, other) => !equals(one, other),
    "!": (value) => !truth(value),
    "&&": (one, other) => truth(one) && truth(other),
    "||": (one, other) => truth(one) || truth(other),
    basename: (path) => posix.basename(text(path)),
    coalesce: (...values) => values.find((value) => value !== null && value !== ""),
    concat: (...lists) => lists.flatMap(list),
    contains: (items, wanted) => list(items).some((item) => equals(item, wanted)),
    dirname: (path) => posix.dirname(posix.normalize(`${text(path)}_`)),
    element: (items, index) => list(items)[Number(text(index)) % list(items).length],
    format,
    join: (separator, ...lists) => lists.flatMap(list).map(text).join(text(separator)),
    keys: (values) => Object.keys(map(values)).sort(),
    length: (values) => (Array.isArray(values) ? values : Object.keys(map(values))).length,
    lookup: (values, key, fallback) =>
      Object.hasOwn(map(values), text(key)) ? map(values)[text(key)] : fallback,
    lower: (value) => text(value).toLowerCase(),
    merge: (...maps) => Object.assign({}, ...maps.map(map)),
    replace,
    split: (separator, value) => text(value).split(text(separator)),
    tolist: list,
    tomap: map,
    toset: (items) => [...new Set(list(items).map(text))].sort(),
    tostring: text,
    trimprefix: (value, prefix) =>
      text(value).slice(text(value).startsWith(text(prefix)) ? text(prefix).length : 0),
    trimspace: (value) => text(value).trim(),
    trimsuffix: (value, suffix) =>
      text(value).endsWith(text(suffix))
        ? text(value).slice(0, text(value).length - text(suffix).length)
        : text(value),
    upper: (value) => text(value).toUpperCase(),
  }),
);
