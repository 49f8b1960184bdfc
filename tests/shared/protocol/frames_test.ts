import assert from "node:assert/strict";
import * as fc from "fast-check";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { CAPTURE, EventLog } from "../../../shared/engine/events.ts";
import { LAYERS } from "../../../shared/engine/model.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { BitWriter } from "../../../shared/protocol/bits.ts";
import { FrameDecoder } from "../../../shared/protocol/frame_decoder.ts";
import { frameMessage } from "../../../shared/protocol/frame_message.ts";
import { LevelEncoder } from "../../../shared/protocol/level_encoder.ts";
import { planLevels } from "../../../shared/protocol/tiling.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";
import { ReferenceDecoder } from "../../support/reference_decoder.ts";
import { FULL, seeded } from "../../support/sample.ts";

const SIZE = [{ name: "size", step: 0.125 }];
const NOBODY = new Set();

function smallWorld(depth = 0) {
  return {
    space: { width: 256, height: 256, depth, periodic: false, grid: 0.5, maxStep: 5, stepTime: 1 },
    channels: { prey: [], predators: SIZE, obstacles: SIZE },
    stepsPerSecond: 60,
    levels: [
      { side: 128, columns: 2, rows: 2, grid: 0.5, period: 1, stride: 1 },
      { side: 256, columns: 1, rows: 1, grid: 2, period: 3, stride: 2 },
    ],
  };
}

function table(agents = [], depth = 0) {
  const column = (name) => Float64Array.from(agents, (agent) => agent[name] ?? 0);
  const axes = ["x", "y", "vx", "vy", ...depth > 0 ? ["z", "vz"] : []];
  return {
    count: agents.length,
    id: Uint32Array.from(agents, ({ id }) => id),
    ...Object.fromEntries(axes.map((name) => [name, column(name)])),
    fields: { size: column("size") },
  };
}

/** Encodes all the tiles of a level. Each call gives a message of changes, and one of keyframes. */
function streamOf(info, level = 0) {
  const { columns, rows } = info.levels[level];
  const tiles = Array.from({ length: columns * rows }, (_, tile) => tile);
  const encoder = new LevelEncoder(info, level);
  const out = new BitWriter();
  return (tick, world, { events, pinned = NOBODY } = {}) => {
    encoder.watch(tiles, tiles);
    if (events) encoder.note(events, pinned);
    const tables = LAYERS.map((
      name,
    ) => [name, world[name]?.id ? world[name] : table(world[name], info.space.depth)]);
    const ranges = encoder.encode(out, Object.fromEntries(tables), pinned);
    const bytes = out.take();
    const message = (from) => frameMessage([{ tick, level, chunks: ranges.map(from) }]);
    return {
      change: message(({ start, split, end }) => bytes.slice(start, split > start ? split : end)),
      key: message(({ split, end }) => bytes.slice(split, end)),
    };
  };
}

function decode(decoder, message) {
  let shown;
  assert.ok(decoder.decode(message, (scene) => shown = scene));
  return shown;
}

function list(layer, axes = 2) {
  return Array.from({ length: layer.count }, (_, row) => ({
    id: layer.id[row],
    at: [layer.x[row], layer.y[row], layer.z[row]].slice(0, axes),
    ...layer.fields.size ? { size: layer.fields.size[row] } : {},
  }));
}

function places({ count, id, x, y }) {
  return new Map(Array.from({ length: count }, (_, row) => [id[row], [x[row], y[row]]]));
}

function liveWorld(params) {
  const arena = arenaFrom(resolveSetup({ params, seed: 5 }));
  const info = new Publisher(arena, { id: "main", epoch: "first" }).standing().arena;
  const stream = streamOf(info);
  const next = () => {
    arena.advance();
    return stream(arena.tick, arena.simulation, { events: arena.simulation.events });
  };
  return { simulation: arena.simulation, info, next };
}

function worstError(scene, simulation) {
  let worst = 0;
  for (const name of LAYERS) {
    const [seen, truth] = [scene[name], simulation[name]];
    assert.equal(seen.count, truth.count);
    for (let row = 0; row < seen.count; row++) {
      const real = truth.id.indexOf(seen.id[row]);
      worst = Math.max(worst, Math.hypot(seen.x[row] - truth.x[real], seen.y[row] - truth.y[real]));
    }
  }
  return worst;
}

