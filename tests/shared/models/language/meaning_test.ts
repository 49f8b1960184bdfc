/** What each part of the language means, against arithmetic that is done here. */
import assert from "node:assert/strict";
import { rowOf } from "../../../../shared/engine/agents.ts";
import { BIRTH, CAPTURE, DEATH } from "../../../../shared/engine/events.ts";
import { hashSnapshot } from "../../../../shared/engine/snapshot.ts";
import { listBodies } from "../../../../shared/engine/state.ts";
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation, run } from "../../../../shared/lab/run.ts";
import { modelOf } from "../../../../shared/models/registry.ts";
import { arrowsOf, mean, stepped } from "../../../support/flocks.ts";

const open = (source, params) => createSimulation({ source, params, seed: 3 });
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function near(actual, expected, tolerance = 1e-4, what = "") {
  const allowed = tolerance * Math.max(1, Math.abs(expected));
  assert.ok(Math.abs(actual - expected) <= allowed, `${what}: ${actual} is not ${expected}`);
}

Deno.test("the functions agree with JavaScript's, and are defined everywhere", () => {
  const CASES = {
    "sin(x)": Math.sin,
    "cos(x)": Math.cos,
    "exp(x)": Math.exp,
    "log(abs(x) + 0.1)": (x) => Math.log(Math.abs(x) + 0.1),
    "atan2(x, 2 - x)": (x) => Math.atan2(x, 2 - x),
    "sqrt(x)": (x) => Math.sqrt(Math.max(0, x)),
    "abs(x) ** 1.5 + x ** 3": (x) => Math.abs(x) ** 1.5 + x ** 3,
    "x % 3": (x) => ((x % 3) + 3) % 3,
    "1 / x": (x) => x === 0 ? 0 : 1 / x,
    "round(x) + clamp(x, -1, 2)": (x) => Math.round(x) + Math.min(2, Math.max(-1, x)),
    "rotate(vector(x, 1), degrees(90)).y": (x) => x,
    "length(limit(vector(x, x), 2))": (x) => Math.min(2, Math.hypot(x, x)),
    "cross(vector(x, 1), unit(vector(0, x)))": (x) => Math.abs(x),
  };
  for (const [text, expected] of Object.entries(CASES)) {
    const source = `const x = param(0, { min: -9, max: 9 });
      prey({ count: 1, state: { out: 0 } }, (me) => { me.out = ${text}; });`;
    for (const x of [-7.5, -1, 0, 0.3, 2.5, 8]) {
      near(
        stepped(open(source, { x }), 1).prey.fields.out[0],
        expected(x),
        3e-6,
        `${text} at ${x}`,
      );
    }
  }
});

for (const [edges, dimensions] of [["wrap", 2], ["wrap", 3], ["walls", 2], ["soft", 3]]) {
  Deno.test(`groups hold whom they should, with ${edges} in ${dimensions}-D`, () => {
    const world = open(
      `model({ edges: "${edges}", dimensions: ${dimensions}, width: 200 });
      const state = { n: 0, along: 0, kin: 0, ahead: 0, fifth: 0, leftmost: 0, rocks: 0 };
      function look(me) {
        const near = me.neighbours(45);
        me.n = near.count;
        me.along = near.mean((other) => other.offset).x;
        me.kin = near.of(blue).count;
        me.ahead = near.inView(degrees(120)).count;
        me.fifth = me.neighbours().nearest(5).max((other) => other.distance);
        me.leftmost = near.least((other) => other.offset.x).distance;
        me.rocks = me.obstacles(80).count;
      }
      const red = prey({ count: 70, state }, look), blue = prey({ count: 50, state }, look);`,
      {
        obstacles: 6,
      },
    );
    const [before, rocks] = [listBodies(stepped(world, 3).prey), listBodies(world.obstacles)];
    const gap = (d) => edges === "wrap" ? d - 200 * Math.round(d / 200) : d;
    for (const after of listBodies(stepped(world, 1).prey)) {
      const me = before.find(({ id }) => id === after.id);
      const others = before.filter((other) => other !== me).map((other) => {
        const offset = ["x", "y", "z"].map((axis) => gap((other[axis] ?? 0) - (me[axis] ?? 0)));
        return { ...other, offset, distance: Math.hypot(...offset) };
      }).sort((a, b) => a.distance - b.distance);
      const seen = others.filter(({ distance }) => distance < 45);
      const velocity = [me.vx, me.vy, me.vz ?? 0];
      const cosine = ({ offset, distance }) =>
        sum(offset.map((part, axis) => part * velocity[axis])) / distance / Math.hypot(...velocity);
      assert.equal(after.n, seen.length);
      near(after.along, seen.length && mean(seen.map(({ offset }) => offset[0])));
      assert.equal(after.kin, seen.filter(({ group }) => group === 1).length);
      assert.equal(after.ahead, seen.filter((other) => cosine(other) >= 0.5).length);
      near(after.fifth, others[4].distance);
      near(after.leftmost, seen.sort((a, b) => a.offset[0] - b.offset[0])[0]?.distance ?? 0);
      const level = ({ x, y }) => Math.hypot(gap(x - me.x), gap(y - me.y));
      assert.equal(after.rocks, rocks.filter((rock) => level(rock) < 80).length);
    }
  });
}

