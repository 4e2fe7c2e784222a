import { posix } from "node:path";
import { stringify } from "yaml";
import { isWithin, relativeTo } from "../../config/paths.ts";
import { groupBy } from "../../model/collections.ts";
import { type Note, type Prose, prose } from "../../model/prose.ts";
import type { EnvironmentFiles } from "./layouts.ts";

const SHARED_NAME = /^_?(common|shared|global|base|defaults?|all)?$/i;

/** Without those that only hold what all environments share. */
export function realEnvironments(environments: EnvironmentFiles[]): EnvironmentFiles[] {
  return environments.filter(
    ({ name, backendFiles }) => name !== "" && (backendFiles.length > 0 || !SHARED_NAME.test(name)),
  );
}

/** An environment with a backend file in each of several folders, such as regions, is several stacks. */
function byState(environment: EnvironmentFiles): EnvironmentFiles[] {
  const { name, varFiles, backendFiles } = environment;
  if (
    backendFiles.length < 2 ||
    new Set(backendFiles.map(posix.dirname)).size < backendFiles.length
  )
    return [environment];
  return backendFiles.map((file) => ({
    name: `${name}-${posix.basename(posix.dirname(file))}`,
    varFiles: varFiles
      .filter((path) => isWithin(file, posix.dirname(path)))
      .sort((one, other) => posix.dirname(one).length - posix.dirname(other).length),
    backendFiles: [file],
    otherBackendFiles: [],
  }));
}

/** Says why discovery will not guess a root's state, with the likeliest settings to paste. */
export function needsSettings(
  root: string,
  environments: EnvironmentFiles[],
  why: Prose,
  usesWorkspaces = false,
): Note {
  const whole = realEnvironments(environments);
  const shared = environments.filter((environment) => !whole.includes(environment));
  const real = whole.flatMap(byState);
  const entries = (real.length > 0 ? real : [undefined]).map((own) => {
    const list = (pick: (files: EnvironmentFiles) => string[]): string[] =>
      [...shared, ...(own ? [own] : [])].flatMap(pick).map((path) =>
        relativeTo(root, path)
          .split(/(?<=[/.])|(?=[/.])/)
          .map((part) => (part === own?.name ? "{environment}" : part))
          .join(""),
      );
    const backendFiles = (files: EnvironmentFiles): string[] => [
      ...files.backendFiles,
      ...files.otherBackendFiles,
    ];
    const hasOwnState = own !== undefined && backendFiles(own).length > 0;
    const workspace =
      (own ? !hasOwnState : usesWorkspaces) || usesWorkspaces
        ? own
          ? "{environment}"
          : "default"
        : undefined;
    return {
      name: own?.name,
      rest: {
        workspace,
        "var-files": list((files) => files.varFiles),
        "backend-config": list(backendFiles),
      },
    };
  });
  const stacks = [...groupBy(entries, ({ rest }) => JSON.stringify(rest)).values()].map(
    (alike) => ({
      directory: root,
      environments: real.length > 0 ? alike.map(({ name }) => name) : undefined,
      ...alike[0]?.rest,
    }),
  );
  return {
    level: "warning",
    text: prose`${root} needs settings: ${why}, and tfpr never guesses a state. Add this to \`.github/tfpr.yml\`, **after checking that it is how you run it by hand** (\`backend-config\` takes files and \`key=value\`):`,
    snippet: {
      language: "yaml",
      code: stringify({ stacks }, { aliasDuplicateObjects: false }).trimEnd(),
    },
  };
}
