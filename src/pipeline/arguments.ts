import { relativeTo } from "../config/paths.ts";
import { splitFlag } from "../config/stack-settings.ts";
import type { Environment, Mode } from "../model/settings.ts";
import type { Stack, StackDetails } from "../model/stack.ts";

// What Terraform is told about a stack. Paths are relative to its root, as they would be by hand.

/** `plan-args` come after it, and so can change it. */
const LOCK_TIMEOUT = "-lock-timeout=5m";

export function environmentFor(
  base: Environment,
  { settings, workspace }: Pick<Stack, "settings" | "workspace">,
): Environment {
  return {
    CHECKPOINT_DISABLE: "1",
    ...base,
    ...settings.env,
    TF_IN_AUTOMATION: "1",
    // A shared data directory would point one stack at another's state.
    TF_DATA_DIR: undefined,
    ...(workspace && { TF_WORKSPACE: undefined }),
  };
}

export function initArguments(stack: Stack): string[] {
  return stack.backendConfig.map(
    (entry) =>
      `-backend-config=${"file" in entry ? relativeTo(stack.directory, entry.file) : entry.setting}`,
  );
}

function varFileArguments(stack: Stack): string[] {
  return stack.varFiles.map((file) => `-var-file=${relativeTo(stack.directory, file)}`);
}

function ownArguments(stack: Stack): string[] {
  return stack.settings.planArgs
    .map(splitFlag)
    .map(({ name, value }) => (value === undefined ? `-${name}` : `-${name}=${value}`));
}

export function planArguments(stack: Stack, mode: Mode, lock: boolean): string[] {
  return [
    lock ? LOCK_TIMEOUT : "-lock=false",
    ...(mode === "normal" ? [] : [`-${mode}`]),
    ...varFileArguments(stack),
    ...ownArguments(stack),
  ];
}

export function applyArguments(stack: Stack, details: StackDetails): string[] {
  const own = (flags: RegExp): string[] => ownArguments(stack).filter((arg) => flags.test(arg));
  // A saved plan does not hold ephemeral variables. Older versions, which have none, refuse variables here.
  const variables = details.hasEphemeralVariables
    ? [...varFileArguments(stack), ...own(/^-var(-file)?=/)]
    : [];
  return [LOCK_TIMEOUT, ...own(/^-(lock|lock-timeout|parallelism)=/), ...variables];
}
