import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../../scripts/toolchain.js";
import { ACTIONS } from "./github/store.ts";
import { data, root, settings } from "./terraform-code.ts";
import type { World } from "./world.ts";

export const SAMPLE = join(PROJECT, "__tests__/fixtures/stored/format-1-history.json");

/**
 * A history as scripts/record-release.ts plays it. The sample holds what the release then stored.
 */
export const FIRST_COMMIT = {
  ...Object.assign({}, ...["app", "dns", "gate", "queue"].map((name) => root(name))),
  ...settings({ tflint: "off", overrides: [{ match: "gate", apply: "manual" }] }),
};
export const MERGES = [
  {
    fate: "applied",
    files: { "app/main.tf": data("a"), "dns/main.tf": data("a"), "gate/main.tf": data("a") },
  },
  { fate: "applied", files: { "app/main.tf": data("a", '"2"') } },
  { fate: "not planned", files: { "dns/main.tf": data("a", '"2"') } },
  { fate: "dropped", files: { "queue/main.tf": data("a") } },
];

/** Merges the first pull requests again, and gives them the statuses and comments of the sample. */
export function replayRelease(world: World, count: number) {
  const { merges, states } = JSON.parse(readFileSync(SAMPLE, "utf8"));
  for (const [name, state] of states) world.state.states.set(name, state);
  return MERGES.slice(0, count).map(({ files }, index) => {
    const { sha, headSha, planComments, applyComments, statuses } = merges[index];
    const pull = world.openPull(files);
    const comment = (body: string) => world.github.comment(pull.issue.number, body, ACTIONS);
    planComments.forEach(comment);
    const push = pull.merge();
    pull.issue.pull.headSha = headSha;
    for (const status of statuses) world.github.addStatus(push.sha, status);
    for (const body of applyComments) comment(body.replace(sha.slice(0, 7), push.sha.slice(0, 7)));
    return { pull, push };
  });
}
