import assert from "node:assert/strict";
import * as fc from "fast-check";
import { CellGrid } from "../../../shared/engine/cell_grid.ts";
import { LinkedGrid } from "../../../shared/engine/linked_grid.ts";
import { StripIndex } from "../../../shared/engine/strip_index.ts";
import { Vector } from "../../../shared/engine/vector.ts";

const RUNS = { seed: 11, numRuns: 150 };
// Whole numbers make exact ties and distances of exactly the radius common.
const whole = (min, max) => fc.integer({ min, max });
const anywhere = fc.oneof(whole(0, 100), whole(40, 44), whole(-300, 400));

function cloud(points, axes) {
  const column = (axis) => Float64Array.from(points, (point) => point[axis]);
  return {
    count: points.length,
    x: column(0),
    y: column(1),
    z: axes === 3 ? column(2) : undefined,
  };
}

for (const Index of [StripIndex, LinkedGrid]) {
  Deno.test(`${Index.name} finds what testing all points finds, as they move`, async () => {
    const point = fc.tuple(anywhere, anywhere);
    const index = new Index();
    await fc.assert(
      fc.property(
        fc.array(fc.tuple(point, point), { maxLength: 120, size: "max" }),
        whole(0, 60),
        (moves, reach) => {
          const points = cloud(moves.map(([from]) => from), 2);
          index.rebuild(points, 100, 70, reach);
          moves.forEach(([, [x, y]], row) => {
            [points.x[row], points.y[row]] = [x, y];
            index.refile(row);
            const expected = moves.map((_, other) => other).filter((other) =>
              other !== row && (points.x[other] - x) ** 2 + (points.y[other] - y) ** 2 < reach ** 2
            );
            assert.deepEqual(
              [...index.found.subarray(0, index.within(points, row, reach))],
              expected,
            );
          });
        },
      ),
      RUNS,
    );
  });
}

for (const axes of [2, 3]) {
  for (const periodic of [false, true]) {
    const name = `${axes}-D ${periodic ? "periodic" : "bounded"}`;
    const sizes = [100, 60, 30];
    const box = { width: 100, height: 60, depth: axes === 3 ? 30 : 0, periodic };
    const point = fc.tuple(anywhere, anywhere, axes === 3 ? anywhere : fc.constant(0));
    const points = fc.array(point, { maxLength: 100, size: "max" });
    const square = (a, b) =>
      sizes.reduce((sum, size, axis) => {
        const gap = Math.abs(a[axis] - b[axis]);
        return sum + (periodic ? Math.min(gap % size, size - gap % size) : gap) ** 2;
      }, 0);
    const grid = new CellGrid();

    Deno.test(`CellGrid.within finds each point in range once, ${name}`, async () => {
      await fc.assert(
        fc.property(points, point, whole(0, 90), whole(0, 50), (all, from, radius, side) => {
          grid.rebuild(cloud(all, axes), box, side);
          const found = [...grid.found.subarray(0, grid.within(...from, radius))];
          found.forEach((row, i) => assert.equal(grid.squares[i], square(all[row], from)));
          assert.deepEqual(
            found.sort((a, b) => a - b),
            all.flatMap((other, row) => square(other, from) < radius ** 2 ? [row] : []),
          );
        }),
        RUNS,
      );
    });

    Deno.test(`CellGrid.around gives the offsets to one group's points, ${name}`, async () => {
      await fc.assert(
        fc.property(points, point, whole(1, 60), whole(0, 2), (all, from, radius, group) => {
          grid.rebuild(cloud(all, axes), box, radius, group, 3);
          const found = [...grid.found.subarray(0, grid.around(new Vector().set(...from)))];
          found.forEach((row, i) => {
            const offset = [grid.dx[i], grid.dy[i], grid.dz[i]];
            assert.equal(square(offset.map((gap, axis) => from[axis] + gap), all[row]), 0);
            assert.equal(offset.reduce((sum, gap) => sum + gap * gap, 0), square(all[row], from));
          });
          assert.deepEqual(
            found.sort((a, b) => a - b),
            all.flatMap((other, row) =>
              row % 3 === group && square(other, from) < radius ** 2 ? [row] : []
            ),
          );
        }),
        RUNS,
      );
    });

    Deno.test(`CellGrid.within finds a tight cluster from any side, ${name}`, async () => {
      const near = fc.tuple(whole(0, 9), whole(50, 59), whole(0, axes === 3 ? 9 : 0));
      await fc.assert(
        fc.property(
          fc.array(near, { maxLength: 60, size: "max" }),
          point,
          whole(1, 60),
          (all, from, radius) => {
            grid.rebuild(cloud(all, axes), box, 1);
            assert.equal(
              grid.within(...from, radius),
              all.filter((other) => square(other, from) < radius ** 2).length,
            );
          },
        ),
        RUNS,
      );
    });

    Deno.test(`CellGrid.nearest gives the k nearest, the lower row on a tie, ${name}`, async () => {
      await fc.assert(
        fc.property(points, whole(1, 32), (all, k) => {
          grid.rebuild(cloud(all, axes), box, 0);
          all.forEach((from, self) => {
            const expected = all.map((_, row) => row).filter((row) => row !== self)
              .sort((a, b) => square(all[a], from) - square(all[b], from) || a - b).slice(0, k);
            assert.deepEqual([...grid.found.subarray(0, grid.nearest(...from, k, self))], expected);
          });
        }),
        { ...RUNS, numRuns: 40 },
      );
    });
  }
}
