import assert from "node:assert/strict";
import * as fc from "fast-check";
import { AgentTable } from "../../../../shared/engine/agents.ts";
import { Body } from "../../../../shared/engine/body.ts";
import { offsetTo } from "../../../../shared/engine/flocking/geometry.ts";
import { Hazards } from "../../../../shared/engine/flocking/hazards.ts";
import { TargetSearch } from "../../../../shared/engine/flocking/target_search.ts";
import { Random } from "../../../../shared/engine/random.ts";
import { hashSnapshot } from "../../../../shared/engine/snapshot.ts";
import { Vector } from "../../../../shared/engine/vector.ts";
import { modelOf } from "../../../../shared/models/registry.ts";
import { setupFor } from "../../../../shared/models/setup.ts";
import { seeded } from "../../../support/sample.ts";

// Whole numbers make ties, and points on a cell's edge or at exactly a radius, common.
const whole = (min, max) => fc.integer({ min, max });
const along = fc.oneof(whole(0, 120), whole(50, 60), whole(-150, 300).map((n) => n / 1.1));
const point = fc.tuple(along, along, whole(0, 30));
const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });
const box = fc.record({
  width: fc.constantFrom(120, 7),
  height: fc.constantFrom(120, 90),
  depth: fc.constantFrom(0, 30),
  periodic: fc.boolean(),
});
const vectorIn = ({ depth }, [x, y, z]) => new Vector().set(x, y, depth > 0 ? z : 0);

function put(table, row, [x, y, z]) {
  [table.x[row], table.y[row]] = [x, y];
  if (table.z) table.z[row] = z;
}

Deno.test("filed pieces push and frighten with the same bits as unfiled ones", async () => {
  const pieces = list(fc.tuple(point, whole(1, 9), whole(0, 1)), 0, 90);
  await fc.assert(
    fc.property(
      ...[box, pieces, list(point, 20, 20), whole(1, 70), whole(0, 12)],
      (box, pieces, points, fearRadius, radius) => {
        const hazards = new Hazards(box, { fearRadius });
        const { predators, obstacles } = hazards;
        pieces.forEach(([at, size, fixed], row) => {
          for (const table of [predators, obstacles]) put(table, table.add(row, 0, 0, 0, 0), at);
          [obstacles.fields.size[row], obstacles.fields.fixed[row]] = [size, fixed];
        });
        const effects = () =>
          points.map((point) => {
            const at = vectorIn(box, point);
            const body = Object.assign(new Body(), { radius });
            body.position.copy(at);
            body.velocity.set(1, 2);
            hazards.repel(body);
            return [hazards.fear(new Vector(), at, 2), hazards.avoid(new Vector(), at), body];
          });
        const expected = effects();
        hazards.file(radius);
        assert.deepEqual(effects(), expected);
      },
    ),
    seeded(200),
  );
});

Deno.test("a predator's target is the best of all prey, also after some have moved", async () => {
  const prey = list(fc.tuple(point, fc.constantFrom(0, 0, 5, 40)), 0, 80);
  const turns = list(fc.tuple(point, fc.boolean(), fc.option(point, { freq: 2 })), 25, 25);
  await fc.assert(
    fc.property(box, prey, turns, (box, prey, turns) => {
      const table = new AgentTable(0, [], box.depth > 0 ? 3 : 2);
      prey.forEach(([at], row) => put(table, table.add(prey.length - row, 0, 0, 0, 0), at));
      const search = new TargetSearch(table, box, (row) => prey[row][1]);
      for (const [at, nearest, respawn] of turns) {
        const from = vectorIn(box, at);
        const scores = prey.map(([, lure], row) =>
          offsetTo(new Vector(), box, from, table, row).length - (nearest ? 0 : lure)
        );
        // Ids fall with the row, so the last of a tie has the lowest.
        const best = scores.lastIndexOf(Math.min(...scores));
        assert.equal(search.find(from, nearest), best);
        if (best < 0 || respawn === null) continue;
        put(table, best, respawn);
        search.moved(best);
      }
    }),
    seeded(200),
  );
});

/** From testing every prey against every piece. */
const CROWDED = {
  fish: "6da631c67cfb0656",
  vicsek: "6b0b4d7288987402",
  yard: "dcc7d0029c568af0",
  reef: "f8227ef581d2f430",
  couzin: "65a340bf4401b327",
  murmuration: "c1cbf35ea8c39710",
  confusion: "92e3572457471e24",
};

Deno.test("a world with 60 predators and 60 obstacles keeps its hash", () => {
  const hashes = Object.keys(CROWDED).map((id) => {
    const model = modelOf({ model: id });
    const { params } = setupFor(model, {});
    const simulation = model.create(params, 1);
    const { width, height } = model.space(params);
    const random = new Random(5);
    for (let i = 0; i < 120; i++) {
      const kind = i % 2 === 0 ? "predator" : "obstacle";
      simulation.place(kind, simulation.claimId(), random.next() * width, random.next() * height);
    }
    for (let step = 0; step < 100; step++) simulation.step();
    return [id, hashSnapshot(simulation.snapshot())];
  });
  assert.deepEqual(Object.fromEntries(hashes), CROWDED);
});
