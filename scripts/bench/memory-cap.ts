import { readdirSync, readFileSync } from "node:fs";

const POLL_MILLISECONDS = 50;

/**
 * Acts as a container's limit does, on Linux: when a process and its descendants hold more memory
 * than the cap, the largest is killed. The function returned stops it, and gives the peak.
 */
export function capMemory(pid: number, megabytes: number) {
  let peak = 0;
  const timer = setInterval(() => {
    const processes = treeOf(pid).sort((one, other) => other.megabytes - one.megabytes);
    const total = processes.reduce((sum, one) => sum + one.megabytes, 0);
    peak = Math.max(peak, total);
    if (total > megabytes) process.kill(processes[0].pid, "SIGKILL");
  }, POLL_MILLISECONDS);
  return () => {
    clearInterval(timer);
    return peak;
  };
}

/** Pages of files do not count, since the kernel drops those before it kills. */
function treeOf(pid: number): Array<{ pid: number; megabytes: number }> {
  const read = (name: string) => readFileSync(`/proc/${pid}/${name}`, "utf8");
  try {
    const kilobytes = Number(read("status").match(/^RssAnon:\s+(\d+)/m)?.[1] ?? 0);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => read(`task/${task}/children`).match(/\d+/g) ?? [],
    );
    return [{ pid, megabytes: kilobytes / 1024 }, ...children.map(Number).flatMap(treeOf)];
  } catch {
    // It has just ended.
    return [];
  }
}
