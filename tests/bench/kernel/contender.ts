/** Measures one way of stepping a flock, in a process of its own so that none shapes another's JIT. */
import { WorkerThreadPool } from "../../../server/threads/worker_pool.ts";
import { Tally } from "../../../shared/engine/tally.ts";
import { PlainFlock } from "../../../shared/models/hoik/kernel/plain.ts";
import { HoikSimulation } from "../../../shared/models/hoik/simulation.ts";
import { findModel } from "../../../shared/models/registry.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { allPairsWorld } from "../../shared/models/hoik/all_pairs.ts";

const order = JSON.parse(Deno.args[0]);
const { engine = "model", request, threads = 1, across, warmUp, steps } = order;
const { model, params: checked } = resolveSetup(request);
// A benchmark may go past a parameter's range.
const params = { ...checked, ...order.unchecked };

const ENGINES = {
  model: () => findModel(model).create(params, 1, new WorkerThreadPool(threads)),
  plain: () => new HoikSimulation(params, 1, (world) => new PlainFlock(world)),
  definition: async () =>
    (await import(`../../../shared/models/${model}/plain.ts`)).createPlain(params, 1),
  allPairs: () => allPairsWorld(params, 1),
  yuka: async () => (await import("./yuka.ts")).yukaFlock(params, across),
};

const idle = Deno.memoryUsage().rss;
const world = await ENGINES[engine]();
for (let i = 0; i < warmUp; i++) world.step();
const start = performance.now();
for (let i = 0; i < steps; i++) world.step();
const microseconds = 1000 * (performance.now() - start) / steps;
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
  JSON.stringify({ microseconds, garbage, bytes: Deno.memoryUsage().rss - idle }),
);
Deno.exit(0);
