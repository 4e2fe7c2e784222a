import { Git } from "../git/git.ts";
import { setUp } from "../init/set-up.ts";
import type { Environment } from "../model/settings.ts";
import { VOCABULARY } from "./vocabulary.ts";

/** Sets a repository up for tfpr. Returns what to print. */
export async function init(workspace: string, environment: Environment): Promise<string> {
  const paragraphs = await setUp(new Git(workspace, environment), environment, VOCABULARY);
  return paragraphs.join("\n\n");
}
