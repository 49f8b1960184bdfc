/** Measures one way of stepping a flock, in a process of its own so that none shapes another's JIT. */
import { WorkerThreadPool } from "../../../server/threads/worker_pool.ts";
import { Tally } from "../../../shared/engine/tally.ts";
import { PlainFlock } from "../../../shared/models/hoik/kernel/plain.ts";
import { HoikSimulation } from "../../../shared/models/hoik/simulation.ts";
import { findModel, modelOf } from "../../../shared/models/registry.ts";
import { resolveSetup, setupFor } from "../../../shared/models/setup.ts";
import { homeOf } from "../../../shared/rules/homes.ts";
import { allPairsWorld } from "../../shared/models/hoik/all_pairs.ts";

const order = await new Response(Deno.stdin.readable).json();
const { engine = "model", request, threads = 1, across, file, alsoAlone, warmUp, steps } = order;
const { model, params: checked } = resolveSetup(request);
// A benchmark may go past a parameter's range.
const params = { ...checked, ...order.unchecked };

/** With `alsoAlone`, one thread and all take turns of this many steps, as the machine's speed drifts. */
const TURN = 25;
const pool = new WorkerThreadPool(threads);

const ENGINES = {
  model: () => findModel(model).create(params, 1, pool),
  /** An example, with those of the built-in model's parameters that it has too. */
  file: () => {
    const source = Deno.readTextFileSync(
      new URL(`../../../examples/models/${file}`, import.meta.url),
    );
    const example = modelOf({ source });
    const shared = Object.entries(params).filter(([name]) => name in example.info.params);
    return example.create(
      setupFor(example, { params: Object.fromEntries(shared) }).params,
      1,
      pool,
    );
  },
  plain: () => new HoikSimulation(params, 1, (world) => new PlainFlock(world)),
  definition: async () =>
    (await import(`../../../shared/models/${model}/plain.ts`)).createPlain(params, 1),
  allPairs: () => allPairsWorld(params, 1),
  yuka: async () => (await import("./yuka.ts")).yukaFlock(params, across),
};

const idle = Deno.memoryUsage().rss;
const world = await ENGINES[engine]();
for (let n = 1; n <= (order.pieces ?? 0); n++) {
  const { x, y } = homeOf(n, findModel(model).space(params));
  world.place(n % 2 === 0 ? "obstacle" : "predator", world.claimId(), x, y);
}

function time(threads, count) {
  pool.threads = threads;
  const start = performance.now();
  for (let i = 0; i < count; i++) world.step();
  return 1000 * (performance.now() - start) / steps;
}

time(threads, warmUp);
let microseconds = 0, alone = 0;
for (let left = steps, turn = alsoAlone ? TURN : steps; left > 0; left -= turn) {
  if (alsoAlone) alone += time(1, Math.min(turn, left));
  microseconds += time(threads, Math.min(turn, left));
}
// The least over a few short spans, since a collection may fall within one.
const span = Math.ceil(Math.min(10, steps / 100));
const garbage = Math.min(...Array.from({ length: 5 }, () => {
  const before = Deno.memoryUsage().heapUsed;
  for (let i = 0; i < span; i++) world.step();
  const grown = Deno.memoryUsage().heapUsed - before;
  return grown < 0 ? Infinity : grown / span;
}));
world.measure?.(new Tally([]));
console.log(
  JSON.stringify({ microseconds, alone, garbage, bytes: Deno.memoryUsage().rss - idle }),
);
Deno.exit(0);
