import { type Prose, prose } from "../model/prose.ts";
import type { Task } from "../model/request.ts";
import { isLockId, planIds } from "./inputs.ts";

const COMMAND = /^\/tfpr(?:\s+(\S+))?(?:\s+(.*))?$/i;
/** A stack's id may hold spaces, and a lock's id may not. */
const STACK_AND_LOCK = /^(.+?)\s+(\S+)$/;

const mistake = (text: Prose): Task => ({ name: "help", mistake: text });

/**
 * Unset for a comment that is no command. Only the very start counts, so a quotation or a fence is
 * none.
 */
export function taskInComment(body: string): Task | undefined {
  const [line = ""] = body.split(/[\r\n]/, 1);
  const match = line.trimEnd().match(COMMAND);
  if (!match) return undefined;
  const [, word = "help", written = ""] = match;
  // People paste ids with their backticks.
  const rest = written.replaceAll("`", "").trim();
  switch (word.toLowerCase()) {
    case "help":
      return { name: "help" };
    case "approve":
      return approval(rest);
    case "unlock":
      return unlock(rest);
    default:
      return mistake(prose`${word} is not a command.`);
  }
}

function approval(text: string): Task {
  if (text === "") return mistake(prose`\`approve\` needs a plan id, on the same line.`);
  try {
    return { name: "approval", planIds: planIds(text) };
  } catch {
    return mistake(prose`${text} is not a plan id such as \`prod@3f2a9c1e5b7d8046\`.`);
  }
}

function unlock(text: string): Task {
  const [, stackId, lockId] = text.match(STACK_AND_LOCK) ?? [];
  if (stackId && lockId && isLockId(lockId)) return { name: "unlock", stackId, lockId };
  return mistake(prose`\`unlock\` needs a stack's id and then the lock's id, on the same line.`);
}
