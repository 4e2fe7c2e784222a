// Cuts the operations that the stand-in GitHub serves out of GitHub's OpenAPI description, which is
// too large to depend on.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROUTES } from "../__tests__/support/github/rest.ts";
import { PROJECT } from "./toolchain.js";

const PACKAGE = "@octokit/openapi@24.0.0";
const scratch = mkdtempSync(join(tmpdir(), "tfpr-openapi-"));
const tarball = execFileSync("npm", ["pack", "--silent", PACKAGE], {
  cwd: scratch,
  encoding: "utf8",
}).trim();
const text = execFileSync("tar", ["-xzOf", tarball, "package/generated/api.github.com.json"], {
  cwd: scratch,
  encoding: "utf8",
  maxBuffer: 2 ** 27,
});
rmSync(scratch, { recursive: true });

// Ajv takes `nullable` only beside a type.
const spec = JSON.parse(text, (_, value) =>
  value?.nullable === true && !value.type
    ? { anyOf: [{ type: "null" }, { ...value, nullable: undefined }] }
    : value,
);
const schemas = {};
const trimmed = (schema) =>
  schema &&
  JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === "$ref") {
      const name = value.split("/").pop();
      if (!(name in schemas)) {
        schemas[name] = {};
        schemas[name] = trimmed(spec.components.schemas[name]);
      }
    }
    return key === "example" ||
      (["description", "title"].includes(key) && typeof value === "string")
      ? undefined
      : value;
  });

const operations = {};
for (const route of Object.keys(ROUTES)) {
  const [method, path] = route.split(" ");
  const { requestBody, responses } =
    spec.paths[`/repos/{owner}/{repo}${path}`][method.toLowerCase()];
  const status = Object.keys(responses).find((code) => code.startsWith("2"));
  const schemaOf = (part) => trimmed(part?.content?.["application/json"].schema);
  operations[route] = {
    status: Number(status),
    request: schemaOf(requestBody),
    reply: schemaOf(responses[status]),
  };
}
const source = `${PACKAGE}, MIT licence, copyright GitHub`;
writeFileSync(
  join(PROJECT, "__tests__/fixtures/github-openapi.json"),
  `${JSON.stringify({ source, operations, components: { schemas } })}\n`,
);
