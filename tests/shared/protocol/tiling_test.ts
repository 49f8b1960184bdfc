import assert from "node:assert/strict";
import * as fc from "fast-check";
import { planLevels, tileAt, tilesIn } from "../../../shared/protocol/tiling.ts";
import { seeded } from "../../support/sample.ts";

const side = fc.integer({ min: 10, max: 200_000 });
const space = fc.record({ width: side, height: side, grid: fc.constantFrom(0.5, 0.01) });

Deno.test("planLevels covers any world, from full detail down to a few hundred agents", async () => {
  await fc.assert(
    fc.property(space, fc.nat(500_000), (space, agents) => {
      const levels = planLevels(space, agents);
      const [{ grid, period, stride, columns, rows }] = levels;
      assert.deepEqual([grid, period, stride], [space.grid, 1, 1]);
      assert.ok(columns * rows <= (agents <= 2000 ? 1 : agents));
      assert.ok(agents / levels.at(-1).stride <= 400);
      for (const { side, columns, rows } of levels) {
        assert.ok(side * columns >= space.width && side * rows >= space.height);
      }
    }),
    seeded(300),
  );
});

Deno.test("tilesIn lists the tiles of just the points in a view, however far out it reaches", async () => {
  const level = { side: 10, columns: 5, rows: 3 };
  const at = fc.integer({ min: -20, max: 70 });
  await fc.assert(
    fc.property(at, at, fc.nat(60), fc.nat(60), (x, y, width, height) => {
      const touched = new Set();
      for (let down = 0; down <= height; down++) {
        for (let across = 0; across <= width; across++) {
          touched.add(tileAt(level, x + across, y + down));
        }
      }
      assert.deepEqual(tilesIn(level, { x, y, width, height }), [...touched]);
    }),
    seeded(200),
  );
  assert.deepEqual(tilesIn(level, { x: 1e308, y: 1e308, width: 1e308, height: 1e308 }), [14]);
});
