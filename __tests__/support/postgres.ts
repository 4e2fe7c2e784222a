import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync } from "node:fs";
import { join } from "node:path";
import { offlineEnvironment, program, start, succeed } from "./programs.ts";
import { atCleanUp, scratch, serve, until } from "./scratch.ts";

/** Starts PostgreSQL on loopback. It refuses to run as root, so root starts it as `nobody`. */
export async function startPostgres() {
  const [folder, env] = [scratch(), offlineEnvironment()];
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  chmodSync(folder, 0o700);
  const [data, options] = [join(folder, "data"), { cwd: folder, env, ...user }];
  const initdb = ["--no-sync", "--auth=trust", "--username=tfpr", data];
  await succeed(program("initdb", "postgresql"), initdb, options);

  const { url: free, server } = await serve(() => {});
  await once(server.close(), "close");
  const { port } = new URL(free);
  const flags = ["-D", data, "-F", "-h", "127.0.0.1", "-p", port, "-k", ""];
  const child = spawn(program("postgres", "postgresql"), flags, { ...options, stdio: "ignore" });
  const ended = once(child, "exit");
  atCleanUp(() => child.kill("SIGQUIT") && ended);

  const url = `postgres://tfpr@127.0.0.1:${port}/postgres?sslmode=disable`;
  const psql = (sql: string) =>
    start(program("psql", "postgresql"), ["-XAt", "-c", sql, url], { env }).ended;
  await until(async () => (await psql("SELECT 1")).exitCode === 0);
  return { url, psql };
}
