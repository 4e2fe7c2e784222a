import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../model/errors.ts";
import { LIMITS, mebibytes } from "../model/limits.ts";
import type { Settings, Vocabulary } from "../model/settings.ts";
import { DEFAULT_CONFIG } from "./inputs.ts";
import { mistakesIn } from "./mistakes.ts";
import { parseSettings } from "./settings.ts";

/** Only the default file may be absent. */
export function loadSettings(workspace: string, config: string, vocabulary: Vocabulary): Settings {
  const path = join(workspace, config);
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) {
    if (config !== DEFAULT_CONFIG) {
      throw new UserError(
        `The \`config\` input names ${config}, which is not a file. Give a path from the repository's top.`,
      );
    }
    // Ignoring it would quietly drop settings such as `protect`.
    if (existsSync(path.replace(/\.yml$/, ".yaml"))) {
      throw new UserError(
        `tfpr reads ${config}, but the file here ends in .yaml. Rename it, or name it in the \`config\` input.`,
      );
    }
    return parseSettings("", config, vocabulary);
  }
  if (file.size > LIMITS.settingsFileBytes) {
    throw new UserError(
      `${config} is larger than ${mebibytes(LIMITS.settingsFileBytes)}, which is tfpr's limit. Use patterns in place of long lists.`,
    );
  }
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes("\0")) throw new UserError(`${config} is not UTF-8 text. Save it as UTF-8.`);
  return parseSettings(text, config, vocabulary, mistakesIn);
}
