import { shortHash } from "../model/hash.ts";

export const STACK_STATUS_PREFIX = "tfpr/";
const LONGEST_CONTEXT = 255;

/** The name of a stack's status. GitHub takes no 4-byte characters in one, and only so many. */
export function contextOf(stackId: string): string {
  const context = STACK_STATUS_PREFIX + stackId;
  const allowed = context.replace(/[\u{10000}-\u{10ffff}]/gu, "");
  if (allowed === context && context.length <= LONGEST_CONTEXT) return context;
  return `${allowed.slice(0, 200)}#${shortHash(stackId)}`;
}
