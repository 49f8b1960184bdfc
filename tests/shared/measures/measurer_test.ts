import assert from "node:assert/strict";
import { Random } from "../../../shared/engine/random.ts";
import { findGroups } from "../../../shared/measures/groups.ts";
import { KdTree } from "../../../shared/measures/kd_tree.ts";
import {
  MEASURE_NAMES,
  measureFrame,
  Measurer,
  readMeasures,
} from "../../../shared/measures/mod.ts";
import { Points } from "../../../shared/measures/points.ts";
import { frameFrom, laidOut, LAYOUTS, listOf } from "../../support/arrangements.ts";
import { assertClose, assertNear } from "../../support/near.ts";

const TAU = 2 * Math.PI;
const BOX = { width: 1000, height: 800, depth: 600 };

/** Points that lie about the origin: as they are, across a wrapping corner, and tilted in 3-D. */
function settings(points) {
  const [c, s] = [Math.cos(1), Math.sin(1)];
  const tilted = points.map(({ x, y, vx = 0, vy = 0 }) => (
    { x, y: c * y, z: s * y, vx, vy: c * vy, vz: s * vy }
  ));
  const wrap = (list) =>
    list.map((point) => ({
      ...point,
      x: (point.x + 1003) % 1000,
      y: (point.y + 798) % 800,
      ..."z" in point && { z: (point.z + 601) % 600 },
    }));
  return Object.entries({
    "2-D": frameFrom(points),
    "2-D, wrapped": frameFrom(wrap(points), BOX),
    "3-D": frameFrom(tilted),
    "3-D, wrapped": frameFrom(wrap(tilted), BOX),
  });
}

function assertMeasures(points, expected, tolerance = 1e-8, options = {}) {
  for (const [name, frame] of settings(points)) {
    const values = measureFrame(frame, undefined, options);
    for (const key in expected) assert.notEqual(values[key], null, `${name} ${key}`);
    assertNear(values, expected, tolerance, name);
  }
}

/** Points on a circle, heading `turn` radians away from outwards. */
const ring = (count, radius, turn = TAU / 4) =>
  listOf(count, (at) => {
    const angle = TAU * at / count;
    const [vx, vy] = [3 * Math.cos(angle + turn), 3 * Math.sin(angle + turn)];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle), vx, vy };
  });

Deno.test("a ring mills by the sine of its heading, and is spaced by its chord", () => {
  for (const turn of [TAU / 4, -TAU / 4, 0.5, 0]) {
    const chord = 100 * Math.sin(Math.PI / 60);
    assertMeasures(ring(60, 50, turn), {
      polarization: 0,
      milling: Math.abs(Math.sin(turn)),
      speed: 3,
      radius: 50,
      nearestNeighbour: chord,
      nearestNeighbourP10: chord,
      nearestNeighbourP90: chord,
      groups: 1,
    });
  }
});

Deno.test("a marching lattice is polarized, and has no fluctuation to correlate", () => {
  const points = listOf(81, (at) => (
    { x: 5 * (at % 9) - 20, y: 5 * Math.floor(at / 9) - 20, vx: 0.3, vy: 0.4 }
  ));
  const radius = 5 * Math.sqrt(2 * (9 * 9 - 1) / 12);
  const expected = { polarization: 1, milling: 0, speed: 0.5, nearestNeighbour: 5, radius };
  assertMeasures(points, { ...expected, groupSize: 81, largestGroup: 1 });
  assertMeasures(points, { groups: 81, groupSize: 1 }, 0, { groupDistance: 4.99 });
  for (const [, frame] of settings(points)) {
    assert.equal(measureFrame(frame).correlationLength, null);
  }
  assert.equal(measureFrame(frameFrom(points), ["groups"], { groupDistance: 5 }).groups, 1);
});

Deno.test("polarization counts headings alone, and leaves out resting and unknown ones", () => {
  const points = [
    { x: 0, y: 0, vx: 9, vy: 0 },
    { x: 1, y: 0, vx: 0, vy: 3 },
    { x: 2, y: 0, vx: 0, vy: 0 },
    { x: 3, y: 0, vx: NaN, vy: NaN },
    { x: NaN, y: NaN, vx: -50, vy: 0 },
  ];
  assertMeasures(points, {
    polarization: Math.SQRT1_2,
    speed: 4,
    nearestNeighbour: 1,
    groupSize: 4,
  });
});

