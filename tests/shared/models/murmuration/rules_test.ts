import assert from "node:assert/strict";
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation } from "../../../../shared/lab/run.ts";
import { INFO } from "../../../../shared/models/murmuration/info.ts";
import { BirdMetrics } from "../../../../shared/models/murmuration/metrics.ts";
import { arrowsOf, mean, put, stepped } from "../../../support/flocks.ts";
import { plus, times, unit } from "../../../support/lists.ts";
import { assertClose, xyz } from "../../../support/near.ts";
import { assertBody, ENGINES, inOrder, stage } from "../../engine/kernel/staging.ts";

const model = "murmuration";
const MIDDLE = { x: 200, y: 200, z: 60 };

function metricsOf(sky) {
  const tally = new Tally(INFO.metrics.map(({ name }) => name));
  sky.measure(tally);
  return tally.means();
}

for (const engine of ENGINES) {
  const test = (name, check) => Deno.test(`murmuration (${engine}): ${name}`, check);
  const staged = (params, prey, more) =>
    stage(engine, { model, params: { noise: 0, ...params }, prey, ...more });
  const after = (...world) => inOrder(stepped(staged(...world), 1).prey);

  test("a step worked by hand, outside the roost and below the band", () => {
    const [bird] = after({ groups: 2, busyShare: 0 }, [
      { x: 290, y: 200, z: 30, vx: 1 },
      { x: 290, y: 201, z: 30, vy: 1 },
      { x: 286, y: 200, z: 33, vz: 1 },
    ]);
    assertBody(bird, { vx: 0.83788, vy: -0.39215, vz: 0.3797 });
  });

  test("a lone bird flies on, faster if busy, and keeps its way when its wish is nothing", () => {
    assertBody(after({}, [{ ...MIDDLE, vy: 0.5, busy: 1 }])[0], { y: 201.3, vy: 1.3 });
    assertBody(after({ verticalDamping: 0.5 }, [{ ...MIDDLE, z: 160, vz: 1 }])[0], { vz: 1 });
  });

  test("a wall mirrors a bird", () => {
    const [bird] = after({}, [{ ...MIDDLE, x: 0.25, vx: -1 }]);
    assertBody(bird, { x: 0.75, vx: 1 });
  });

  test("alarm starts at a threat, passes one neighbour a step, and fades", () => {
    const row = (alarms) => alarms.map((alarm, i) => ({ ...MIDDLE, x: 200 + 4 * i, vy: 1, alarm }));
    const alarms = (...world) => after({ nearNeighbours: 1 }, ...world).map(({ alarm }) => alarm);
    const predators = [{ ...MIDDLE, x: 188 }];
    assertClose(alarms(row([0, 0, 0]), { predators }), [0.86, 0.93, 0], 1e-6);
    assertClose(alarms(row([0.38, 0])), [0.86 * 0.38, 0.93 * 0.38], 1e-6);
    assertClose(alarms(row([0.37, 0])), [0.86 * 0.37, 0], 1e-6);
    assert.deepEqual(alarms(row([1e-6])), [0]);
  });

  test("a caught bird comes back calm, near the centroid, with its velocity", () => {
    const prey = [{ ...MIDDLE, x: 10, vy: 1 }, { ...MIDDLE, x: 390, vy: 1 }];
    const predators = [{ ...MIDDLE, x: 7 }];
    const [spared] = after({ catchRadius: 0 }, prey, { predators });
    const [caught] = after({ catchRadius: 6 }, prey, { predators });
    assert.ok(spared.alarm > 0.8 && spared.x < 12);
    assertBody(caught, { vx: spared.vx, vy: spared.vy, vz: spared.vz, alarm: 0 });
    assertBody(caught, MIDDLE, 4 * 14);
  });

  test("the metrics of two parties worked by hand", () => {
    const party = (count, z, more) =>
      Array.from({ length: count }, (_, i) => ({ x: 100 + i, y: 100, z, ...more }));
    const sky = staged({ groups: 1 }, [
      ...party(24, 40, { vx: 2, group: 0 }),
      ...party(8, 120, { vz: 1, alarm: 0.5, group: 1 }).with(0, { x: 100, y: 100, z: 120, vz: 1 }),
    ]);
    assertBody(metricsOf(sky), {
      polarization: Math.hypot(24, 8) / 32,
      components: 2,
      largestShare: 0.75,
      islands: 1,
      segregation: 1 - 14 / (7 * 32),
      thickness: 80 * Math.sqrt(0.75 * 0.25),
      climb: 0.5,
      alarmed: 7 / 32,
    });
    assert.ok(Object.values(metricsOf(staged({}, []))).every((value) => value === 0));
  });
}

Deno.test("murmuration: the wild falcon dives straight through for 130 steps, one at a time", () => {
  const params = { prey: 200, falconEvery: 50, catchRadius: 6 };
  const sky = stepped(createSimulation({ model, params }), 50);
  assert.equal(sky.predators.count, 0);
  const birds = inOrder(sky.prey);
  const perch = plus([..."xyz"].map((axis) => mean(birds.map((bird) => bird[axis]))), [
    -140,
    40,
    70,
  ]);
  put(sky, "obstacle", perch[0] + 70, perch[1] - 20);
  for (let flown = 1; flown < 130; flown++) {
    const falcons = inOrder(stepped(sky, 1).predators);
    assert.deepEqual([falcons.length, sky.events.count], [1, 0]);
    assertClose(xyz(falcons[0]), plus(perch, times(2.6 * flown, unit([140, -40, -70]))), 1e-6);
  }
  assert.match(sky.inspect("predator", sky.predators.id[0]).notes[0], /wild/);
  assert.equal(stepped(sky, 1).predators.count, 0);
  assert.equal(stepped(sky, 20).predators.count, 0);
  assert.equal(stepped(sky, 1).predators.count, 1);
});

Deno.test("murmuration: a calm bird's arrows add up to its next velocity", () => {
  const params = {
    prey: 300,
    noise: 0,
    busyShare: 0,
    groupPull: 0.002,
    roostRadius: 20,
    separationRadius: 5,
  };
  const sky = createSimulation({ model, params });
  put(sky, "obstacle", 200, 200);
  const clear = inOrder(sky.prey).filter(({ x, y }) => Math.hypot(x - 200, y - 200) > 13.1);
  const arrows = clear.map(({ id }) => arrowsOf(sky.inspect("prey", id)));
  const acting = INFO.rules.prey.filter(({ name }) =>
    arrows.some((one) => one[name].some(Boolean))
  );
  assert.equal(acting.length, INFO.rules.prey.length - 1);
  const moved = inOrder(stepped(sky, 1).prey);
  clear.forEach(({ id, vx, vy, vz }, i) => {
    const wish = unit(plus([vx, vy, vz], ...Object.values(arrows[i])));
    assertClose([moved[id].vx, moved[id].vy, moved[id].vz], wish, 1e-4);
  });
});

Deno.test("murmuration: the graph is searched only for a tally that wants it", () => {
  const { prey } = createSimulation({ model, params: { prey: 1 } });
  let searches = 0;
  const census = new BirdMetrics({ prey, links: () => (searches++, new Int32Array(7)) }, 1);
  census.addTo(new Tally(INFO.metrics.filter(({ live }) => live).map(({ name }) => name)));
  assert.equal(searches, 0);
  census.addTo(new Tally(["islands"]));
  assert.equal(searches, 1);
});
