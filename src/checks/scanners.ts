import type { Finding } from "../model/result.ts";
import type { Environment, Severity } from "../model/settings.ts";

/** A finding whose `file` is as the scanner gave it: absolute, or relative to the root. */
export type Issue = Omit<Finding, "source" | "blocking">;

export interface Scan {
  issues: Issue[];
  /** How much it looked at, in any unit. */
  scanned: number;
  /** It passed over a file that it could not read. */
  skippedFiles: boolean;
}

export interface Scanner {
  /** Run in the root. They make it print JSON. */
  args: string[];
  /** The job's own variables win. */
  env: Environment;
  /** For each flag, the names of the file to give it. The nearest in or above the root counts. */
  configFiles: Record<string, string[]>;
  read(report: never, stderr: string): Scan;
}

const SEVERITIES: Record<string, Severity> = {
  MEDIUM: "warning",
  LOW: "notice",
  INFO: "notice",
  UNKNOWN: "notice",
};
const severityOf = (level: string | null): Severity => SEVERITIES[level ?? ""] ?? "error";

interface CheckovReport {
  results?: {
    failed_checks: Array<{
      check_id: string;
      check_name: string;
      resource: string;
      severity: string | null;
      file_abs_path: string;
      file_line_range: number[];
    }>;
  };
  summary?: { resource_count: number; parsing_errors: number };
}

interface TrivyReport {
  Results?: Array<{
    Target: string;
    MisconfSummary?: { Successes: number; Failures: number };
    Misconfigurations?: Array<{
      ID: string;
      Severity: string;
      Message: string;
      CauseMetadata?: { StartLine?: number };
    }>;
  }>;
}

/** The scanners that `checks` knows by name, which is also their program's. */
export const SCANNERS: Record<string, Scanner> = {
  checkov: {
    args: [
      "--directory=.",
      "--framework=terraform,terraform_json,kubernetes",
      "--output=json",
      "--compact",
      "--quiet",
      "--soft-fail",
      "--skip-download",
    ],
    env: { CKV_SKIP_PACKAGE_UPDATE_CHECK: "true" },
    configFiles: { "--config-file": [".checkov.yaml", ".checkov.yml"] },
    read(report: CheckovReport | CheckovReport[]) {
      const reports = [report].flat();
      const failed = reports.flatMap(({ results }) => results?.failed_checks ?? []);
      return {
        issues: failed.map((check) => ({
          rule: check.check_id,
          severity: severityOf(check.severity),
          message: `${check.resource}: ${check.check_name}`,
          file: check.file_abs_path,
          line: check.file_line_range[0],
        })),
        scanned: reports.reduce((sum, { summary }) => sum + (summary?.resource_count ?? 0), 0),
        skippedFiles: reports.some(({ summary }) => summary?.parsing_errors),
      };
    },
  },
  trivy: {
    args: ["config", "--format=json", "--exit-code=0", "."],
    // Its built-in checks give the same verdict at the merge as at the review.
    env: {
      TRIVY_SKIP_CHECK_UPDATE: "true",
      TRIVY_SKIP_VERSION_CHECK: "true",
      TRIVY_DISABLE_TELEMETRY: "true",
    },
    configFiles: {
      "--config": ["trivy.yaml"],
      "--ignorefile": [".trivyignore", ".trivyignore.yaml"],
    },
    read: ({ Results = [] }: TrivyReport, stderr) => ({
      // A downloaded module brings its examples and tests, which are not deployed.
      issues: Results.filter(({ Target }) => !Target.startsWith(".terraform/")).flatMap(
        ({ Target, Misconfigurations = [] }) =>
          Misconfigurations.map((found) => ({
            rule: found.ID,
            severity: severityOf(found.Severity),
            message: found.Message,
            file: Target,
            line: found.CauseMetadata?.StartLine,
          })),
      ),
      scanned: Results.reduce(
        (sum, { MisconfSummary: summary }) =>
          sum + (summary ? summary.Successes + summary.Failures : 0),
        0,
      ),
      skippedFiles: /ERROR.*Error parsing file/.test(stderr),
    }),
  },
};
