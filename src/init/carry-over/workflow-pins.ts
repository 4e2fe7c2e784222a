import { posix } from "node:path";
import validRange from "semver/ranges/valid.js";
import { isWithin, repositoryPath } from "../../config/paths.ts";
import type { EngineName } from "../../model/settings.ts";
import { dataIn } from "../../stacks/discovery/pipelines.ts";
import type { Repository } from "../../stacks/repository.ts";

/** A version that a workflow's job sets up. */
export interface WorkflowPin {
  file: string;
  engine: EngineName;
  /** Unset when an expression gives it. */
  version?: string;
  /** The folders that the job names. With none, it may run any stack. */
  folders: string[];
  /** It may plan or apply. A job that only lints writes no state. */
  deploys: boolean;
  /** It says that it applies, and so gives the state its version. */
  applies: boolean;
}

type Mapping = Record<string, unknown>;

const WORKFLOW_OR_ACTION = /^\.github\/(workflows\/[^/]+|.*\/action)\.ya?ml$/;
const VERSION_INPUT = /^(terraform|tf|(?:open)?tofu)[-_]version$/i;
const ENGINE_IMAGE = /\b(?:hashicorp|opentofu)\/(terraform|opentofu):([^@]+)/;
const FOLDER_INPUT = /^(\w+[-_])?(dir|directory|path)$/i;
export const ANY = "latest";
/** Somebody's own installer. Those of the engines' makers read no variable. */
const INSTALLER = /^(?!hashicorp\/|opentofu\/)(?=.*(terraform|tofu)).*(setup|install)/i;
const DEPLOYS = /\b(plan|apply|deploy)\b/i;
const APPLIES = /\b(apply|deploy)\b/i;

export function workflowPins(
  repository: Pick<Repository, "tree" | "sources" | "roots">,
): WorkflowPin[] {
  const files = [...repository.tree.paths].filter((path) => WORKFLOW_OR_ACTION.test(path));
  const documents = new Map(files.map((file) => [file, mapping(dataIn(file, repository))]));
  const holdsRoot = (folder: string): boolean =>
    folder !== "." && [...repository.roots].some((root) => isWithin(root, folder));
  return [...documents].flatMap(([file, document]) => {
    const jobs = document.runs ? [document.runs] : Object.values(mapping(document.jobs));
    return jobs.map(mapping).flatMap((job) => {
      const steps = [job.steps].flat().map(mapping);
      const resolve = (value: unknown, step: Mapping = {}): string | undefined =>
        resolved(String(value), {
          env: { ...mapping(document.env), ...mapping(job.env), ...mapping(step.env) },
          inputs: defaultsOf(document),
        });
      const places = [
        job.with,
        mapping(job.defaults ?? document.defaults).run,
        ...steps,
        ...steps.map((step) => step.with),
      ];
      const folders = places
        .flatMap((place) =>
          Object.entries(mapping(place)).filter(([key]) => FOLDER_INPUT.test(key)),
        )
        .flatMap(([, value]) => repositoryPath(resolve(value) ?? ".") ?? [])
        .filter(holdsRoot);
      const deploys = "uses" in job || DEPLOYS.test(JSON.stringify(steps));
      const applies = APPLIES.test(JSON.stringify([job.uses, job.with, steps]));
      const setUps = [job, ...steps].filter(setsUpEngine);
      if (setUps.length === 0 && deploys) setUps.push(installedByHand(document, job, steps));
      return setUps.flatMap((step) =>
        Object.entries(inputsOf(step)).flatMap(([key, value]): WorkflowPin[] => {
          const program = key.match(VERSION_INPUT)?.[1];
          const version = resolve(value, step);
          // Those who call it give the version, and name their folders.
          const isPassedIn =
            /\binputs\./.test(String(value)) &&
            (!version || isOnlyOverridden(file, value, documents));
          if (!program || isPassedIn) return [];
          const engine = /tofu/i.test(`${program} ${step.uses}`) ? "tofu" : "terraform";
          return [{ file, engine, version: asConstraint(version), folders, deploys, applies }];
        }),
      );
    });
  });
}

