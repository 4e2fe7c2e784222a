import { join, posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { messageOf, UserError } from "../model/errors.ts";
import { filesAbove, readText } from "../system/files.ts";
import { asConstraints } from "./constraints.ts";
import type { ToolName } from "./releases.ts";

/** In a directory, the first that names the program counts. */
export const VERSION_FILES = [
  ".terraform-version",
  ".opentofu-version",
  ".terragrunt-version",
  ".tool-versions",
  "mise.toml",
  ".mise.toml",
];

export interface VersionWish {
  name: ToolName;
  /** Throws when the file's text is no version, which matters only if it is used. */
  constraints(required?: string[]): string[];
  /** Relative to the repository. */
  file: string;
}

/** What the version files in and above a directory ask of these programs, nearest first. */
export function versionWishes(top: string, directory: string, names: ToolName[]): VersionWish[] {
  return filesAbove(top, directory, VERSION_FILES).flatMap((file) => {
    const naming = <T>(read: () => T): T => {
      try {
        return read();
      } catch (error) {
        throw new UserError(`${file} cannot be read: ${messageOf(error)}`);
      }
    };
    const versions = naming(() => versionsIn(posix.basename(file), readText(join(top, file))));
    return names.flatMap((name): VersionWish[] => {
      const wish = versions.get(name === "tofu" ? "opentofu" : name);
      return wish
        ? [{ name, file, constraints: (required) => naming(() => asConstraints(wish, required)) }]
        : [];
    });
  });
}

function versionsIn(fileName: string, text: string): Map<string, string | undefined> {
  if (text.includes("\0")) throw new Error("it is not UTF-8 text. Save it as UTF-8.");
  if (fileName.endsWith(".toml")) {
    const tools = Object.entries(parseToml(text).tools ?? {});
    // A key may name mise's source, as in `aqua:hashicorp/terraform`.
    return new Map(
      tools.map(([key, value]) => [key.replace(/.*[:/]/, "").toLowerCase(), miseVersion(value)]),
    );
  }
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/#.*/, "").trim())
    .filter(Boolean);
  if (fileName !== ".tool-versions")
    return new Map([[fileName.slice(1, -"-version".length), lines[0]]]);
  return new Map(
    lines
      .map((line) => line.toLowerCase().split(/\s+/))
      .map(([name = "", version]) => [name, version]),
  );
}

/** A version, a table with one, or a list of those. */
function miseVersion(value: unknown): string {
  const [first] = [value].flat();
  return String((first as { version?: unknown } | undefined)?.version ?? first).trim();
}
