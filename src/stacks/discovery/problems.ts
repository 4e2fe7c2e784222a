import { relativeTo } from "../../config/paths.ts";
import { isExact, stackMatcher } from "../../config/patterns.ts";
import { cached, groupBy } from "../../model/collections.ts";
import { codeList, type Note, prose } from "../../model/prose.ts";
import type { Environment } from "../../model/settings.ts";
import type { Stack } from "../../model/stack.ts";
import type { Impact, Layout } from "../impact/affected.ts";
import { VAR_FILE } from "../terraform-files.ts";
import type { FoundStack } from "./find-stacks.ts";
import { backendType, environmentsOf } from "./layouts.ts";
import { needsSettings } from "./needs-settings.ts";
import { stateLocation } from "./state-location.ts";

/** What is wrong with how a stack is set up, as opposed to its code. */
export class Problems {
  readonly #scope: Layout;
  #sharers?: Map<string, Stack[]>;
  readonly #matchesAny = new Map<string, boolean>();

  constructor(scope: Layout) {
    this.#scope = scope;
  }

  /** A plan without them would quietly use the variables' defaults. */
  unloadedFiles({ directory, isDeclared }: FoundStack, impact: Impact): Note[] {
    const { tree, sources } = this.#scope;
    const type = backendType(sources.backendOf(directory));
    const files = isDeclared ? [] : tree.valueFilesOf(directory);
    // Those of an excluded environment have their use too.
    const ofEnvironments = environmentsOf(directory, files, type).flatMap(
      ({ name, varFiles, backendFiles }) => (name && backendFiles.length > 0 ? varFiles : []),
    );
    const unloaded = files.filter(
      (path) =>
        VAR_FILE.test(path) &&
        !/(^|\/)(tests?|examples?|sample)[./]|[._-](example|sample)\./.test(
          relativeTo(directory, path),
        ) &&
        !ofEnvironments.includes(path) &&
        !impact.isUsed(path),
    );
    return unloaded.length > 0
      ? [
          {
            level: "warning",
            text: prose`This plan does not load ${codeList(unloaded)}. If it should, declare the root under \`stacks\` in the settings, with its \`var-files\`.`,
          },
        ]
      : [];
  }

  /** Why the stack cannot be planned. */
  of(stack: FoundStack, modules: string[], environment: Environment): Note | undefined {
    const { sources, tree, stacks } = this.#scope;
    const { directory, settings } = stack;
    if (stack.problem) return stack.problem;
    if (sources.filesIn(directory).length === 0) {
      return {
        level: "warning",
        text: prose`The settings declare a stack in ${directory}, which has no Terraform files. Correct or remove that entry of \`stacks\`.`,
      };
    }
    const backend = sources.backendOf(directory);
    const hasWorkspace =
      stack.isDeclared ||
      settings.env.TF_WORKSPACE ||
      environment.TF_WORKSPACE ||
      ["cloud", "remote"].includes(backendType(backend));
    if (
      !hasWorkspace &&
      [directory, ...modules].some((one) =>
        sources.outlinesIn(one).some((outline) => outline.readsWorkspace),
      )
    ) {
      const environments = environmentsOf(
        directory,
        tree.valueFilesOf(directory),
        backendType(backend),
      );
      return needsSettings(
        directory,
        environments,
        prose`it reads \`terraform.workspace\` with no workspace set`,
        true,
      );
    }
    const unmatched = settings.dependsOn.find(
      (pattern) =>
        !isExact(pattern) &&
        !cached(this.#matchesAny, pattern, () => stacks.some(stackMatcher([pattern]))),
    );
    if (unmatched)
      return {
        level: "warning",
        text: prose`${unmatched} in \`depends-on\` matches no stack. Correct it, or start it with \`=\` if that stack may be absent.`,
      };

    this.#sharers ??= groupBy(
      stacks.filter((one) => !one.problem),
      (one) => stateLocation(one, sources),
    );
    const sharers = this.#sharers.get(stateLocation(stack, sources)) ?? [];
    if (sharers.length < 2) return undefined;
    return {
      level: "warning",
      text: prose`${codeList(sharers.map(({ id }) => id))} resolve to one state, so each would destroy what the other built. Give each its own backend key or workspace.`,
    };
  }
}
