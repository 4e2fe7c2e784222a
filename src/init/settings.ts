import { DEFAULT_CONFIG } from "../config/inputs.ts";
import { PLACEHOLDER } from "../config/placeholder.ts";
import { isHosted } from "../engines/backend.ts";
import { endsBefore } from "../install/constraints.ts";
import { versionWishes } from "../install/version-files.ts";
import { groupBy, unique } from "../model/collections.ts";
import { codeList, plainText } from "../model/prose.ts";
import type { EngineName } from "../model/settings.ts";
import type { Stack } from "../model/stack.ts";
import type { Suggestion } from "../stacks/discovery/suggested-settings.ts";
import type { Repository } from "../stacks/repository.ts";
import { type CarriedOver, carryOver } from "./carry-over/carry-over.ts";
import { isPinnedByCode } from "./carry-over/stack-pins.ts";

export interface FirstSettings {
  /** What to save. Unset when none are needed, or the repository has its own. */
  text?: string;
  /** As the settings show it. */
  repository: Repository;
  paragraphs: string[];
}

const MOST_ALIKE = 5;
const NONE_MISSING = "No settings are missing.";
/** The first Terraform whose `plan` and `apply` have `-json`. */
const FIRST_WITH_JSON = "0.15.3";

type Discover = (settings: string) => Promise<Repository>;

/** What the team's other tools say, and then what the code suggests for the roots that are left. */
export async function firstSettings(found: Repository, discover: Discover): Promise<FirstSettings> {
  // The settings refuse the placeholder, but not a longer word.
  const discoverWith: Discover = (text) =>
    discover(text.replaceAll(PLACEHOLDER, `${PLACEHOLDER}_`));
  const carried = await carryOver(found, discoverWith);
  const drafted = carried.text ? await discoverWith(carried.text) : found;
  const suggestion = drafted.suggestionFor(drafted.stacks, {
    includeUnsure: true,
    draft: carried.text,
  });
  const text = suggestion?.snippet ? `${suggestion.snippet.code}\n` : carried.text;
  const repository = suggestion ? await discoverWith(text) : drafted;

  const paragraphs = [
    whatWasWritten(carried, suggestion, repository),
    listed(
      "These roots are under `exclude`, since your present tool does not run them:",
      carried.excluded,
    ),
    listed("Not carried over:", carried.left),
    unpinned(repository),
    pinnedTooOld(repository),
  ];
  return { text: text || undefined, repository, paragraphs };
}

function whatWasWritten(
  carried: CarriedOver,
  suggestion: Suggestion | undefined,
  { stacks }: Repository,
): string {
  if (!carried.text && !suggestion?.snippet) return stacks.length > 0 ? NONE_MISSING : "";
  const lines = [`Wrote ${DEFAULT_CONFIG}. Check that it is how you run Terraform by hand.`];
  const from = carried.sources.join(" and ");
  if (carried.text)
    lines.push(`It has what tfpr could take from ${from}. A run reads only these settings.`);
  lines.push(...reasonsFor(suggestion));
  if (suggestion?.howToFill) lines.push(plainText(suggestion.howToFill));
  return lines.join("\n");
}

/** Settings that exist are never rewritten. */
export function existingSettings(repository: Repository): FirstSettings {
  const suggestion = repository.suggestionFor(repository.stacks, { includeUnsure: true });
  const kept = `${DEFAULT_CONFIG} exists, and is left as it is. To carry over the settings of Atlantis, tfaction or Terramate, or a workflow's version, move it aside and run \`tfpr init\` again.`;
  return {
    repository,
    paragraphs: [kept, whatIsMissing(suggestion), unpinned(repository), pinnedTooOld(repository)],
  };
}

function whatIsMissing(suggestion: Suggestion | undefined): string {
  if (!suggestion?.snippet) return NONE_MISSING;
  const { text, snippet } = suggestion;
  return [...reasonsFor(suggestion), plainText(text), "", snippet.code].join("\n");
}

export function listed(heading: string, lines: string[]): string {
  if (lines.length === 0) return "";
  return [heading, ...unique(lines)].join("\n  ");
}

function reasonsFor(suggestion: Suggestion | undefined): string[] {
  const byRoot = new Map(suggestion?.needs.map(({ root, why }) => [root, why]));
  return [...groupBy(byRoot, ([, why]) => plainText(why))].flatMap(([why, alike]) => {
    const roots = alike.map(([root]) => root);
    if (roots.length <= MOST_ALIKE) return roots.map((root) => `  ${root}: ${why}`);
    return `  ${roots[0]}, and ${roots.length - 1} more like it: ${why}`;
  });
}

function pinnedTooOld({ stacks, sources }: Repository): string {
  const isTooOld = ({ directory, settings }: Stack): boolean => {
    const pin =
      settings.engineVersion ??
      versionWishes(sources.workspace, directory, ["terraform"])[0]?.version;
    const release = pin?.match(/^v?(0\.\d+\.\d+)$/)?.[1];
    return release !== undefined && endsBefore([release], FIRST_WITH_JSON);
  };
  const roots = unique(stacks.filter(isTooOld).map(({ directory }) => directory));
  if (roots.length === 0) return "";
  return `The Terraform that is pinned for ${plainText(codeList(roots, 3))} is older than ${FIRST_WITH_JSON}, and lacks the JSON output that tfpr reads. Upgrade it first.`;
}

/** A pin of the other engine does nothing once the settings choose one. */
function enginesOf({ settings: { engine } }: Stack): EngineName[] {
  if (engine === "terraform" || engine === "tofu") return [engine];
  return ["terraform", "tofu"];
}

function unpinned(repository: Repository): string {
  const { stacks, sources } = repository;
  const hasPin = (stack: Stack): boolean =>
    // In HCP Terraform, the workspace has the version.
    isHosted(repository.summary(stack).state.type) ||
    versionWishes(sources.workspace, stack.directory, enginesOf(stack)).length > 0 ||
    isPinnedByCode(stack, repository);
  const unset = stacks.filter(({ settings }) => !settings.engineVersion);
  const roots = [...new Map(unset.map((stack) => [stack.directory, stack])).values()]
    .filter((stack) => !hasPin(stack))
    .map(({ directory }) => directory);
  if (roots.length === 0) return "";
  return `No version file or setting pins ${plainText(codeList(roots, 3))}, so tfpr may run any version that \`required_version\` allows, and an apply writes that version into the state. To keep yours, set \`engine-version\`.`;
}
