import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

// The programs that the post step must see to their end, each as a file named by its process id.
// Whoever sends a program its SIGINT renames the file first. So it gets exactly one: at a second,
// Terraform quits without saving its state.

const INTERRUPTED = ".interrupted";

/** The action itself, or an apply. */
export type Role = "tfpr" | "apply";

export interface RunningProgram {
  role: Role;
  isAlive(): boolean;
  /** Sends the SIGINT, unless somebody has. */
  interrupt(): void;
  /** Takes it off the list. */
  remove(): void;
}

export function addRunning(directory: string, role: Role, pid: number): RunningProgram {
  const start = startOf(pid) ?? "";
  const file = join(directory, `${role}-${pid}-${start}`);
  const program = programAt(file, role, pid, start);
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    writeFileSync(file, "");
    return program;
  } catch {
    // Only the post step misses it. The program is running, and must still hear of a cancellation.
    return { ...program, interrupt: () => sendSignal(pid, "SIGINT"), remove() {} };
  }
}

export function listRunning(directory: string): RunningProgram[] {
  const names = existsSync(directory) ? readdirSync(directory) : [];
  return names
    .map((name) => {
      const listed = name.replace(INTERRUPTED, "");
      const [role, pid, start = ""] = listed.split("-");
      return programAt(join(directory, listed), role as Role, Number(pid), start);
    })
    .filter((program) => program.isAlive());
}

function programAt(file: string, role: Role, pid: number, start: string): RunningProgram {
  return {
    role,
    isAlive: () => pid > 0 && startOf(pid) === start,
    interrupt() {
      try {
        renameSync(file, file + INTERRUPTED);
      } catch {
        if (existsSync(file + INTERRUPTED)) return;
      }
      sendSignal(pid, "SIGINT");
    },
    remove() {
      for (const path of [file, file + INTERRUPTED]) rmSync(path, { force: true });
    },
  };
}

/**
 * When a process began, which tells it from a later one with its id. Empty where the system does
 * not say, and unset once the process has ended.
 */
function startOf(pid: number): string | undefined {
  if (process.platform !== "linux") return sendSignal(pid, 0) ? "" : undefined;
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    // In a container, nobody may be there to reap an orphan.
    const isZombie = fields[0] === "Z";
    return isZombie ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

/** False when the process has ended. */
function sendSignal(pid: number, signal: "SIGINT" | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}
