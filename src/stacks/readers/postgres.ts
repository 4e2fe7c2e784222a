import { unescape as unescaped } from "node:querystring";
import type { Environment } from "../../model/settings.ts";

const URL_FORM =
  /^postgres(?:ql)?:\/\/(?:([^:/?]*)(?::[^/?]*)?@)?(\[.*?\]|[^:/?]*)(?::(\d*))?(?:\/([^?]*))?(?:\?(.*))?$/s;
const PAIR = /(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|\S)*))/g;

/** Where a `pg` backend's connection string leads, with the defaults of its driver, lib/pq. */
export function databaseOf(
  connection: string,
  environment: Environment,
): { server: string; name: string } {
  const given = optionsIn(connection);
  const host = given.host || environment.PGHOST || "localhost";
  const port = given.port || environment.PGPORT || "5432";
  const user = given.user || environment.PGUSER || "";
  return { server: `${host}:${port}`, name: given.dbname || environment.PGDATABASE || user };
}

/** It is a URL, or pairs such as `host=db dbname='my states'`. */
function optionsIn(connection: string): Record<string, string | undefined> {
  const url = connection.match(URL_FORM);
  if (!url) {
    const pairs = [...connection.matchAll(PAIR)].map(([, name, quoted, bare = ""]) => [
      name,
      (quoted ?? bare).replace(/\\(.)/g, "$1"),
    ]);
    return Object.fromEntries(pairs);
  }
  const [, user = "", host = "", port, dbname = "", query] = url;
  return {
    ...Object.fromEntries(new URLSearchParams(query)),
    ...(user && { user: unescaped(user) }),
    ...(host && { host: host.replace(/^\[|\]$/g, "") }),
    ...(port && { port }),
    ...(dbname && { dbname: unescaped(dbname) }),
  };
}
