import { posix } from "node:path";
import type { Json } from "../model/plan.ts";
import type { Expression } from "./expression.ts";
import { FUNCTIONS } from "./functions.ts";

/** A value that only Terraform can work out. */
export class Unknown {
  /** What is known of it as a string, with `*` for the rest. */
  readonly pattern: string;

  constructor(pattern = "*") {
    this.pattern = pattern;
  }
}

export const UNKNOWN = new Unknown();

export type Value = string | number | boolean | null | Unknown | Value[] | { [key: string]: Value };

/** What the names in an expression stand for. */
export interface Scope {
  /** Such as `var` and `region`. */
  lookUp(namespace: string, name: string): Value;
  /** Functions of the scope's own. Unset for any other name. */
  call?(name: string, args: Value[]): Value | undefined;
}

/** That of a variable file, or a default. */
export const NO_NAMES: Scope = { lookUp: () => UNKNOWN };

/** Locals that each repeat the one before would otherwise fill the memory. */
const LONGEST_STRING = 10_000;

/** Never throws, and never guesses: what is not sure is unknown. */
export function evaluate(expression: Expression, scope: Scope): Value {
  const resultOf = (part: Expression): Value => evaluate(part, scope);
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "index": {
      const key = textOf(resultOf(expression.key));
      if (key === undefined) return UNKNOWN;
      if (expression.of.kind === "name") return scope.lookUp(expression.of.name, key);
      return memberOf(resultOf(expression.of), key);
    }
    case "template":
      return joined(expression.items.map(resultOf));
    case "tuple":
      return expression.items.map(resultOf);
    case "object": {
      const entries = expression.entries.map(([key, value]) => [
        textOf(resultOf(key)),
        resultOf(value),
      ]);
      return entries.some(([key]) => key === undefined) ? UNKNOWN : Object.fromEntries(entries);
    }
    case "call":
      return call(expression.name, expression.args.map(resultOf), scope);
    case "conditional": {
      const condition = textOf(resultOf(expression.condition));
      if (condition === "true") return resultOf(expression.whenTrue);
      return condition === "false" ? resultOf(expression.whenFalse) : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}

/** Unset unless it is a known string, number or bool. */
export function textOf(value: Value): string | undefined {
  return typeof value === "object" ? undefined : String(value);
}

/** The value as a string, with `*` for what is not known of it. */
export function patternOf(value: Value): string {
  return value instanceof Unknown ? value.pattern : (textOf(value) ?? "*");
}

export function isKnown(value: Value): value is Json {
  if (value instanceof Unknown) return false;
  return value === null || typeof value !== "object" || Object.values(value).every(isKnown);
}

function memberOf(value: Value, key: string): Value {
  if (value === null || typeof value !== "object" || value instanceof Unknown) return UNKNOWN;
  const member = Object.entries(value).find(([name]) => name === key);
  return member ? member[1] : UNKNOWN;
}

function joined(parts: Value[]): Value {
  // `"${x}"` is x itself, of whatever type.
  if (parts.length === 1) return parts[0] as Value;
  const text = parts.map(patternOf).join("");
  if (text.length > LONGEST_STRING) return UNKNOWN;
  return parts.every((part) => textOf(part) !== undefined) ? text : new Unknown(text);
}

function call(name: string, args: Value[], scope: Scope): Value {
  const own = scope.call?.(name, args);
  if (own !== undefined) return own;
  const [first = UNKNOWN] = args;
  // Its first argument is known only where it gives no error.
  if (name === "try") return isKnown(first) ? first : UNKNOWN;
  if (!args.every(isKnown)) return UNKNOWN;
  try {
    if (name === "abspath")
      return posix.resolve(scope.lookUp("path", "cwd") as string, first as string);
    const result = FUNCTIONS.get(name)?.(...args);
    const isTooLong = typeof result === "string" && result.length > LONGEST_STRING;
    return result === undefined || isTooLong ? UNKNOWN : result;
  } catch {
    // Terraform will say what is wrong with the call.
    return UNKNOWN;
  }
}
