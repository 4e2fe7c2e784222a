import { UserError } from "../model/errors.ts";
import { Cancelled } from "../system/process.ts";
import type { Workdir } from "../system/workdir.ts";
import type { DocsSettings } from "./docs-settings.ts";
import { findMarkers, headingsOf } from "./markdown.ts";
import { asBytes, handWritten, markersOf, type ReadmeTarget } from "./target.ts";
import { generateDocs } from "./terraform-docs.ts";

const CONTENT = /\{\{-?\s*\.Content\s*-?\}\}/;
/** A provider with a version and no operator, in a table or a list. */
const LOCKED_PROVIDER = /name="provider_.*(\| |\()\d+\.\d+\.\d+/;

const TABLE_HEAD = /^\| Name \| Description \|/m;

export interface Readme {
  /** Relative to the repository. */
  path: string;
  bytes: Buffer;
}

/** The README as it should be. Unset when it is up to date. */
export async function regenerated(
  target: ReadmeTarget,
  program: string,
  workdir: Workdir,
  hasTrackedLockFile: boolean,
): Promise<Readme | undefined> {
  const { path, old, alternative, isHooked } = target;
  if (old.includes("\0")) throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  const textBy = async (settings: DocsSettings): Promise<string> => {
    // With a lock file that git does not track, the text would depend on whether init has run.
    const wantsLocked =
      settings.config.settings?.lockfile ?? (isHooked || LOCKED_PROVIDER.test(old));
    const readsLockFile = hasTrackedLockFile && wantsLocked;
    return withContent(target, await generateDocs(program, workdir, settings, readsLockFile));
  };

  let text = await textBy(target.settings);
  if (alternative && comparable(text) !== comparable(old)) {
    // Settings that fail here, as for a header that is missing, did not make this README.
    const other = await textBy(alternative).catch((error: unknown) => {
      if (error instanceof Cancelled) throw error;
      return text;
    });
    if (isCloser(other, text, old)) text = other;
  }
  if (comparable(text) === comparable(old)) return undefined;
  return { path, bytes: Buffer.from(text, "latin1") };
}

function withContent(target: ReadmeTarget, content: string): string {
  const { path, settings, old, mode, template } = target;
  const lineEnd = old.match(/\r?\n/)?.[0] ?? "\n";
  const section = asBytes(template.replace(CONTENT, () => content)).replace(/\r?\n/g, lineEnd);
  if (mode === "inject") return injected(target, section);
  if (mode === "append") return appended(old, section, lineEnd);
  if (settings.isInherited && !looksGenerated(old, section))
    throw handWritten(path, "was written", template);
  return section + (old.match(/\r?\n$/)?.[0] ?? "");
}

/** Without what versions of terraform-docs spell differently, and no reader sees. */
function comparable(text: string): string {
  return text
    .replace(/^\|[ :|-]+\|(?=\r?$)/gm, (rule) => rule.replace(/[ -]/g, ""))
    .replace(/<br ?\/>/g, "<br>")
    .replace(/(\r?\n)+(?=<!--)/g, "\n");
}

/** It loses fewer lines of `old`. Where `old` has tables already, adding fewer breaks a tie. */
function isCloser(text: string, than: string, old: string): boolean {
  const linesOf = (one: string): Set<string> => new Set(comparable(one).split(/\r?\n/));
  const missing = (from: string, within: string): number => {
    const present = linesOf(within);
    return [...linesOf(from)].filter((line) => !present.has(line)).length;
  };
  const advantage = missing(old, than) - missing(old, text);
  if (advantage !== 0) return advantage > 0;
  return TABLE_HEAD.test(old) && missing(text, old) < missing(than, old);
}

/** It is empty, or starts as the new text does and has no chapter that the new text lacks. */
function looksGenerated(old: string, section: string): boolean {
  if (old.trim() === "") return true;
  const firstLine = (text: string): string | undefined => text.trim().split(/\r?\n/)[0];
  const chapters = (text: string): string[] =>
    headingsOf(text)
      .filter(({ level }) => level <= 2)
      .map(({ title }) => title);
  const [before, after] = [chapters(old), chapters(section)];
  const isTitleAlone = before.length === 1 && after.length > 1;
  return (
    firstLine(old) === firstLine(section) &&
    !isTitleAlone &&
    before.every((title) => after.includes(title))
  );
}

function injected({ path, old, template }: ReadmeTarget, section: string): string {
  const markers = markersOf(asBytes(template));
  const { from, to } = findMarkers(old, markers);
  if (from === undefined || to === undefined) {
    const [begin, end] = markersOf(template);
    throw new UserError(
      `${path} must have \`${begin}\` and after it \`${end}\`, each on a line of its own. Add the marker that is missing.`,
    );
  }
  return old.slice(0, from) + section + old.slice(to + markers[1].length);
}

function appended(old: string, section: string, lineEnd: string): string {
  if (old === "") return section + lineEnd;
  const gap = old.endsWith("\n") ? lineEnd : lineEnd + lineEnd;
  return old + gap + section + lineEnd;
}
