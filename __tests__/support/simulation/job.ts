import { History } from "../../../src/apply/history.ts";
import { Ledger } from "../../../src/apply/ledger/ledger.ts";
import { audienceOf, newsOf } from "../../../src/apply/news.ts";
import { applyOrder } from "../../../src/apply/order.ts";
import { ProgressReader } from "../../../src/apply/progress-reader.ts";
import { dueStacks } from "../../../src/apply/selection.ts";
import { takeStacks } from "../../../src/apply/take.ts";
import { hiddenLineFor } from "../../../src/apply/tell.ts";
import { STACK_DEFAULTS } from "../../../src/config/settings.ts";
import { outage } from "../../../src/model/errors.ts";
import { emptyResult } from "../../../src/pipeline/context.ts";
import { applyCommentHeader } from "../../../src/review/marker.ts";
import { orderOf } from "../../../src/stacks/order.ts";
import { IDS, isAncestor, MASKER, planBetween, type SimCommit, type SimWorld } from "./world.ts";

// One job of tfpr's own apply code, with the world's git, GitHub and cloud in place of the real
// ones.

export interface SimRun {
  commit: SimCommit;
  /** What a force push changed, beyond its commit. */
  alsoChanged?: string[];
  isRerun?: boolean;
  planIds?: string[];
  /** The chance of each call to git or GitHub to fail, before or after it has had its effect. */
  flakiness?: number;
  /** The stack whose apply the cloud rejects. */
  broken?: string;
  /** The runner dies after so many calls. */
  lifetime?: number;
}

export interface Setup {
  stacks: ReturnType<typeof stacksWith>;
  mayPush: boolean;
  /** Takes a guard out, to show that the oracle notices. */
  sabotage?: object;
  onApply(id: string, before: string, run: SimRun): void;
}

export function stacksWith(modes: Record<string, string>) {
  const all = IDS.map((id) => ({
    id,
    directory: id,
    environment: id,
    settings: {
      ...STACK_DEFAULTS,
      apply: modes[id] ?? "reviewed",
      dependsOn: id === "app" ? ["network"] : [],
    },
  }));
  return { all, order: applyOrder(all, orderOf(all), "normal") };
}

const NONE = new Set();
const SIGNAL = new AbortController().signal;
const DIED = outage("The runner died.");
const DOWN = outage("GitHub is down.");

export async function runJob(world: SimWorld, setup: Setup, run: SimRun, ids: string[]) {
  let calls = 0;
  const isDead = () => calls > (run.lifetime ?? Number.POSITIVE_INFINITY);
  /** Lets other runs go on for a while. */
  const pause = async () => {
    for (let turns = Math.floor(world.random() ** 3 * 40); turns > 0; turns--) await undefined;
    calls++;
    if (isDead()) throw DIED;
  };
  const remote = async <T>(effect: () => T) => {
    await pause();
    if (world.chance(run.flakiness)) throw DOWN;
    const reply = effect();
    if (world.chance(run.flakiness / 2)) throw DOWN;
    return reply;
  };

  const { all, order } = setup.stacks;
  const ledger = new Ledger(refStore(world, setup.mayPush, remote));
  const history = new History(branchSource(world, run, remote));
  const isRerun = run.isRerun ?? false;
  const reader = new ProgressReader(history, ledger, {
    branch: "main",
    checkpointRef: "checkpoint",
    isRerun,
  });
  if (setup.sabotage) {
    const honest = reader.of.bind(reader);
    reader.of = (id) => ({ ...honest(id), ...setup.sabotage });
  }
  const approval = run.planIds && { planIds: run.planIds };
  const { sha } = run.commit;
  const own = all.filter(({ id }) => ids.includes(id));
  try {
    const approved = own.filter(({ id }) =>
      run.planIds?.some((planId) => planId.startsWith(`${id}@`)),
    );
    if (approval) await reader.read(approved.map(({ id }) => id));
    const selected = approval
      ? approved.map((stack) => ({ stack, takenBecause: [] }))
      : await dueStacks(reader, own, all);
    const taken = await takeStacks(
      {
        request: {
          commit: sha,
          branch: "main",
          defaultBranch: "main",
          runUrl: "",
          isRerun,
          mode: "normal",
          approval,
        },
        ledger,
        reader,
        stacks: all,
        order,
        masker: MASKER,
        maxParallel: 4,
        signal: SIGNAL,
        log: () => {},
        warn: () => {},
        now: () => world.now(),
        setStatus: (status) =>
          remote(() => {
            const statuses = world.statuses.get(sha) ?? new Map();
            world.statuses.set(
              sha,
              statuses.set(status.context, { ...status, createdAt: world.now() }),
            );
          }),
        isUnusable: () => false,
        isDormant: async () => false,
        own,
        readersOf: () => [],
        withPipeline: (_stacks, _waiting, use) =>
          use({ plan: (one) => terraform(world, setup, run, one, pause) }),
      },
      selected,
    );
    await history
      .addComments(taken.flatMap((one) => audienceOf(one, history.timeline)))
      .catch(() => {});
    for (const [pull, news] of newsOf(taken, history)) {
      const line = hiddenLineFor(sha, [...news.taken, ...news.settled.map((one) => one.taken)]);
      const body = `${applyCommentHeader("id").trimEnd()}\n${line}`;
      await remote(() => world.comment(pull, body)).catch(() => {});
    }
    // A job that dies is red, which tells of an outcome that it had recorded, and of nothing else.
    return taken.filter(({ ending }) => !isDead() || ending).map(({ result }) => result);
  } catch (error) {
    if (error !== DIED && error !== DOWN) throw error;
    return [];
  }
}

