import { unique } from "../../model/collections.ts";
import type { Json } from "../../model/plan.ts";
import type { Dependency, MockShape } from "../../model/stack.ts";
import type { Outputs } from "./dependency-outputs.ts";

/**
 * The outputs for which a mock may have stood in, such as `dependency.vpc.outputs.id`. `given` is
 * all that Terragrunt got of real outputs, by directory. In doubt, a mock counts as used.
 */
export function mocksUsed(
  dependencies: Dependency[],
  given: ReadonlyMap<string, Outputs>,
): string[] {
  const mocked = dependencies.flatMap((dependency) => {
    // Another block may be why Terragrunt asked for them.
    const isRead = dependency.readsOutputs ?? dependencies.length === 1;
    const outputs = isRead ? given.get(dependency.directory ?? "") : undefined;
    return mocksOf(dependency, outputs ?? {});
  });
  return unique(mocked);
}

function mocksOf({ address, mocks, merge, used }: Dependency, outputs: Outputs): string[] {
  if (mocks === undefined) return [];
  if (merge === "none" && Object.keys(outputs).length > 0) return [];
  const shapeOf = (name: string): MockShape | undefined =>
    typeof mocks === "string" ? "unknown" : mocks[name];
  const names = used ?? (typeof mocks === "string" ? undefined : Object.keys(mocks));
  if (!names) return [`${address}.outputs`];
  const standsIn = (name: string): boolean => {
    const [real, mock] = [outputs[name], shapeOf(name)];
    if (mock === undefined) return false;
    return !real || (merge === "deep" && addsTo(real.value, mock));
  };
  return names.filter(standsIn).map((name) => `${address}.outputs.${name}`);
}

/** Whether a deep merge takes anything from the mock. */
function addsTo(real: Json | undefined, mock: MockShape): boolean {
  if (real === undefined || real === null) return true;
  if (typeof real !== "object" || Array.isArray(real) || mock === "leaf") return false;
  return mock === "unknown" || Object.entries(mock).some(([key, one]) => addsTo(real[key], one));
}