/** The set-up actions take npm's ranges, in which `~1.5` is any 1.5. Unset for anything else. */
function asConstraint(version: string | undefined): string | undefined {
  if (version === undefined) return undefined;
  if (version === "" || version === ANY) return ANY;
  if (/^v?\d+(\.\d+|\.x){0,1}(\.\d+(-[\w.]+)?|\.x)?$/.test(version) && !version.endsWith("x.x"))
    return version.replace(/^v/, "");
  const range = validRange(version);
  if (!range || /[|*]/.test(range)) return undefined;
  return range.replaceAll("-0", "").replaceAll(" ", ", ");
}

/** Whether the file has callers, and each gives the input a value of its own. */
function isOnlyOverridden(file: string, value: unknown, documents: Map<string, Mapping>): boolean {
  const input = String(value).match(/\binputs\.([\w-]+)/)?.[1] ?? "";
  const calls = [...documents.values()]
    .flatMap(({ jobs }) => Object.values(mapping(jobs)).map(mapping))
    .flatMap((job) => [job, ...[job.steps].flat().map(mapping)])
    .filter(({ uses }) => uses === `./${file}` || uses === `./${posix.dirname(file)}`);
  return calls.length > 0 && calls.every((call) => input in mapping(call.with));
}

function setsUpEngine(step: Mapping): boolean {
  return Object.keys(inputsOf(step)).some((key) => VERSION_INPUT.test(key));
}

/** A job's container, or a variable that its steps install by, as if a step set it up. */
function installedByHand(document: Mapping, job: Mapping, steps: Mapping[]): Mapping {
  const image = String(mapping(job.container).image ?? job.container);
  const [, program, tag] = image.match(ENGINE_IMAGE) ?? [];
  if (program) return { with: { [`${program}_version`]: tag } };
  const commands = steps.map((step) => step.run ?? "").join("\n");
  const variables = [document, job, ...steps].flatMap((one) => Object.entries(mapping(one.env)));
  const installers = steps.map((step) => String(step.uses)).filter((one) => INSTALLER.test(one));
  const used = variables.filter(
    ([name]) => VERSION_INPUT.test(name) && (installers.length > 0 || commands.includes(name)),
  );
  // `TF_VERSION` may be that of either engine.
  const uses = /\b(open)?tofu\b/.test(`${commands} ${installers}`) ? "tofu" : "terraform";
  return { uses, with: Object.fromEntries(used) };
}

function inputsOf(step: Mapping): Mapping {
  const action = String(step.uses);
  const inputs = mapping(step.with);
  // It chooses the engine even when it names no version.
  if (action.startsWith("opentofu/setup-opentofu@")) return { tofu_version: ANY, ...inputs };
  // Some actions take the version from a variable.
  const isGiven = Object.keys(inputs).some((key) => VERSION_INPUT.test(key));
  if (!isGiven && /terraform|tofu/i.test(action)) return { ...mapping(step.env), ...inputs };
  return inputs;
}

function defaultsOf(document: Mapping): Mapping {
  const declared = [document, ...Object.values(mapping(document.on))].flatMap((place) =>
    Object.entries(mapping(mapping(place).inputs)),
  );
  return Object.fromEntries(declared.map(([name, input]) => [name, mapping(input).default]));
}

/** Unset when it depends on more than the file's own `env` and its inputs' defaults. */
function resolved(text: string, names: Record<string, Mapping>): string | undefined {
  const filled = text.replace(/\$\{\{\s*(env|inputs)\.([\w-]+)\s*\}\}/g, (whole, context, name) =>
    String(names[context]?.[name] ?? whole),
  );
  return filled.includes("${{") ? undefined : filled.trim();
}

function mapping(value: unknown): Mapping {
  if (typeof value !== "object" || value === null) return {};
  return value as Mapping;
}
