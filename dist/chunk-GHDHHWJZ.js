import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);

// src/system/running.ts
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync
} from "node:fs";
import { join } from "node:path";
var INTERRUPTED = ".interrupted";
function addRunning(directory, role, pid) {
  const start = startOf(pid) ?? "";
  const file = join(directory, `${role}-${pid}-${start}`);
  const program = programAt(file, role, pid, start);
  try {
    mkdirSync(directory, { recursive: true, mode: 448 });
    writeFileSync(file, "");
    return program;
  } catch {
    return { ...program, interrupt: () => sendSignal(pid, "SIGINT"), remove() {
    } };
  }
}
function listRunning(directory) {
  const names = existsSync(directory) ? readdirSync(directory) : [];
  return names.map((name) => {
    const listed = name.replace(INTERRUPTED, "");
    const [role, pid, start = ""] = listed.split("-");
    return programAt(join(directory, listed), role, Number(pid), start);
  }).filter((program) => program.isAlive());
}
function programAt(file, role, pid, start) {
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
    }
  };
}
function startOf(pid) {
  if (process.platform !== "linux") return sendSignal(pid, 0) ? "" : void 0;
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const isZombie = fields[0] === "Z";
    return isZombie ? void 0 : fields[19];
  } catch {
    return void 0;
  }
}
function sendSignal(pid, signal) {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

// src/system/cancellation.ts
import { setMaxListeners } from "node:events";
import { join as join2 } from "node:path";
function cancellation(runnerTemp) {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => controller.abort());
  setMaxListeners(0, controller.signal);
  if (runnerTemp)
    process.on("exit", addRunning(runningDirectoryIn(runnerTemp), "tfpr", process.pid).remove);
  return controller.signal;
}
function runningDirectoryIn(runnerTemp) {
  return join2(runnerTemp, "tfpr", "running");
}

export {
  addRunning,
  listRunning,
  cancellation,
  runningDirectoryIn
};