Deno.test("a decoded position stays within 0.5 px, after an hour as after a second", () => {
  const { simulation, info, next } = liveWorld();
  const decoder = new FrameDecoder(info);
  for (let tick = 0; tick < (FULL ? 216_000 : 3000); tick++) {
    const error = worstError(decode(decoder, next().change), simulation);
    assert.ok(error <= 0.5, `${error} px at tick ${tick}`);
  }
});

Deno.test("births and deaths of prey and hoiks reach the decoder", () => {
  const { simulation, info, next } = liveWorld({
    predation: "atomic",
    preyBirthChance: 0.01,
    birthChance: 0.05,
    deathChance: 0.01,
  });
  const decoder = new FrameDecoder(info);
  const counts = { prey: [], predators: [] };
  for (let tick = 0; tick < 600; tick++) {
    const scene = decode(decoder, next().change);
    assert.ok(worstError(scene, simulation) <= 0.5);
    for (const name in counts) counts[name].push(scene[name].count);
  }
  for (const run of Object.values(counts)) {
    assert.ok(run.some((count, at) => count > run[at - 1]));
    assert.ok(run.some((count, at) => count < run[at - 1]));
  }
});

Deno.test("in a live flock, captures are shown and only teleports are flagged", () => {
  const { simulation, info, next } = liveWorld({ predators: 10 });
  const decoder = new FrameDecoder(info);
  let jumps = 0;
  for (let tick = 0; tick < 1000; tick++) {
    const before = LAYERS.map((name) => places(simulation[name]));
    const scene = decode(decoder, next().change);
    assert.equal(scene.captures.count, simulation.events.countOf(CAPTURE));
    if (tick === 0) continue;
    LAYERS.forEach((name, layer) => {
      const now = places(simulation[name]);
      const { count, id, jumped } = scene[name];
      for (let row = 0; row < count; row++) {
        const [to, from = to] = [now.get(id[row]), before[layer].get(id[row])];
        const way = Math.hypot(to[0] - from[0], to[1] - from[1]);
        if (way < 7.01 || way > 9) assert.equal(jumped[row], +(way > 9), `${way} px`);
        jumps += jumped[row];
      }
    });
  }
  assert.ok(jumps > 10);
});

const coordinate = fc.oneof(
  { weight: 6, arbitrary: fc.double({ min: -20, max: 280, noNaN: true }) },
  { weight: 2, arbitrary: fc.integer({ min: -200, max: 2800 }).map((tenths) => tenths / 10) },
  { weight: 1, arbitrary: fc.integer({ min: -4_000_000, max: 4_000_000 }) },
);
const population = fc.uniqueArray(
  fc.record({
    id: fc.oneof({ weight: 9, arbitrary: fc.nat(12) }, fc.nat(2 ** 32 - 1)),
    x: coordinate,
    y: coordinate,
    z: coordinate,
    vx: fc.integer({ min: -50, max: 50 }),
    size: fc.nat(800).map((eighths) => eighths / 8),
  }),
  { selector: ({ id }) => id },
);
const worlds = fc.array(
  fc.record({ prey: population, predators: population, obstacles: population }),
  { minLength: 1, maxLength: 6 },
);

Deno.test("any worlds, empty, 3-D or far outside, decode alike from changes, keyframes and the manual", async () => {
  await fc.assert(
    fc.property(worlds, fc.constantFrom(0, 100), (run, depth) => {
      const info = smallWorld(depth);
      const axes = depth > 0 ? 3 : 2;
      const stream = streamOf(info);
      const running = new FrameDecoder(info);
      const reference = new ReferenceDecoder(info);
      run.forEach((world, tick) => {
        const { change, key } = stream(tick, world);
        const scene = decode(running, change);
        const late = decode(new FrameDecoder(info), key);
        const [manual] = reference.decode(change);
        for (const name of LAYERS) {
          const seen = list(scene[name], axes);
          assert.deepEqual(list(late[name], axes), seen);
          assert.deepEqual(manual[name].map(({ travel: _, ...agent }) => agent), seen);
          assert.equal(seen.length, world[name].length);
          for (const { id, x, y, z, size } of world[name]) {
            const agent = seen.find((agent) => agent.id === id);
            agent.at.forEach((at, axis) => assert.ok(Math.abs(at - [x, y, z][axis]) <= 0.25));
            if (name !== "prey") assert.equal(agent.size, size);
          }
        }
      });
    }),
    seeded(150),
  );
});

