import type { Severity } from "../model/settings.ts";

export interface Annotation {
  severity: Severity;
  message: string;
  title?: string;
  /** Relative to the repository. */
  file?: string;
  line?: number;
}

/** Where a run speaks: the runner's log or a terminal. Everything is masked, and no text can act as a command. */
export interface Output {
  info(text: string): void;
  /** A folded block, written in one piece. */
  group(title: string, text: string): void;
  /** The same annotation is written once. */
  annotate(annotation: Annotation): void;
  /** Adds Markdown to the job summary. `render` must keep within the UTF-8 bytes that are left, and mask. */
  summarize(render: (maxBytes: number) => string): void;
  setOutput(name: string, value: string): void;
}