Deno.test("statements run as in JavaScript", () => {
  const world = open(`function sign(x) { if (x < 0) return -1; else if (x > 0) return 1; return 0; }
    prey({ count: 40, speed: 0, state: { a: 0, b: 0, done: false } }, (me) => {
      let x = 1;
      if (me.position.x > 500) { let y = 2; y++; x += y; } else x *= 7;
      me.a = x * sign(me.position.y - 350);
      if (me.a < 0) return;
      me.b = me.a + 1;
      me.done = true;
    });`);
  for (const { x, y, a, b, done } of listBodies(stepped(world, 1).prey)) {
    const expected = (x > 500 ? 4 : 7) * Math.sign(y - 350);
    assert.deepEqual([a, b, done], expected < 0 ? [expected, 0, 0] : [expected, expected + 1, 1]);
  }
});

Deno.test("draws have their distributions, and differ between agents, steps and places", () => {
  const world = open(`prey({ count: 4000, state: { u: 0, v: 0, n: 0, c: 0 } }, (me) => {
    me.u = random(2, 4); me.v = random(2, 4); me.n = normal(); me.c = chance(0.25) ? 1 : 0; });`);
  const draw = () => listBodies(stepped(world, 1).prey).sort((a, b) => a.id - b.id);
  const [first, second] = [draw(), draw()];
  const moment = (of) => mean(first.map(of));
  near(moment(({ u }) => u), 3, 0.02);
  near(moment(({ n }) => n), 0, 0.06);
  near(moment(({ n }) => n * n), 1, 0.08);
  near(moment(({ c }) => c), 0.25, 0.03);
  near(moment(({ u, v }) => (u - 3) * (v - 3)), 0, 0.02);
  near(moment(({ u }, id) => (u - 3) * (second[id].u - 3)), 0, 0.02);
});

Deno.test("speed and turning stay within their limits, and the inspector shows each term", () => {
  const start = "start: (me) => { me.velocity = vector(2, 0); }";
  const fly = (options, term) => {
    const world = open(`prey({ count: 1, ${start}, ${options} }, (me) => { ${term} });`);
    const arrows = arrowsOf(world.inspect("prey", 0));
    const [{ vx, vy }] = listBodies(stepped(world, 1).prey);
    return { arrows, speed: Math.hypot(vx, vy), angle: Math.atan2(vy, vx) };
  };
  const up = 'steer("up", vector(0, 1)); steer("up", vector(0, 1));';
  assert.deepEqual(fly("speed: 2", up).arrows, { up: [0, 2] });
  for (
    const [options, term, speed, angle] of [
      ["maxSpeed: 9", up, Math.hypot(2, 2), Math.PI / 4],
      ["maxSpeed: 2.5", up, 2.5, Math.PI / 4],
      ["minSpeed: 5, maxSpeed: 9", up, 5, Math.PI / 4],
      ["speed: 2, turn: 0.1", up, 2, 0.1],
      ["speed: 2, inertia: 0", up, 2, Math.PI / 2],
      ["speed: 2, inertia: 0", "", 2, 0],
      ["speed: 2", "throttle(0.25);", 0.5, 0],
      ["speed: 2", 'steer("wild", vector(1e39, 0) * (me.speed - 2));', 2, 0],
    ]
  ) {
    const result = fly(options, term);
    near(result.speed, speed, 1e-5, options);
    near(result.angle, angle, 1e-5, options);
  }
});

