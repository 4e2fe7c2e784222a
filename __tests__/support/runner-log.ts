import { unescape as unescapeUri } from "node:querystring";

/** The workflow commands in a step's output, found as the runner finds them. */
export function commandsIn(log: string) {
  const commands: Array<{
    name: string;
    message: string;
    title?: string;
    file?: string;
    line?: string;
  }> = [];
  let resumeAt: string | undefined;
  for (const line of log.split(/\r\n|\r|\n/)) {
    const [, name, properties = "", message] =
      line.match(/^\s*::([\w-]+)(?: (.*?))?::(.*)$/) ??
      line.match(/##\[([\w-]+)(?: (.*?))?\](.*)$/) ??
      [];
    if (resumeAt || !name) {
      if (name === resumeAt) resumeAt = undefined;
    } else if (name === "stop-commands") {
      resumeAt = message;
    } else {
      const pairs = properties
        .split(",")
        .filter(Boolean)
        .map((pair) =>
          pair
            .split(/=(.*)/s)
            .slice(0, 2)
            .map((part) => unescapeUri(part)),
        );
      commands.push({ name, message: unescapeUri(message), ...Object.fromEntries(pairs) });
    }
  }
  return commands;
}

export function outputsIn(file: string): Record<string, string> {
  return Object.fromEntries(
    [...file.matchAll(/^([\w-]+)<<(\S+)\n(.*?)\n\2$/gms)].map(([, name, , value]) => [name, value]),
  );
}
