import { posix } from "node:path";

/** A folder of another repository. */
export interface GitSource {
  url: string;
  /** Empty for the default branch. */
  ref: string;
  /** `.` for the top. */
  folder: string;
}

const FORCED = /^git::/;
const SHORT_FORM = /^((?:github\.com|gitlab\.com|bitbucket\.org)\/[^/]+\/[^/]+?)(?:\.git)?(\/.*)?$/;

/** Reads a `source` as Terraform and Terragrunt do. Unset when git does not fetch it. */
export function gitSourceOf(source: string): GitSource | undefined {
  const [address = "", query] = source.replace(FORCED, "").split("?");
  // They check the ref out in a clone, where a branch also goes by that of `origin`.
  const ref = new URLSearchParams(query).get("ref")?.replace(/^origin\//, "") ?? "";
  // The first `//` that is not that of a scheme.
  const [url = "", inside = ""] = address.split(/(?<!:\/?)\/\/(.*)/);
  const folderOf = (above = ""): string => posix.join(".", above, inside, ".");

  const [, repository, above] = url.match(SHORT_FORM) ?? [];
  if (repository) return { url: `https://${repository}.git`, ref, folder: folderOf(above) };
  if (FORCED.test(source) || url.startsWith("git@")) return { url, ref, folder: folderOf() };
  return undefined;
}