Deno.test("a reader who joins by a keyframe in mid-stream stays equal to one who saw it all", () => {
  const { info, next } = liveWorld();
  const [early, late] = [new ReferenceDecoder(info), new ReferenceDecoder(info)];
  for (let tick = 0; tick < 200; tick++) {
    const { change, key } = next();
    const [seen] = early.decode(change);
    if (tick < 77) continue;
    assert.deepEqual({ ...late.decode(tick === 77 ? key : change)[0], keys: [] }, seen);
  }
});

Deno.test("an agent that is nowhere or infinitely far harms no other", () => {
  const info = smallWorld();
  const stream = streamOf(info);
  const decoder = new FrameDecoder(info);
  [NaN, Infinity, -Infinity, 1e300, -1e300, 3].forEach((x, tick) => {
    const prey = [{ id: 1, x, y: -x, vx: x }, { id: 2, x: 10 + tick, y: 10 }];
    const seen = list(decode(decoder, stream(tick, { prey }).change).prey);
    assert.deepEqual(seen.find(({ id }) => id === 2).at, [10 + tick, 10]);
    assert.ok(seen.flatMap(({ at }) => at).every(Number.isFinite));
  });
});

Deno.test("an agent keeps its identity and heading across tiles and levels", () => {
  const info = smallWorld();
  const streams = [streamOf(info, 0), streamOf(info, 1)];
  const decoder = new FrameDecoder(info);
  const world = (tick) => ({ prey: [{ id: 4, x: 120 + 4 * tick, y: 9, vx: 4 }] });
  decode(decoder, streams[0](0, world(0)).key);
  for (const [tick, level] of [[1, 0], [2, 0], [3, 0], [6, 1], [9, 1], [10, 0]]) {
    const { prey } = decode(decoder, streams[level](tick, world(tick)).key);
    assert.deepEqual([prey.id[0], prey.previous[0], prey.jumped[0]], [4, 0, 0]);
    if (tick < 10) assert.equal(prey.vx[0], 4);
  }
});

Deno.test("a jump is flagged for one frame, short or long, and leaves the heading alone", () => {
  for (const leap of [20, 200]) {
    const info = smallWorld();
    const stream = streamOf(info);
    const decoder = new FrameDecoder(info);
    const seen = [10, 13, 13 + leap, 16 + leap].map((x, tick) => {
      const { prey } = decode(decoder, stream(tick, { prey: [{ id: 1, x, y: 9, vx: 3 }] }).change);
      return [prey.jumped[0], prey.vx[0]];
    });
    assert.deepEqual(seen, [[0, 3], [0, 3], [1, 3], [0, 3]]);
  }
});

Deno.test("a coarse level carries a stable sample, and players' pieces with their captures", () => {
  const info = smallWorld();
  const agents = [1, 2, 3, 4].map((id) => ({ id, x: 10 * id, y: 10 }));
  const events = new EventLog();
  for (const { id, x } of agents) events.add(CAPTURE, id, 0, x, 20);
  const { key } = streamOf(info, 1)(0, { prey: agents, predators: agents }, {
    events,
    pinned: new Set([3]),
  });
  const [frame] = new ReferenceDecoder(info).decode(key);
  assert.deepEqual(frame.prey.map(({ id }) => id), [2, 4]);
  assert.deepEqual(frame.predators.map(({ id }) => id), [2, 3, 4]);
  assert.deepEqual(frame.captures, [2, 3, 4].map((id) => ({ predator: id, at: [10 * id, 20] })));
});

