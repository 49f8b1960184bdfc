import assert from "node:assert/strict";
import { WorkerThreadPool } from "../../../../server/threads/worker_pool.ts";
import { hashSnapshot } from "../../../../shared/engine/snapshot.ts";
import { Tally } from "../../../../shared/engine/tally.ts";
import { findModel } from "../../../../shared/models/registry.ts";
import { resolveSetup } from "../../../../shared/models/setup.ts";
import { put } from "../../../support/flocks.ts";

const BOX = {
  prey: 5001,
  width: 28,
  height: 28,
  speed: 0.3,
  fear: 0.2,
  catchRadius: 0.3,
  predatorRest: 2,
};
const REQUESTS = [
  { model: "murmuration", params: { prey: 4001, falconEvery: 3, catchRadius: 6, predatorRest: 2 } },
  ...["angular", "vectorial"].flatMap((noiseKind) =>
    ["metric", "topological"].map((neighbours) => ({
      model: "vicsek",
      params: { ...BOX, noiseKind, neighbours },
    }))
  ),
];

/** A pool that counts the chunks which its helpers took. */
class CountingCrew extends WorkerThreadPool {
  helped = 0;
  shared = false;

  enlist(module, memory, work) {
    this.shared = memory.buffer instanceof SharedArrayBuffer;
    const spread = super.enlist(
      module,
      memory,
      (task, chunk) => (this.helped--, work(task, chunk)),
    );
    return (task, chunks) => (this.helped += chunks, spread(task, chunks));
  }
}

function outcome(simulation, { metrics }) {
  const tally = new Tally(metrics.map(({ name }) => name));
  simulation.measure(tally);
  return { hash: hashSnapshot(simulation.snapshot()), ...tally.means() };
}

for (const request of REQUESTS) {
  const { model: id, params: { noiseKind = "", neighbours = "" } } = request;
  const name = [id, noiseKind, neighbours].filter(Boolean).join(" ");

  Deno.test(`${name}: one result on 1, 2 and 7 threads, and in unshared memory`, () => {
    const model = findModel(id);
    const { params } = resolveSetup(request);
    const pools = [1, 2, 7].map((threads) => new CountingCrew(threads));
    const worlds = [undefined, ...pools].map((pool) => model.create(params, 1, pool));
    try {
      for (const world of worlds) {
        put(world, "predator", params.width / 2, params.height / 2);
        put(world, "obstacle", 0.45 * params.width, params.height / 2);
      }
      let catches = 0;
      const busy = () => pools.slice(1).every(({ helped }) => helped > 200);
      while (worlds[0].steps < 20 || (!busy() && worlds[0].steps < 5000)) {
        for (const world of worlds) world.step();
        catches += worlds[0].events.count;
      }
      assert.ok(busy() && catches > 0 && pools.every(({ shared }) => shared));
      const [unshared, ...others] = worlds.map((world) => outcome(world, model.info));
      for (const other of others) assert.deepEqual(other, unshared);
    } finally {
      for (const pool of pools) pool.close();
    }
  });
}
