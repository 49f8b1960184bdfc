/** The kernel's searches beside all pairs, on positions whose distances are exact and often tie. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { seeded } from "../../../support/sample.ts";
import { stage } from "./staging.ts";

/** The others by squared distance, and then by id. */
function ranked(prey, own, period = 0) {
  const gap = (d) => period ? Math.min(Math.abs(d), period - Math.abs(d)) : d;
  return prey
    .map(({ x, y, z = 0 }, id) => ({
      id,
      square: gap(x - own.x) ** 2 + gap(y - own.y) ** 2 + (z - (own.z ?? 0)) ** 2,
    }))
    .filter(({ id }) => prey[id] !== own)
    .sort((a, b) => a.square - b.square || a.id - b.id);
}

const crowd = (record) => fc.array(fc.record(record), { maxLength: 200, size: "max" });
const k = fc.integer({ min: 1, max: 32 });

Deno.test("the nearest in a deep box are exact, however far, tied or many to a cell", async () => {
  const birds = fc.constantFrom(1, 4, 30, 200).chain((max) =>
    crowd({ x: fc.nat(max), y: fc.nat(max), z: fc.nat(max) })
  );
  await fc.assert(
    fc.property(birds, k, (prey, k) => {
      const params = { nearNeighbours: 1, farNeighbours: k };
      const sky = stage("kernel", { model: "murmuration", params, prey });
      prey.slice(0, 20).forEach((own, id) => {
        const expected = ranked(prey, own).slice(0, k).map((other) => other.id);
        assert.deepEqual(sky.inspect("prey", id).neighbours.prey, expected);
      });
    }),
    seeded(40),
  );
});

Deno.test("searches in a periodic box cross its edges, and find nobody twice", async () => {
  const world = fc.constantFrom(1, 2, 5, 40).chain((side) => {
    const place = fc.nat(8 * side - 1).map((n) => n / 8);
    return fc.record({ side: fc.constant(side), prey: crowd({ x: place, y: place }) });
  });
  await fc.assert(
    fc.property(world, k, fc.constantFrom(0.25, 1, 5), ({ side, prey }, k, radius) => {
      const [metric, topological] = ["metric", "topological"].map((neighbours) => {
        const params = { width: side, height: side, k, radius, neighbours };
        return stage("kernel", { model: "vicsek", params, prey });
      });
      prey.slice(0, 20).forEach((own, id) => {
        const others = ranked(prey, own, side);
        const nearest = others.slice(0, k).map((other) => other.id);
        assert.deepEqual(topological.inspect("prey", id).neighbours.prey, nearest);
        const seen = others.filter(({ square }) => square < radius * radius);
        assert.equal(metric.inspect("prey", id).neighbourCount, seen.length);
      });
    }),
    seeded(40),
  );
});
