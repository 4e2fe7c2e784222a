import { posix } from "node:path";
import { type Note, prose } from "../model/prose.ts";

/** As `validate -json` and `apply -json` give it. */
export interface Diagnostic {
  severity: "error" | "warning";
  summary: string;
  detail?: string;
  address?: string;
  range?: { filename: string; start: { line: number } };
}

/** In the shape of Terraform's own text. */
export function formatDiagnostic({
  severity,
  summary,
  detail,
  address,
  range,
}: Diagnostic): string {
  const place = [
    address && `  with ${address},`,
    range && `  on ${range.filename} line ${range.start.line}`,
  ];
  const heading = `${severity === "error" ? "Error" : "Warning"}: ${summary}`;
  return [heading, place.filter(Boolean).join("\n"), detail].filter(Boolean).join("\n\n");
}

/** Terraform quotes the lines that a diagnostic is about. In a file of values, those may be secrets. */
export function withoutValueSources(text: string): string {
  return text.replace(
    /^( {2}on .+\.(?:tfvars(?:\.json)?|tfbackend) line \d+.*\n)(?: *\d+:[^\n]*\n)+/gm,
    "$1",
  );
}

/** The first place that an error's text names, relative to the repository. */
export function placeOf(error: string, directory: string): { file?: string; line?: number } {
  const [, file, line] = error.match(/^ {2}on ([^<\n].*?) line (\d+)/m) ?? [];
  return file && !file.startsWith(".terraform/")
    ? { file: posix.join(directory, file), line: Number(line) }
    : {};
}

/** What to do about errors whose own text does not say. */
export function adviceOnError(error: string, engine: string): Note[] {
  if (error.includes("Error acquiring the state lock")) {
    const field = (name: string): string =>
      error.match(new RegExp(`^ +${name}: +(\\S.*)$`, "m"))?.[1] ?? "unknown";
    return [
      {
        level: "warning",
        text: prose`The state stayed locked by ${field("Who")}, since ${field("Created")}. Re-run the job when that run has ended. If it has died, free the lock first, in the stack's initialised directory:`,
        snippet: { language: "sh", code: `${engine} force-unlock ${field("ID")}` },
      },
    ];
  }
  if (
    /no valid credential sources|could not find default credentials|unable to build authorizer/i.test(
      error.replace(/\s+/g, " "),
    )
  ) {
    const text = prose`The job has no cloud credentials. Log in to the cloud in a step before tfpr; OIDC also needs \`id-token: write\`. A pull request from a fork gets no secrets.`;
    return [{ level: "warning", text }];
  }
  return [];
}
