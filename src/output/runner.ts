import { randomUUID } from "node:crypto";
import { appendFileSync, statSync } from "node:fs";
import * as core from "@actions/core";
import type { Masker } from "../masking/masker.ts";
import { type Annotation, firstTimeOnly, type Output } from "./output.ts";

/** One byte more, and GitHub drops the whole summary. */
const SUMMARY_BYTES = 1024 * 1024;
const ANNOTATE = { error: core.error, warning: core.warning, notice: core.notice };
const MAY_HOLD_COMMAND = /::|##\[/;

/** Speaks to the GitHub Actions runner. Everything goes to stdout, since the runner keeps no order between streams. */
export function runnerOutput(masker: Masker, summaryFile: string | undefined): Output {
  const info = (text: string): void => core.info(inert(masker.mask(text)));
  return {
    info,
    group(title, text) {
      core.startGroup(masker.mask(title));
      info(text.trimEnd());
      core.endGroup();
    },
    annotate: firstTimeOnly(({ severity, message, title, file, line }: Annotation) => {
      const properties = {
        title: title && masker.mask(title),
        file: file && masker.mask(file),
        startLine: line,
      };
      ANNOTATE[severity](masker.mask(message), properties);
    }),
    summarize(render) {
      if (!summaryFile) return;
      const room = SUMMARY_BYTES - (statSync(summaryFile, { throwIfNoEntry: false })?.size ?? 0);
      // Some room stays for what follows a report, such as the result of the docs.
      const markdown = `${render(Math.floor(room * 0.98))}\n\n`;
      if (Buffer.byteLength(markdown) <= room) appendFileSync(summaryFile, markdown);
    },
    setOutput: core.setOutput,
  };
}

/** The runner finds `##[command]` anywhere in a line, so only pausing it keeps text as text. */
function inert(text: string): string {
  if (!MAY_HOLD_COMMAND.test(text)) return text;
  const token = randomUUID();
  return `::stop-commands::${token}\n${text}\n::${token}::`;
}
