import { cached } from "../../../src/model/collections.ts";
import { planCommentHeader } from "../../../src/review/marker.ts";
import { planIdOf } from "../../../src/review/plan-id.ts";
import { stackRecordOf } from "../../../src/review/stack-record.ts";
import { change, maskerOf, planOf, resultOf } from "../builders.ts";

// git, GitHub and the cloud, in memory. A stack's code is one value, and so is its infrastructure.

export const IDS = ["network", "app", "staging", "prod"];
export const MASKER = maskerOf();

export interface SimCommit {
  sha: string;
  parent?: SimCommit;
  depth: number;
  values: Record<string, string>;
  /** The stacks whose code it changes. */
  changed: string[];
  pull?: { number: number; headSha: string; mergedAt: string };
}

export function isAncestor(older: SimCommit, newer: SimCommit) {
  let commit = newer;
  while (commit.depth > older.depth) commit = commit.parent;
  return commit === older;
}

const plans = new Map();
const planComments = new Map();

export function planBetween(id: string, before: string, after: string) {
  return cached(plans, `${id} ${before} ${after}`, () => {
    const update = change("cloud_thing.it", "update", { size: before }, { size: after });
    const plan = planOf(before === after ? [] : [update]);
    return { plan, planId: planIdOf(id, plan, "normal", { masker: MASKER, volatile: [] }) };
  });
}

export class SimWorld {
  tip: SimCommit;
  readonly live = Object.fromEntries(IDS.map((id) => [id, { value: "v0", serial: 1 }]));
  readonly refs = new Map<string, { version: string; text: string }>();
  statuses = new Map<string, Map<string, object>>();
  readonly comments = new Map<number, object[]>();
  #ticks = 0;
  #commits = 0;
  #pulls = 0;

  /** `random` gives numbers from 0 to 1. */
  constructor(readonly random: () => number) {
    this.commit(Object.fromEntries(IDS.map((id) => [id, "v0"])));
  }

  chance(probability: number) {
    return probability > 0 && this.random() < probability;
  }

  now() {
    return new Date(++this.#ticks * 1000).toISOString();
  }

  newVersion() {
    return String(++this.#ticks);
  }

  commit(changes: Record<string, string>) {
    const parent = this.tip;
    const values = { ...parent?.values, ...changes };
    const changed = IDS.filter((id) => values[id] !== parent?.values[id]);
    const sha = `c${String(this.#commits++).padStart(6, "0")}`;
    this.tip = { sha, parent, depth: (parent?.depth ?? -1) + 1, values, changed };
    return this.tip;
  }

  comment(pull: number, body: string) {
    const at = this.now();
    const comment = { id: this.#ticks, body, createdAt: at, writtenAt: at, editedByOther: false };
    this.comments.set(pull, [...(this.comments.get(pull) ?? []), comment]);
  }

  openPull(changes: Record<string, string>) {
    const number = ++this.#pulls;
    return { number, headSha: `head${number}`, changes };
  }

  /** Writes the plan comment, and returns what it shows. */
  plan({ number, headSha: head, changes }: ReturnType<SimWorld["openPull"]>) {
    const shown = Object.entries(changes).map(([id, after]) => ({
      id,
      before: this.live[id].value,
      after,
    }));
    const base = this.tip.sha;
    const header = cached(planComments, JSON.stringify([head, base, shown]), () => {
      const stacks = shown.map(({ id, before, after }) => {
        const { plan, planId } = planBetween(id, before, after);
        return stackRecordOf(resultOf(id, plan, { planId }), { masker: MASKER, volatile: [] });
      });
      return planCommentHeader("", { head, base, stacks });
    });
    if (shown.length > 0) this.comment(number, header);
    return shown;
  }

  merge({ number, headSha, changes }: ReturnType<SimWorld["openPull"]>) {
    return Object.assign(this.commit(changes), { pull: { number, headSha, mergedAt: this.now() } });
  }
}