Deno.test("walls reflect, a soft edge turns back, and obstacles are solid", () => {
  const farthest = (edges) => {
    const world = open(`model({ edges: "${edges}", obstacles: 1, obstacleRadius: 90 }); prey();`);
    const [rock] = listBodies(world.obstacles);
    let out = 0;
    for (let step = 0; step < 300; step++) {
      for (const { x, y } of listBodies(stepped(world, 1).prey)) {
        out = Math.max(out, -x, -y, x - 1000, y - 700);
        if (x > 0 && y > 0 && x < 1000 && y < 700) {
          assert.ok(Math.hypot(x - rock.x, y - rock.y) > 89.99);
        }
      }
    }
    return out;
  };
  assert.equal(farthest("walls"), 0);
  assert.ok(farthest("soft") < 100);
});

const TRAP = (caught, more = "") => `
  const p = param(1);
  prey({ count: 20, speed: 0, caught: "${caught}", state: { gene: trait(0.5, { mutation: 0.01 }), age: 0 },
    start: (me) => { me.gene = 0.2; } }, (me) => { me.age += 1; });
  predator({ count: 3, reach: 1000, rest: 4, state: { meals: 0 },
    feed: (me, it) => { me.meals += it.age; }, start: (me) => { me.position = world.centre; } });
  ${more}`;

Deno.test("of predators that strike one prey, one catches it and feeds, and all rest", () => {
  const world = stepped(open(TRAP("die"), { prey: 1 }), 1);
  assert.deepEqual([world.events.count, world.events.kind[0], world.prey.count], [1, CAPTURE, 0]);
  const predators = listBodies(world.predators).sort((a, b) => a.id - b.id);
  assert.deepEqual(predators.map(({ meals, rest }) => [meals, rest]), [[1, 4], [0, 4], [0, 4]]);
});

Deno.test("an attack succeeds by its chance, and a miss is counted", () => {
  const source = TRAP("respawn", "attack(() => chance(p));");
  const world = open(source, { p: 0.3, predators: 1 });
  const catches = sum(
    Array.from({ length: 5000 }, () => stepped(world, 1).events.countOf(CAPTURE)),
  );
  near(catches / 1000, 0.3, 0.05);
  assert.equal(catches + world.predators.fields.misses[0], 1000);
});

Deno.test("a caught prey starts again, or is replaced by a survivor's mutated child", () => {
  const young = (fate) => {
    const prey = listBodies(stepped(open(TRAP(fate), { predators: 1 }), 1).prey);
    assert.equal(prey.length, 20);
    return prey.filter(({ age }) => age === 0);
  };
  const [[again], [child]] = [young("respawn"), young("replace")];
  assert.ok(again.id < 20 && again.gene === Math.fround(0.2));
  assert.ok(child.id === 20 && child.gene !== again.gene && Math.abs(child.gene - 0.2) < 0.05);
});

Deno.test("selection moves a trait, within its range, and births stop at the most", () => {
  const world = open(
    `prey({ count: 50, most: 120, state: { luck: trait(0.1, { max: 0.6 }) } }, (me) => {
    if (chance(0.2 * me.luck + 0.02)) breed(); else if (chance(0.02)) die(); });`,
  );
  const prey = listBodies(stepped(world, 2000).prey);
  assert.ok(prey.length > 110 && prey.length <= 120);
  assert.equal(new Set(prey.map(({ id }) => id)).size, prey.length);
  assert.ok(mean(prey.map(({ luck }) => luck)) > 0.45 && prey.every(({ luck }) => luck < 0.6001));
});

Deno.test("prey ids start again after the last, and pass over those in use", () => {
  const world = open("prey({ count: 3, most: 6 }, () => breed());");
  world.restore({ ...world.snapshot(), preyCursor: Float64Array.of(2 ** 24 - 2) });
  const ids = listBodies(stepped(world, 1).prey).map(({ id }) => id).sort((a, b) => a - b);
  assert.deepEqual(ids, [0, 1, 2, 3, 4, 2 ** 24 - 2]);
});

