import { spawn } from "node:child_process";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { git, SYSTEM_PATH } from "./programs.ts";
import { type Files, scratch, serve, writeFiles } from "./scratch.ts";

/** Serves git repositories of modules on loopback, and notes each download. */
export async function startModuleServer() {
  const top = scratch();
  const downloads: string[] = [];
  const { url } = await serve(async (request, response) => {
    const { pathname, search } = new URL(request.url, "http://127.0.0.1");
    const backend = spawn("git", ["http-backend"], {
      env: {
        PATH: SYSTEM_PATH,
        GIT_PROJECT_ROOT: top,
        GIT_HTTP_EXPORT_ALL: "1",
        PATH_INFO: pathname,
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers["content-type"],
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
      },
      stdio: ["pipe", "pipe", "ignore"],
    });
    request.pipe(backend.stdin.on("error", () => {}));
    const answer = await buffer(backend.stdout);
    const end = answer.indexOf("\r\n\r\n");
    const field = (name: string) => answer.toString("latin1", 0, end).match(`${name}: (\\S+)`)?.[1];
    const body = answer.subarray(end + 4);
    if (body.includes("PACK")) downloads.push(pathname.split("/")[1]);
    response.writeHead(Number(field("Status") ?? 200), {
      "content-type": field("Content-Type") ?? "",
    });
    response.end(body);
  });

  return {
    downloads,
    url,
    source: (name: string, rest = "") => `git::${url}/${name}${rest}`,
    /** Commits to the repository's `main`, which is made if need be. */
    publish(name: string, files: Files, tag?: string) {
      const repository = join(top, name);
      writeFiles(repository, files);
      git(repository, "init", "-q", "-b", "main");
      git(repository, "add", "-A");
      git(repository, "commit", "-qm", "Publish");
      if (tag) git(repository, "tag", tag);
    },
  };
}