function refStore(world: SimWorld, mayPush: boolean, remote) {
  const land = ({ ref, parent, text }) => {
    if (!mayPush) return "denied";
    if (world.refs.get(ref)?.version !== parent) return "conflict";
    const version = world.newVersion();
    world.refs.set(ref, { version, text });
    return { version };
  };
  return {
    readAll: () => remote(() => new Map(world.refs)),
    write: (writes) => remote(() => writes.map(land)),
  };
}

function branchSource(world: SimWorld, run: SimRun, remote) {
  const known = new Map<string, SimCommit>();
  const toCommit = (commit: SimCommit) => {
    known.set(commit.sha, commit);
    const changed =
      commit === run.commit ? [...commit.changed, ...(run.alsoChanged ?? [])] : commit.changed;
    const affected = new Map(changed.map((id) => [id, []]));
    return {
      sha: commit.sha,
      parent: commit.parent?.sha,
      affected,
      changesGatesOf: NONE,
      statuses: [],
      pulls: [],
    };
  };
  const between = (newest: SimCommit, depth: number) => {
    const commits: SimCommit[] = [];
    for (let commit = newest; commit && commit.depth > depth; commit = commit.parent)
      commits.push(commit);
    return commits;
  };
  const older = (from: number, count: number) =>
    between(run.commit, run.commit.depth - from - count)
      .slice(from)
      .map(toCommit);
  let seen: { tip?: SimCommit; later?: object[] } = {};
  const later = () => {
    const { tip } = world;
    if (seen.tip !== tip)
      seen = {
        tip,
        later: isAncestor(run.commit, tip)
          ? between(tip, run.commit.depth).map(toCommit)
          : undefined,
      };
    return seen.later;
  };
  const factsOf = (sha: string) => {
    const { pull } = known.get(sha);
    return {
      sha,
      statuses: [...(world.statuses.get(sha)?.values() ?? [])],
      pulls: pull ? [pull] : [],
    };
  };
  return {
    // Few at first, so that short histories are deepened too.
    recent: () =>
      remote(() => ({ commits: older(0, 3), pushed: run.planIds ? 0 : 1, later: later() })),
    older: (from, count) => remote(() => older(from, count)),
    later: () => remote(later),
    facts: (shas) => remote(() => shas.map(factsOf)),
    comments: (pulls) =>
      remote(() => pulls.map((number) => ({ number, comments: world.comments.get(number) ?? [] }))),
    wait: async () => false,
  };
}

/** As Terraform does, it applies a saved plan only to the state that it was made from. */
async function terraform(world: SimWorld, setup: Setup, run: SimRun, selected, pause) {
  const { id } = selected.stack;
  const live = world.live[id];
  await pause();
  const { value: before, serial } = live;
  const { plan, planId } = planBetween(id, before, run.commit.values[id]);
  const result = {
    ...emptyResult(selected),
    status: plan.hasChanges ? "changes" : "no-changes",
    plan,
    planId,
  };
  const apply = async () => {
    await pause();
    if (!plan.hasChanges) return result;
    const applied = { done: [], left: [], destroyed: [], output: "" };
    if (run.broken === id || live.serial !== serial)
      return { ...result, status: "failed", applied };
    Object.assign(live, { value: run.commit.values[id], serial: serial + 1 });
    setup.onApply(id, before, run);
    await pause();
    return { ...result, status: "applied", applied };
  };
  const readState = async () => ({
    location: id,
    lineage: id,
    serial: live.serial,
    exists: true,
    hasResources: true,
  });
  await pause();
  return {
    result,
    savedPlan: { plan, planId, apply, readState, afterApply: async (applied) => applied },
    close: async () => {},
  };
}
