import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { PROJECT } from "../../../scripts/toolchain.js";

const spec = JSON.parse(
  readFileSync(join(PROJECT, "__tests__/fixtures/github-openapi.json"), "utf8"),
);
const ajv = addFormats(new Ajv({ strict: false, logger: false }));
const validators = new Map();

function faults(schema: object, value: unknown) {
  if (!validators.has(schema))
    validators.set(schema, ajv.compile({ ...schema, components: spec.components }));
  const validate = validators.get(schema);
  return validate(value) ? undefined : ajv.errorsText(validate.errors);
}

const BY_FORMAT = {
  "date-time": "2026-01-01T00:00:00Z",
  uri: "https://github.example/",
  email: "test@example.com",
};
const BY_TYPE = { string: "", integer: 1, number: 1, boolean: false };

/** The value with every required field that it lacks. */
function completed(schema, value) {
  if (schema.$ref) return completed(spec.components.schemas[schema.$ref.split("/").pop()], value);
  if (value === undefined && (schema.nullable || schema.type === "null"))
    return schema.enum?.[0] ?? null;
  const [first] = schema.anyOf ?? schema.oneOf ?? schema.allOf ?? [];
  if (first) return completed(first, value);
  if (schema.type === "array") return (value ?? []).map((item) => completed(schema.items, item));
  if (schema.type !== "object")
    return value ?? schema.enum?.[0] ?? BY_FORMAT[schema.format] ?? BY_TYPE[schema.type];
  const keys = [...(schema.required ?? []), ...Object.keys(value ?? {})].filter(
    (key) => schema.properties[key],
  );
  return Object.fromEntries(
    keys.map((key) => [key, completed(schema.properties[key], value?.[key])]),
  );
}

export function requestFaults(route: string, body: unknown) {
  const { request } = spec.operations[route];
  return request && faults(request, body);
}

export function replyTo(route: string, fields: unknown) {
  const { status, reply } = spec.operations[route];
  if (!reply) return { status };
  const body = completed(reply, fields);
  const wrong = faults(reply, body);
  if (wrong) throw new Error(`The reply to ${route} breaks GitHub's description: ${wrong}`);
  return { status, body };
}