Deno.test("order is a mean over frames, and distance a mean over animals in frames", () => {
  const measurer = new Measurer();
  measurer.add(frameFrom([]));
  assert.ok(Object.values(measurer.means()).every((value) => value === null));
  measurer.add(frameFrom([{ x: 0, y: 0, vx: 1 }]));
  assert.equal(measurer.means().nearestNeighbour, null);
  measurer.add(frameFrom([{ x: 0, y: 0, vx: 1 }, { x: 10, y: 0, vx: -1 }]));
  measurer.add(frameFrom(listOf(8, (x) => ({ x, y: 0 }))));
  assertNear(measurer.means(), { polarization: 0.5, nearestNeighbour: 2.8, speed: 3 / 11 }, 1e-12);
  assert.deepEqual(measurer.distributions(), {
    nearestNeighbour: [{ from: 1, to: 1.125, count: 8 }, { from: 10, to: 11, count: 2 }],
    groupSize: [1, 2, 8].map((size) => ({ size, count: 1 })),
  });
});

Deno.test("random points on a torus are spaced as Clark and Evans derived", () => {
  const values = measureFrame(laidOut("spread evenly", 20_000, { width: 1000, height: 1000 }));
  const density = 20_000 / 1e6;
  const quantile = (share) => Math.sqrt(-Math.log(1 - share) / (Math.PI * density));
  assertNear(values, {
    nearestNeighbour: 0.5 / Math.sqrt(density),
    nearestNeighbourP10: quantile(0.1),
    nearestNeighbourMedian: quantile(0.5),
    nearestNeighbourP90: quantile(0.9),
  }, 0.1);
});

Deno.test("groups are chains of neighbours", () => {
  const chain = (count, y) => listOf(count, (at) => ({ x: 2 * at - count, y }));
  const points = [...chain(30, 0), ...chain(9, 8.1), ...chain(1, -40)];
  assertMeasures(points, { groups: 3, largestGroup: 0.75, groupSize: (900 + 81 + 1) / 40 });
  assertMeasures(points, { groups: 2, largestGroup: 39 / 40 }, 0, { groupDistance: 9 });
});

Deno.test("the correlation length is where the closed form crosses zero", () => {
  // On a turning ring the correlation is the cosine of the angle between two points.
  assertMeasures(ring(200, 50), { correlationLength: 50 * Math.SQRT2 }, 0.5);
  // In a shear along a line of length L, it goes as (L - r)² / 12 - r² / 4.
  const shear = (count) =>
    listOf(count, (at) => ({ x: 100 * at / count - 50, y: 0, vx: 7, vy: at / count }));
  assertMeasures(shear(250), { correlationLength: 100 / (1 + Math.sqrt(3)) }, 0.5);
  // A sample of 256 has an error of a few percent.
  assertMeasures(shear(5000), { correlationLength: 100 / (1 + Math.sqrt(3)) }, 3);
  // A wave right round a wrapping world gives a quarter of its wavelength.
  const wave = listOf(250, (at) => ({ x: 4 * at, y: 0, vy: Math.sin(TAU * at / 125) }));
  assertClose(measureFrame(frameFrom(wave, BOX)).correlationLength, 125, 1);
});

Deno.test("one close pair that disagrees does not end the correlation", () => {
  const points = ring(30, 50);
  points.push({ ...points[0], y: 0.1, vy: -3 });
  assertMeasures(points, { correlationLength: 50 * Math.SQRT2 }, 3);
});

Deno.test("risk is captures per prey and second in each place", () => {
  // Ten inside a radius of about 2.5, twenty outside it, a pair and a loner.
  const others = [{ x: 90, y: 0 }, { x: 91, y: 0 }, { x: -90, y: 0 }];
  for (const [name, frame] of settings([...ring(10, 1), ...ring(20, 3), ...others])) {
    const measurer = new Measurer(undefined, { groupDistance: 2.5 });
    measurer.add(frame);
    measurer.addCaptures([0, 10, 11, 30, 32, 999], 0.5);
    measurer.addCaptures([], 1.5);
    assertNear(
      measurer.means(),
      { riskCentre: 1 / 20, riskEdge: 3 / 44, riskAlone: 1 / 2 },
      0,
      name,
    );
  }
});

