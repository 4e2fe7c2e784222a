import { join } from "node:path";
import { program } from "./programs.ts";
import { scratch } from "./scratch.ts";

/** A shim as tfenv's is: it puts the version's own folder first on PATH, and runs that. */
export function shimOf(name: string) {
  const version = scratch({ [name]: { link: program(name) } });
  const script = `#!/usr/bin/env bash\nexport PATH="${version}:$PATH"\nexec ${name} "$@"\n`;
  return join(scratch({ [name]: script }), name);
}
