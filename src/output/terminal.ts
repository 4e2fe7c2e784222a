import { stripVTControlCharacters } from "node:util";
import type { Masker } from "../masking/masker.ts";
import { type Annotation, firstTimeOnly, type Output } from "./output.ts";

export interface TerminalOptions {
  /** The output to print in place of the report. */
  jsonOutput?: string;
  /** Whether to print the programs' own output. */
  verbose: boolean;
}

/** The result goes to stdout and all else to stderr, so that it can be piped. */
export function terminalOutput(masker: Masker, { jsonOutput, verbose }: TerminalOptions): Output {
  const info = (text: string): void => console.error(stripVTControlCharacters(masker.mask(text)));
  return {
    info,
    group: (title, text) => info(verbose ? `${title}\n${text.trimEnd()}\n` : title),
    annotate: firstTimeOnly(({ severity, message, title, file, line }: Annotation) =>
      info(
        [file && line ? `${file}:${line}` : file, severity, title, message]
          .filter(Boolean)
          .join(": "),
      ),
    ),
    summarize(render) {
      if (!jsonOutput) console.log(stripVTControlCharacters(render(Number.MAX_SAFE_INTEGER)));
    },
    brief() {},
    setOutput(name, value) {
      if (name === jsonOutput) console.log(value);
    },
  };
}
