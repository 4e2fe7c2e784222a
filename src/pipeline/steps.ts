import type { Check } from "../checks/checks.ts";
import type { Checked, Finding } from "../model/result.ts";

/** Keeps a stack's log, and notes each step and its findings in the result. */
export class Steps {
  readonly #result: Checked;
  readonly #lines: string[] = [];
  readonly #seen = new Set<string>();

  constructor(result: Checked) {
    this.#result = result;
  }

  readonly log = (text: string): void => {
    if (text.trim() !== "") this.#lines.push(text.trimEnd());
  };

  get text(): string {
    return this.#lines.join("\n");
  }

  /** Starts a step. It stands as failed until the function returned is called. */
  begin(name: string): (passed?: boolean) => void {
    const step = { name, passed: false };
    this.#result.steps.push(step);
    this.log(`==> ${name}`);
    return (passed = true) => {
      step.passed = passed;
    };
  }

  /** Runs a step that finds things. Returns whether it passed. */
  async check(name: string, find: () => Promise<Finding[]>): Promise<boolean> {
    const end = this.begin(name);
    const findings = await find();
    for (const finding of findings) this.#add(finding);
    const passed = !findings.some((finding) => finding.blocking);
    end(passed);
    return passed;
  }

  async checkAll(checks: Check[]): Promise<void> {
    for (const { name, run } of checks) await this.check(name, run);
  }

  #add(finding: Finding): void {
    const place = finding.file ? `${finding.file}:${finding.line ?? 1}: ` : "";
    const line = `${place}${finding.severity}: ${finding.message} (${finding.rule ?? finding.source})`;
    if (this.#seen.has(line)) return;
    this.#seen.add(line);
    this.#result.findings.push(finding);
    this.log(line);
  }
}
