import { History } from "../../../src/apply/history.ts";
import { Ledger } from "../../../src/apply/ledger/ledger.ts";
import { audienceOf, newsOf } from "../../../src/apply/news.ts";
import { applyOrder } from "../../../src/apply/order.ts";
import { ProgressReader } from "../../../src/apply/progress-reader.ts";
import { dueStacks } from "../../../src/apply/selection.ts";
import { statusesOf } from "../../../src/apply/status.ts";
import { takeStacks } from "../../../src/apply/take.ts";
import { hiddenLineFor } from "../../../src/apply/tell.ts";
import { STACK_DEFAULTS } from "../../../src/config/settings.ts";
import { applyCommentHeader } from "../../../src/review/marker.ts";
import { orderOf } from "../../../src/stacks/order.ts";
import { DIED, DOWN, Outside, type Setup, type SimRun } from "./outside.ts";
import { MASKER, ROLES, roleOf, type SimCommit, type SimWorld } from "./world.ts";

// One job of tfpr's own apply code, with the world's git, GitHub and cloud in place of the real
// ones.

export type { SimRun };

const SIGNAL = new AbortController().signal;

function codeAt({ roots }: SimCommit, modes: Record<string, string>) {
  const stacks = ROLES.filter((role) => roots[role]).map((role) => ({
    id: roots[role].id,
    directory: roots[role].id,
    environment: roots[role].id,
    settings: {
      ...STACK_DEFAULTS,
      apply: modes[role] ?? "reviewed",
      afterApply: role === "staging" ? [{ name: "smoke test", run: "" }] : [],
    },
  }));
  const reads = ({ id }) => (roleOf(id) === "app" ? [{ upstream: stacks[0] }] : []);
  return { stacks, order: orderOf(stacks, [reads]) };
}

export async function runJob(world: SimWorld, setup: Setup, run: SimRun, roles: string[]) {
  const outside = new Outside(world, setup, run);
  const { stacks: all, order } = codeAt(run.commit, setup.modes);
  const ledger = new Ledger(outside.refStore());
  const history = new History(outside.branchSource());
  const { isRerun = false, mode = "normal" } = run;
  const reader = new ProgressReader(history, ledger, {
    branch: "main",
    checkpointRef: "checkpoint",
    isRerun,
  });
  if (setup.sabotage?.progress) {
    const honest = reader.of.bind(reader);
    reader.of = (id) => ({ ...honest(id), ...setup.sabotage.progress });
  }
  const approval = run.planIds && { planIds: run.planIds };
  const { sha } = run.commit;
  const own = all.filter(({ id }) => roles.includes(roleOf(id)));
  try {
    const approved = own.filter(({ id }) =>
      run.planIds?.some((planId) => planId.startsWith(`${id}@`)),
    );
    if (approval) await reader.read(approved.map(({ id }) => id));
    const selected = approval
      ? approved.map((stack) => ({ stack, takenBecause: [] }))
      : await dueStacks(reader, own, all);
    const place = { commit: sha, branch: "main", defaultBranch: "main", runUrl: "" };
    const taken = await takeStacks(
      {
        request: { ...place, isRerun, mode, approval },
        ledger,
        reader,
        stacks: all,
        order: applyOrder(all, order, mode),
        masker: MASKER,
        maxParallel: 4,
        signal: SIGNAL,
        log: () => {},
        warn: () => {},
        now: () => world.now(),
        setStatus: (status) => outside.setStatus(sha, status),
        isUnusable: () => false,
        isDormant: async (_, { entry }) => !entry.applying && !entry.unfinished,
        own,
        readersOf: order.readersOf,
        withPipeline: (_stacks, _waiting, use) =>
          use({ plan: (one, options) => outside.plan(one, options) }),
      },
      selected,
    );
    await history
      .addComments(taken.flatMap((one) => audienceOf(one, history.timeline)))
      .catch(() => {});
    for (const [pull, news] of run.mode ? [] : newsOf(taken, history)) {
      const told = [...news.taken, ...news.settled.map((one) => one.taken)];
      const body = `${applyCommentHeader("id").trimEnd()}\n${hiddenLineFor(sha, told)}`;
      const ids = told.map(({ stack }) => stack.id);
      await outside.comment(pull, body, ids).catch(() => {});
    }
    // A job that dies tells nobody anything.
    return outside.isDead ? [] : taken.map(({ result }) => result);
  } catch (error) {
    if (error !== DIED && error !== DOWN) throw error;
    return [];
  }
}

/** What `tfpr status` says of a stack that the branch's newest commit lacks. */
export async function statusIn(world: SimWorld) {
  const ledger = new Ledger({ readAll: async () => world.refs });
  await ledger.load();
  return (id: string) => statusesOf([{ id, isGone: true, ...ledger.read(id) }])[0].state;
}
