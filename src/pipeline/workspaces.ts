import type { Driver, Initialised } from "../engines/engine.ts";
import { codeList, type Note, prose } from "../model/prose.ts";

// What else the backend holds, for a stack whose own state is empty.

/** A mistyped name would build a second copy of everything. */
export async function emptyWorkspace(driver: Driver, initialised: Initialised): Promise<Note> {
  const { workspace, createdWorkspace } = initialised;
  const others = await othersThan(workspace, driver);
  const fact = createdWorkspace
    ? prose`The workspace ${workspace} did not exist, so this run created it.`
    : prose`The workspace ${workspace} holds no resources yet.`;
  const hint =
    others.length > 0
      ? prose` The backend also has ${codeList(others, 20)}. If one of those was meant, correct the name.`
      : [];
  const text = prose`${fact} The plan starts from an empty state.${hint}`;
  return { level: "warning", text, isLeading: true };
}

/** Every backend lists `default`, so that one counts only if it has resources. */
export async function workspacesInUse(
  driver: Driver,
  { workspace }: Initialised,
): Promise<string[]> {
  const others = await othersThan(workspace, driver);
  if (others.includes("default") && (await driver.hasResourcesIn("default"))) return others;
  return others.filter((name) => name !== "default");
}

async function othersThan(workspace: string, driver: Driver): Promise<string[]> {
  return (await driver.workspaces()).filter((name) => name !== workspace);
}