Deno.test("neighbours and groups are those that testing all pairs gives", () => {
  for (let seed = 1; seed <= 60; seed++) {
    const random = new Random(seed);
    const box = seed % 2 ? { width: 20, height: 12, depth: 8 } : undefined;
    // Whole numbers give ties and points that coincide.
    const draw = (side) => seed % 5 < 2 ? Math.floor(side * random.next()) : side * random.next();
    const points = listOf(2 + Math.floor(200 * random.next()), () => (
      { x: draw(20), y: draw(12), ...seed % 3 === 0 && { z: draw(8) } }
    ));
    const apart = (a, b) =>
      Math.hypot(...[["x", 20], ["y", 12], ["z", 8]].map(([axis, side]) => {
        const gap = Math.abs((a[axis] ?? 0) - (b[axis] ?? 0));
        return box ? Math.min(gap, side - gap) : gap;
      }));
    const groupDistance = 2 * random.next();
    const left = new Set(points), sizes = [];
    for (const first of left) {
      const group = [first];
      left.delete(first);
      for (const one of group) {
        for (const other of left) {
          if (apart(one, other) <= groupDistance && left.delete(other)) group.push(other);
        }
      }
      sizes.push(group.length);
    }
    const mean = (list) => list.reduce((sum, value) => sum + value, 0) / points.length;
    const nearest = (a) => Math.min(...points.filter((b) => b !== a).map((b) => apart(a, b)));
    assertNear(
      measureFrame(frameFrom(points, box), undefined, { groupDistance }),
      {
        nearestNeighbour: mean(points.map(nearest)),
        groups: sizes.length,
        groupSize: mean(sizes.map((size) => size * size)),
      },
      1e-9,
      `seed ${seed}`,
    );
  }
});

Deno.test("no measure depends on the order of the rows, or on which others are taken", () => {
  const frame = {
    ...laidOut("spread evenly", 900),
    id: Uint32Array.from(listOf(900, (at) => 3 * at)),
  };
  const reversed = Object.fromEntries(
    Object.entries(frame).map(([name, value]) => [name, value?.toReversed?.() ?? value]),
  );
  const values = measureFrame(frame);
  assertNear(measureFrame(reversed), values, 1e-9);
  for (const name of MEASURE_NAMES) assert.equal(measureFrame(frame, [name])[name], values[name]);
});

Deno.test("the comparisons for each point hardly grow with the points, however they lie", () => {
  for (const layout in LAYOUTS) {
    for (const distance of [0, 0.5, 299, 5000]) {
      const [small, large] = [500, 8000].map((count) => {
        const points = new Points();
        points.load(laidOut(layout, count));
        const tree = new KdTree(points);
        tree.rebuild();
        tree.nearestDistances();
        findGroups(tree, distance);
        return tree.comparisons / count;
      });
      assert.ok(large < 2 * small, `${layout}, within ${distance}: from ${small} to ${large}`);
    }
  }
});

Deno.test("points that coincide are one group with no size", () => {
  for (const box of [undefined, BOX]) {
    const values = measureFrame(laidOut("at one point", 1000, box));
    assertNear(values, { nearestNeighbour: 0, radius: 0, groups: 1, correlationLength: 0 });
    assert.equal(values.milling, null);
  }
});

Deno.test("readMeasures takes lists and all, and names the choices for anything else", () => {
  assert.deepEqual(readMeasures(["speed, milling", "speed"]), ["milling", "speed"]);
  assert.deepEqual(readMeasures("all"), MEASURE_NAMES);
  for (const wrong of ["mill", "", "speed,", "constructor"]) {
    assert.throws(() => readMeasures(wrong), /expected "all" or some of polarization, milling/);
  }
  assert.throws(() => new Measurer(undefined, { groupDistance: -1 }), /at least 0/);
});
