import { isWithin } from "../../config/paths.ts";
import { PLACEHOLDER } from "../../config/placeholder.ts";
import type { WrittenStackSettings } from "../../config/schema.ts";
import { asConstraints, fits, pinnedVersion } from "../../install/constraints.ts";
import { type VersionWish, versionWishes } from "../../install/version-files.ts";
import { unique } from "../../model/collections.ts";
import { unlessUserError } from "../../model/errors.ts";
import type { Stack } from "../../model/stack.ts";
import type { Repository } from "../../stacks/repository.ts";
import { ANY, type WorkflowPin } from "./workflow-pins.ts";

/** One object for all stacks, since the repository reads them anew for each environment. */
const NO_VARIABLES = {};

/** What the workflows ask of a stack. `left` gets what is in doubt. */
export function pinFor(
  stack: Stack,
  pins: WorkflowPin[],
  repository: Repository,
  left: string[],
): WrittenStackSettings {
  const own = pins.filter(({ folders }) => folders.some((one) => isWithin(stack.directory, one)));
  const general = pins.filter(({ folders }) => folders.length === 0);
  const deploying = (some: WorkflowPin[]): WorkflowPin[] => some.filter(({ deploys }) => deploys);
  const chosen =
    [deploying(own), deploying(general), own, general].find((some) => some.length > 0) ?? [];
  const [wish] = versionWishes(repository.sources.workspace, stack.directory, [
    "terraform",
    "tofu",
  ]);
  const known = chosen.filter(({ version }) => version !== undefined && version !== ANY);
  const allowed = known.filter((pin) => isAllowed(pin, stack, repository));
  const isTofu = chosen.length > 0 && chosen.every(({ engine }) => engine === "tofu");
  const engine: WrittenStackSettings = isTofu ? { engine: "tofu" } : {};
  if (wish && isAllowed({ engine: wish.name, version: wish.version }, stack, repository))
    return besideVersionFile(wish, stack, { chosen, allowed }, left);
  if (wish) {
    left.push(`The ${wish.version} in ${wish.file}, where \`required_version\` does not allow it.`);
    const exact = pinnedVersion(requiredBy(stack, repository));
    if (exact || allowed.length === 0) return { ...engine, "engine-version": exact ?? PLACEHOLDER };
  }
  if (allowed.length < known.length)
    left.push(
      `The version in ${filesOf(known.filter((pin) => !allowed.includes(pin)))}, where \`required_version\` does not allow it.`,
    );
  const [first] = allowed;
  if (!first) {
    const computed = chosen.filter(({ version }) => version === undefined);
    if (computed.length > 0 && !isPinnedByCode(stack, repository))
      left.push(
        `The version in ${filesOf(computed)}, which the job works out. Pin it in \`engine-version\`.`,
      );
    return engine;
  }
  const versions = unique(allowed.map((pin) => `${pin.engine} ${pin.version}`));
  if (versions.length > 1) {
    left.push(`${filesOf(allowed)} set up several versions: ${versions.join("; ")}.`);
    return { "engine-version": PLACEHOLDER };
  }
  return { ...(first.engine === "tofu" && { engine: "tofu" }), "engine-version": first.version };
}

/** A file that only laptops read falls behind, and the state has the version that applied it. */
function besideVersionFile(
  wish: VersionWish,
  { directory }: Stack,
  { chosen, allowed }: { chosen: WorkflowPin[]; allowed: WorkflowPin[] },
  left: string[],
): WrittenStackSettings {
  const others = allowed.filter(({ version }) => version !== wish.version.replace(/^v/, ""));
  const [first] = others;
  if (!first) return {};
  const isRootsOwn = directory !== "." && isWithin(wish.file, directory);
  const agrees = ({ engine, version, folders }: WorkflowPin): boolean =>
    engine === wish.name && version === first.version && (folders.length > 0 || !isRootsOwn);
  const isExact = /^\d+\.\d+\.\d+/.test(first.version ?? "");
  if (!isExact || !chosen.every(agrees) || !chosen.some(({ applies }) => applies)) {
    left.push(`The version in ${filesOf(others)}: ${wish.file} names another, and tfpr uses that.`);
    return {};
  }
  left.push(
    `The ${wish.version} in ${wish.file}: your workflows run ${first.version}, so \`engine-version\` has that. Remove the setting once the file agrees.`,
  );
  return { "engine-version": first.version };
}

function filesOf(pins: WorkflowPin[]): string {
  return unique(pins.map(({ file }) => file)).join(", ");
}

export function isPinnedByCode(stack: Stack, repository: Repository): boolean {
  return pinnedVersion(requiredBy(stack, repository)) !== undefined;
}

function isAllowed(
  { engine, version = "" }: { engine: string; version?: string },
  stack: Stack,
  repository: Repository,
): boolean {
  const allows = (): boolean => {
    const exact = pinnedVersion(asConstraints(version));
    return !exact || fits(exact, { wanted: [], required: requiredBy(stack, repository) });
  };
  return engine === "tofu" || (unlessUnreadable(allows) ?? true);
}

function requiredBy(stack: Stack, repository: Repository): string[] {
  const read = (): string[] => repository.inspect(stack, NO_VARIABLES).requiredVersions.terraform;
  return unlessUnreadable(read) ?? [];
}

/** A stack that cannot be read says so when it is listed or planned. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    return unlessUserError(error);
  }
}