Deno.test("predators' births and deaths are events, and a player chooses the kind to place", () => {
  const source = `prey({ count: 0 });
    const moths = predator({ count: 0 }, () => { breed(); die(); }), owls = predator({ count: 0 });`;
  assert.equal(modelOf({ source }).info.predatorOption, "placed");
  const world = open(source);
  const [moth, owl] = [world.claimId(), world.claimId()];
  world.place("predator", moth, 1, 1);
  world.place("predator", owl, 9, 9, "owls");
  const { events, predators } = stepped(world, 1);
  const logged = [0, 1].map((row) => [events.kind[row], events.actor[row], events.subject[row]]);
  assert.deepEqual(logged, [[DEATH, moth, moth], [BIRTH, moth, owl + 1]]);
  assert.deepEqual([owl, owl + 1].map((id) => predators.fields.group[rowOf(predators, id)]), [
    1,
    0,
  ]);
});

Deno.test("metrics take sums over kinds, and a centre across an edge that wraps", () => {
  const world = open(`const start = (me) => { me.position = vector(random(-40, 20), 5); };
    const a = prey({ count: 300, start }), b = prey({ count: 100, start, speed: 7 });
    metric("x", a.centre.x);
    metric("fast", world.prey.where((one) => one.speed > 5).count / world.prey.initial);
    metric("top", world.prey.max((one) => one.speed));`);
  const tally = new Tally(["x", "fast", "top", "bCount"]);
  world.measure(tally);
  const { x, fast, top, bCount } = tally.means();
  near(x, 990, 0.004);
  near(top, 7);
  assert.deepEqual([fast, bCount], [0.25, 100]);
});

Deno.test("a file that only steers, as the shortest may, hunts and flocks", () => {
  const source = `const confusion = param(1, { min: 0, max: 5 });
    prey((me) => {
      const near = me.neighbours(60);
      steer("cohesion", 0.01 * near.mean((other) => other.offset));
      steer("alignment", 0.1 * near.mean((other) => other.velocity));
      steer("fear", me.predators(80).sum((shark) => -unit(shark.offset)));
    });
    predator((me) => steer("chase", unit(me.prey(300).least((fish) => fish.distance).offset)));
    attack((shark, fish) => chance(1 / (1 + confusion * fish.neighbours(30).count)));`;
  const catches = (confusion) =>
    run({ source, steps: 6000, params: { confusion, predators: 5 } }).metrics.catches;
  assert.ok(catches(0) > 2 * catches(5) && catches(0) > 0);
});

Deno.test("after an edit, a world goes on from where it is", () => {
  const text = (first, second, width = 1000, more = "") =>
    `model({ width: ${width}, height: 700 ${more}}); ${first} ${second} predator({ count: 1 });`;
  const [cod, eel] = ["cod", "eel"].map((name) => (count, state = "age: 0") =>
    `const ${name} = prey({ count: ${count}, state: { ${state} } }, (me) => { me.age += 1; });`
  );
  const before = open(text(cod(10), eel(5)), { obstacles: 2 });
  const placed = before.claimId();
  before.place("predator", placed, 5, 5);
  stepped(before, 4);
  const edited = (source) => {
    const world = open(source, { obstacles: 2 });
    world.continueFrom(before);
    return world;
  };
  const byId = (agents) => listBodies(agents).sort((a, b) => a.id - b.id);

  const same = edited(`// A comment.\n${text(cod(10), eel(5))}`);
  for (const layer of ["prey", "predators", "obstacles"]) {
    assert.deepEqual(byId(same[layer]), byId(before[layer]));
  }
  const changed = edited(text(eel(7, "age: 0, fat: 3"), cod(4), 2000, ", dimensions: 3"));
  const was = byId(before.prey);
  assert.deepEqual(
    byId(changed.prey).map(({ id, group, fat, age }) => [id, group, fat, age]),
    [
      ...[0, 1, 2, 3].map((id) => [id, 1, 0, was[id].age]),
      ...[10, 11, 12, 13, 14].map((id) => [id, 0, 3, was[id].age]),
      ...[15, 16].map((id) => [id, 0, 3, 0]),
    ],
  );
  assert.equal(byId(changed.prey)[0].x, 2 * was[0].x);
  assert.ok(rowOf(changed.predators, placed) >= 0 && changed.claimId() > placed);
  assert.equal(changed.steps, 4);
  assert.equal(
    hashSnapshot(stepped(same, 5).snapshot()),
    hashSnapshot(stepped(before, 5).snapshot()),
  );
});
