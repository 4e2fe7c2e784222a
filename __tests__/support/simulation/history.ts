import { runJob, type SimRun, stacksWith } from "./job.ts";
import { Oracle } from "./oracle.ts";
import { IDS, isAncestor, planBetween, SimWorld } from "./world.ts";

const MODES = [
  {},
  { staging: "always", prod: "always" },
  { network: "manual" },
  Object.fromEntries(IDS.map((id) => [id, "always"])),
];
const STACKS = MODES.map(stacksWith);
const JOBS = [[IDS], [IDS], [["network", "app"], ["staging"], ["prod"]]];
const STEPS = 6;

/** A linear congruential generator: the same seed gives the same history. */
function randomFrom(seed: number) {
  let state = Math.imul(seed, 2654435761);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * Plays one random history. `seen` counts what happened in it. Returns the oracle's faults, and the
 * story.
 */
export async function playHistory(seed: number, seen: Record<string, number>, sabotage?: object) {
  const world = new SimWorld(randomFrom(seed));
  const pick = <T>(items: T[]) => items[Math.floor(world.random() * items.length)];
  const variant = seed % MODES.length;
  const [jobs, mayPush] = [pick(JOBS), world.chance(0.8)];
  const oracle = new Oracle(world, MODES[variant], mayPush);
  const story = [`${JSON.stringify(MODES[variant])}, ${jobs.length} jobs, may push: ${mayPush}`];
  const note = (what: string, detail = "") => {
    seen[what] = (seen[what] ?? 0) + 1;
    story.push(`${what} ${detail}`);
  };
  /** Runs that have not started, and those that have. */
  const [queued, ended]: SimRun[][] = [[], []];
  let running = 0;

  const start = async (run: SimRun) => {
    const wasOnBranch = isAncestor(run.commit, world.tip);
    const onApply = (id, before) => {
      note("apply", `${id} at ${run.commit.sha}`);
      oracle.applied(id, before, run, wasOnBranch);
    };
    const setup = { stacks: STACKS[variant], mayPush, sabotage, onApply };
    const isUndisturbed = running === 0 && !run.flakiness && run.lifetime === undefined;
    if (!isUndisturbed) oracle.unsettle();
    for (const ids of jobs) {
      const results = await runJob(world, setup, run, ids);
      for (const result of results) {
        note(result.verdict?.code ?? result.status, `${result.stack.id} at ${run.commit.sha}`);
        if (result.notes.some(({ text }) => text.join("").includes("Another run took")))
          note("overlap");
        oracle.reported(result, run.commit, isUndisturbed);
      }
    }
    if (!run.planIds) ended.push(run);
    if (isUndisturbed && run.commit === world.tip && !run.planIds) oracle.checkNothingLost();
  };
  const together = async (runs: SimRun[]) => {
    // Only the ledger can tell that two runs overlapped: without it they need a concurrency group.
    if (!mayPush) for (const run of runs) await start(run);
    if (!mayPush) return;
    note("simultaneous runs", runs.map(({ commit }) => commit.sha).join());
    running++;
    await Promise.all(runs.map(start));
    running--;
  };
  const withTrouble = (run: SimRun): SimRun => {
    const trouble = pick(["none", "none", "none", "failed writes", "broken cloud", "dying runner"]);
    note(trouble, `for ${run.commit.sha}`);
    if (trouble === "failed writes") return { ...run, flakiness: 0.12 };
    if (trouble === "broken cloud") return { ...run, broken: pick(IDS) };
    return trouble === "dying runner" ? { ...run, lifetime: Math.floor(world.random() * 25) } : run;
  };
  const pushed = async (run: SimRun, fates = ["runs", "runs", "runs", "dropped", "late"]) => {
    const fate = pick(fates);
    note(
      `push that ${fate === "runs" ? "runs" : `is ${fate}`}`,
      `${run.commit.sha} ${run.commit.changed} ${JSON.stringify(run.commit.values)}`,
    );
    if (fate === "late") queued.push(run);
    if (fate === "runs") await start(withTrouble(run));
  };

  const someChanges = () => {
    const ids = new Set([pick(IDS), pick(IDS)]);
    const { tip } = world;
    const isRevert = world.chance(0.3);
    const next = (id: string) =>
      isRevert && tip.parent && tip.parent.values[id] !== tip.values[id]
        ? tip.parent.values[id]
        : `v${(tip.depth % 9) + 1}`;
    return Object.fromEntries([...ids].map((id) => [id, next(id)]));
  };
  const planned = (changes = someChanges()) => {
    const pull = world.openPull(changes);
    for (const { id, before, after } of world.plan(pull)) oracle.shown(id, before, after);
    return pull;
  };
  // Without the ledger, only a plan comment can show a dropped run once the statuses are gone.
  const unplanned = (run: SimRun) => (mayPush ? pushed(run) : start(run));

  const steps = {
    merge: () => pushed({ commit: world.merge(planned()) }),
    "unrelated merge": () => pushed({ commit: world.merge(planned({})) }),
    async "overlapping pull requests"() {
      for (const pull of [planned(), planned()]) await pushed({ commit: world.merge(pull) });
    },
    "unreviewed merge": () => unplanned({ commit: world.merge(world.openPull(someChanges())) }),
    "direct push": () => unplanned({ commit: world.commit(someChanges()) }),
    async "force push"() {
      const replaced = world.tip;
      if (replaced.depth < 2) return;
      world.tip = replaced.parent;
      const commit = world.commit(world.chance(0.5) ? someChanges() : {});
      await unplanned({
        commit,
        alsoChanged: IDS.filter((id) => commit.values[id] !== replaced.values[id]),
      });
    },
    "re-run": () => start(withTrouble({ commit: pick(ended.slice(-4)).commit, isRerun: true })),
    "late run": async () =>
      queued.length > 0 &&
      start(withTrouble(queued.splice(Math.floor(world.random() * queued.length), 1)[0])),
    "two merges at once": () =>
      together([planned(), planned()].map((pull) => ({ commit: world.merge(pull) }))),
    "approval beside a merge": () => together([{ commit: world.merge(planned()) }, approval()]),
    "merge beside its own re-run"() {
      const commit = world.merge(planned());
      return together([{ commit }, { commit, isRerun: true }]);
    },
    approval: () => start(approval()),
    async "statuses expire"() {
      // No run waits for as long as a status lasts.
      queued.length = 0;
      world.statuses = new Map();
    },
    async "change by hand"() {
      const id = pick(IDS);
      world.live[id].value = pick(["v0", "v1", "by hand"]);
      oracle.changedByHand(id);
    },
    async "many commits"() {
      if (world.chance(0.3)) for (let count = 0; count < 33; count++) world.commit({});
    },
  };
  function approval(): SimRun {
    const planIds = [pick(IDS), pick(IDS)].map((id) => {
      const [before, after] = [world.live[id].value, world.tip.values[id]];
      oracle.shown(id, before, after);
      return planBetween(id, before, after).planId;
    });
    return { commit: world.tip, planIds };
  }

  await start({ commit: world.merge(planned()) });
  const kinds = [...Object.keys(steps), "merge", "merge", "merge", "re-run", "late run"];
  for (let step = 0; step < STEPS; step++) {
    const kind = pick(kinds);
    note(kind);
    await steps[kind]();
  }
  await start({ commit: world.merge(planned({})) });
  return { faults: oracle.faults, story };
}
