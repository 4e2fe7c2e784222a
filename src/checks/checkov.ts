import { existsSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { relativeTo } from "../config/paths.ts";
import { UserError } from "../model/errors.ts";
import { type Scanner, severityOf, stringsAt } from "./scanner.ts";

interface CheckovReport {
  check_type?: string;
  results?: {
    failed_checks: Array<{
      check_id: string;
      check_name: string;
      resource: string;
      severity: string | null;
      file_path: string;
      file_abs_path: string;
      file_line_range: number[];
    }>;
  };
  summary?: { resource_count: number; parsing_errors: number };
}

export const CHECKOV: Scanner = {
  configFiles: [".checkov.yaml", ".checkov.yml"],
  env: { CKV_SKIP_PACKAGE_UPDATE_CHECK: "true" },

  args({ top, directory, folder, configFile = "", config, varFiles }) {
    // checkov would pass without these checks, and say nothing.
    const missing = stringsAt(config, "external-checks-dir").find(
      (path) => !path.startsWith("~") && !existsSync(resolve(top, folder, path)),
    );
    if (missing) {
      throw new UserError(
        `\`external-checks-dir\` in ${relative(top, configFile)} names ${missing}, which does not exist. Give a path from that file's folder.`,
      );
    }
    return [
      `--directory=${relativeTo(folder, directory)}`,
      "--framework=terraform,terraform_json,kubernetes",
      "--output=json",
      "--compact",
      "--quiet",
      "--soft-fail",
      "--skip-download",
      ...(configFile ? [`--config-file=${configFile}`] : []),
      // The flag takes the setting's place.
      ...[...stringsAt(config, "var-file"), ...varFiles].map((file) => `--var-file=${file}`),
    ];
  },

  read(report: CheckovReport | CheckovReport[], stderr, cwd) {
    const reports = [report].flat();
    const issues = reports.flatMap(({ check_type: type, results }) =>
      (results?.failed_checks ?? []).map((check) => ({
        rule: check.check_id,
        severity: severityOf(check.severity),
        message: `${check.resource}: ${check.check_name}`,
        // A manifest's absolute path has the scanned directory in it twice.
        file: type === "kubernetes" ? join(cwd, check.file_path) : check.file_abs_path,
        line: check.file_line_range[0],
      })),
    );
    const brokenCheck = stderr.match(/Cannot load external check ('.*?')/)?.[1];
    const brokenFile = reports.some(({ summary }) => summary?.parsing_errors)
      ? "a file"
      : undefined;
    return {
      issues,
      scanned: reports.reduce((sum, { summary }) => sum + (summary?.resource_count ?? 0), 0),
      unread: brokenCheck ? `the external check ${brokenCheck}` : brokenFile,
    };
  },
};
