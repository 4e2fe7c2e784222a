import type { Prose } from "./prose.ts";

/** Whether a person is in a team, or why that is not known. */
export type Membership = boolean | { fault: Prose };

/** One person's, by the team's name in `approvers`. */
export type Memberships = ReadonlyMap<string, Membership>;

export function isTeam(approver: string): boolean {
  return approver.includes("/");
}

/** One spelling for each, so that guards can be compared: `ada` and `@acme/platform`. */
export function approverName(written: string): string {
  const name = written.replace(/^@/, "");
  return isTeam(name) ? `@${name}` : name;
}