Deno.test("FrameDecoder survives any damage, and recovers at the next keyframe", async () => {
  const { info, next } = liveWorld({ prey: 12 });
  const [first, second] = [next(), next()];
  const truth = list(decode(new FrameDecoder(info), second.key).prey);
  const damaged = fc.oneof(
    fc.uint8Array({ maxLength: 200 }),
    fc.tuple(
      fc.constantFrom(second.change[1], second.key[1]),
      fc.array(fc.nat(), { maxLength: 4 }),
      fc.nat(300),
    )
      .map(([bytes, flips, length]) => {
        const copy = bytes.slice();
        for (const flip of flips) copy[(flip >> 3) % copy.length] ^= 1 << flip % 8;
        return copy.subarray(0, length);
      }),
  );
  let refused = 0;
  await fc.assert(
    fc.property(damaged, (bytes) => {
      const decoder = new FrameDecoder(info);
      decode(decoder, first.key);
      const intact = decoder.decode([2, bytes], ({ prey }) => {
        assert.ok(prey.count <= 12 + 8 * bytes.length);
        assert.ok(list(prey).flatMap(({ at }) => at).every(Number.isFinite));
      });
      refused += +!intact;
      assert.deepEqual(list(decode(decoder, second.key).prey), truth);
    }),
    seeded(2000),
  );
  assert.ok(refused > 1000);
  for (const message of [second.change, [], [1.5, first.key[1]], [1, "text"]]) {
    assert.equal(new FrameDecoder(info).decode(message, assert.fail), false);
  }
});

Deno.test("long lists, coded by column, decode alike from changes, keyframes and the manual", async () => {
  const changes = fc.array(
    fc.record({ row: fc.nat(199), size: fc.nat(800), leaves: fc.boolean() }),
  );
  const firstId = fc.constantFrom(0, 2 ** 31 - 90, 2 ** 32 - 2e9);
  const lists = [fc.integer({ min: 60, max: 200 }), firstId, fc.constantFrom(1, 7, 9e6)];
  await fc.assert(
    fc.property(
      ...lists,
      coordinate,
      fc.array(changes, { minLength: 2, maxLength: 4 }),
      (count, first, gap, far, run) => {
        const info = smallWorld(100);
        const stream = streamOf(info);
        const [running, reference] = [new FrameDecoder(info), new ReferenceDecoder(info)];
        const all = Array.from({ length: count }, (_, n) => (
          { id: first + gap * n, x: n % 50, y: (7 * n) % 90, z: n === 5 ? far : -3, size: 2 }
        )).reverse();
        run.forEach((edits, tick) => {
          for (const { row, size, leaves } of edits) {
            Object.assign(all[row % count], { size: size / 8, leaves });
          }
          const predators = all.filter(({ leaves }) => !leaves);
          const { change, key } = stream(tick, { predators });
          const seen = list(decode(running, change).predators, 3);
          assert.deepEqual(list(decode(new FrameDecoder(info), key).predators, 3), seen);
          assert.deepEqual(
            reference.decode(change)[0].predators.map(({ travel: _, ...agent }) => agent),
            seen,
          );
          assert.deepEqual(
            new Map(seen.map(({ id, at, size }) => [id, [...at, size]])),
            new Map(
              predators.map((
                { id, x, y, z, size },
              ) => [id, [x, y, Math.floor(2 * z + 0.5) / 2, size]]),
            ),
          );
        });
      },
    ),
    seeded(60),
  );
});

Deno.test("a keyframe that claims more agents than it has bits is refused", () => {
  const out = new BitWriter();
  out.number(0);
  out.bits(1, 1);
  out.number(2 ** 30);
  const message = frameMessage([{ tick: 0, level: 0, chunks: [out.take()] }]);
  assert.equal(new FrameDecoder(smallWorld()).decode(message, assert.fail), false);
});

for (const [stepsPerSecond, period] of [[10, 6], [20, 3], [30, 2], [100, 1]]) {
  Deno.test(`at ${stepsPerSecond} steps a second, frames give model time, true speed and just the jumps`, () => {
    const { space, channels } = smallWorld();
    const info = { space, channels, stepsPerSecond, levels: planLevels(space, 1, stepsPerSecond) };
    assert.equal(info.levels[0].period, period);
    assert.ok(info.levels.every((level) => level.period % period === 0));
    const stream = streamOf(info);
    const decoder = new FrameDecoder(info);
    for (let frame = 0; frame < 12; frame++) {
      const steps = Math.floor((frame * period * stepsPerSecond) / 60);
      const x = space.maxStep * steps + (frame >= 7 ? 2 : 0);
      const { time, prey } = decode(
        decoder,
        stream(frame * period, { prey: [{ id: 1, x, y: 9 }] }).change,
      );
      assert.deepEqual([time, prey.jumped[0]], [(steps * 60) / stepsPerSecond, +(frame === 7)]);
      if (frame > 0) assert.ok(Math.abs(prey.vx[0] - (space.maxStep * stepsPerSecond) / 60) < 1e-5);
    }
  });
}
