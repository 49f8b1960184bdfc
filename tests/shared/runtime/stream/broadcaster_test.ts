import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Random } from "../../../../shared/engine/random.ts";
import { Roster } from "../../../../shared/protocol/roster.ts";
import { tileAt, tilesIn } from "../../../../shared/protocol/tiling.ts";
import { MAX_BUNDLE } from "../../../../shared/runtime/stream/bundling.ts";
import { chunksOf } from "../../../../shared/runtime/stream/packet.ts";
import { FULL } from "../../../support/sample.ts";
import { atDensity, commander, StreamRig } from "../../../support/stream_rig.ts";

const CAP = 150_000;
const LARGE = { ...atDensity(FULL ? 20_000 : 9000), update: "synchronous" };
const SEAT = { id: 1, name: "Ada", resume: "secret", lastSeq: 0, readyAt: 0 };
const WHOLE = { x: 0, y: 0, width: LARGE.width, height: LARGE.height };

/** Asserts that a frame of the present tick has just the prey in its tiles, in their places. */
function assertExact({ arena, mirror }, frame) {
  const level = mirror.roster.arena.levels[frame.level];
  const { count, id, x, y } = arena.simulation.prey;
  const seen = new Map(frame.prey.map(({ id, at }) => [id, at]));
  const tiles = new Set(frame.tiles);
  let expected = 0;
  for (let row = 0; row < count; row++) {
    if (id[row] % level.stride !== 0 || !tiles.has(tileAt(level, x[row], y[row]))) continue;
    const at = seen.get(id[row]);
    assert.ok(Math.max(Math.abs(at[0] - x[row]), Math.abs(at[1] - y[row])) <= level.grid / 2);
    expected++;
  }
  assert.deepEqual([frame.tick, frame.prey.length], [arena.tick, expected]);
}

/** Asserts that a reader's stream is current, and is of this view. */
function assertShows(rig, reader, view) {
  const { tick, level, tiles } = reader.frame;
  assert.ok(tick > rig.arena.tick - MAX_BUNDLE - 3, `tick ${tick} of ${rig.arena.tick}`);
  assert.deepEqual(tiles, tilesIn(reader.arena.levels[level], view));
}

function randomView(random) {
  const width = LARGE.width * random.next() ** 2;
  const [x, y] = [random.between(0, LARGE.width - width), random.between(-100, LARGE.height)];
  return { x, y, width, height: 0.7 * width };
}

/** The roster that a reader's messages add up to. */
function rosterOf(reader) {
  let roster;
  for (const message of reader.inbox) {
    if (message.type === "update") roster.apply(message);
    else if (message.type === "welcome" || message.type === "sync") roster = new Roster(message);
  }
  return roster;
}

Deno.test("a view gets just the agents in its tiles, and a wide one a coarser level that moves", () => {
  const rig = new StreamRig(LARGE);
  const view = { x: 3000, y: 2000, width: 1920, height: 1080 };
  const [near, wide] = [rig.attach({ view }), rig.attach()];
  for (const reader of [near, wide]) reader.onFrame = (frame) => assertExact(rig, frame);
  rig.run(90);
  assertShows(rig, near, view);
  assertShows(rig, wide, WHOLE);
  assert.equal(near.frame.level, 0);
  assert.ok(wide.frame.level > 0 && wide.frame.prey.length > 1000);
  const before = new Map(wide.frames[0].prey.map(({ id, at }) => [id, String(at)]));
  assert.ok(wide.frame.prey.every(({ id, at }) => before.has(id) && before.get(id) !== String(at)));
  assert.equal(rig.traffic.skips, 0);
});

Deno.test("panning leaves no holes: every tick comes at full detail and covers a recent view", () => {
  const rig = new StreamRig(LARGE);
  const viewAt = (tick) => ({ x: 40 * tick, y: 25 * tick, width: 1920, height: 1080 });
  const reader = rig.attach({ view: viewAt(0) });
  const ticks = [];
  reader.onFrame = (frame) => {
    assertExact(rig, frame);
    const recent = [1, 2, 3, 4].map((ago) =>
      String(tilesIn(reader.arena.levels[0], viewAt(frame.tick - ago)))
    );
    assert.ok(frame.level === 0 && recent.includes(String(frame.tiles)));
    if (ticks.length > 0) assert.ok(frame.keys.length < frame.tiles.length, "held tiles play on");
    ticks.push(frame.tick);
  };
  rig.run(150, (tick) => reader.look(viewAt(tick)));
  assert.ok(ticks.length > 145 && ticks.every((tick, at) => tick === ticks[0] + at));
});

for (const bundle of [1, 7]) {
  Deno.test(`frantic readers stay under the byte cap and end up served, in bundles of ${bundle}`, () => {
    const rig = new StreamRig(LARGE, { bundle });
    const random = new Random(bundle);
    const readers = [1, 3, 10, 25].flatMap((every) => [
      { every, reader: rig.attach(), toggles: false },
      { every, reader: rig.attach(), toggles: true },
    ]);
    rig.run(FULL ? 1800 : 150, (beat) => {
      rig.lag = Math.floor(random.between(0, 3));
      for (const { every, reader, toggles } of readers) {
        if (beat % every !== 0) continue;
        if (!toggles) reader.look(randomView(random));
        else for (const on of [false, true]) rig.broadcaster.setStreaming(reader.viewer, on);
      }
    });
    rig.run(100);
    for (const { reader } of readers) {
      assert.ok(reader.peak <= CAP, `${reader.peak} bytes in a second`);
      assertShows(rig, reader, reader.viewer.view ?? WHOLE);
    }
    assert.ok(readers.some(({ reader }) => reader.peak > 0.7 * CAP), "the cap was put to the test");
  });
}

Deno.test("a flock that crowds into one tile costs no more than the cap, and is still shown", () => {
  const rig = new StreamRig({ ...LARGE, preyVision: 0, separationRange: 0, preySpeed: 2 });
  const view = { x: 10, y: 10, width: 400, height: 400 };
  const reader = rig.attach({ view });
  rig.run(10);
  const { x, y, count } = rig.arena.simulation.prey;
  for (let row = 0; row < count; row++) [x[row], y[row]] = [x[row] / 12, y[row] / 12];
  rig.run(120);
  assert.ok(reader.peak <= CAP);
  assertShows(rig, reader, view);
  assert.ok(reader.frame.level > 0);
});

Deno.test("250 busy players with the longest names break no cap and starve nobody", () => {
  const rig = new StreamRig(LARGE);
  const { join, place } = commander(rig.arena);
  const random = new Random(3);
  const name = (beat) => `${beat}`.padEnd(128, "x");
  const players = Array.from({ length: 250 }, () => join(name(0)));
  const views = [WHOLE, { x: 0, y: 0, width: 5000, height: 4000 }, {
    x: 7000,
    y: 5000,
    width: 5000,
    height: 4000,
  }];
  const readers = [rig.attach({ view: views[0] }), rig.attach({ seat: SEAT, view: views[1] })];
  rig.run(420, (beat) => {
    if (beat === 90) readers.push(rig.attach({ view: views[0] }));
    if (beat === 200) readers[1].look(views[2]);
    for (const player of players) {
      if ((beat + player.id) % 60 === 0) {
        rig.arena.apply({ type: "rename", player: player.id, name: name(beat) });
      }
      if ((beat + player.id) % 30 !== 0) continue;
      const kind = player.id <= 40 ? "predator" : "obstacle";
      if (player.id <= 80) {
        place(player, kind, random.between(0, LARGE.width), random.between(0, LARGE.height));
      }
    }
  });
  for (const reader of readers) {
    assert.ok(reader.peak <= CAP, `${reader.peak} bytes in a second`);
    assertShows(rig, reader, reader.viewer.view);
    assert.deepEqual(rosterOf(reader).players, rig.mirror.roster.players);
    assert.deepEqual(rosterOf(reader).pieces, rig.mirror.roster.pieces);
  }
});

Deno.test("a reader whose answers leave no room for keyframes gets their new view, coarser", () => {
  const rig = new StreamRig(LARGE);
  const reader = rig.attach({ view: { x: 0, y: 0, width: 10, height: 10 } });
  const view = { x: 5000, y: 4000, width: 4000, height: 3000 };
  rig.run(10);
  reader.viewer.outlet.spare = () => 4000;
  reader.look(view);
  rig.run(120);
  assert.ok(reader.frame.level > 0);
  assertShows(rig, reader, view);
});

Deno.test("a stalled reader costs bounded memory, delays nobody, and comes back to the present", () => {
  const rig = new StreamRig(atDensity(1000));
  const [slow, healthy] = [rig.attach(), rig.attach()];
  let frames = 0;
  healthy.onFrame = () => frames++;
  slow.stalled = true;
  rig.run(300);
  commander(rig.arena).join("Missed");
  rig.run(20);
  assert.ok(slow.backlog < 70_000);
  assert.equal(rig.traffic.skips, 1);
  slow.drain();
  assert.ok(slow.frame.tick < 200);
  rig.run(5);
  assert.equal(slow.all("sync")[0].players[0].name, "Missed");
  assert.deepEqual(slow.frame.prey, healthy.frame.prey);
  assert.equal(frames, 325 - 2);
});

Deno.test("a crowd shares keyframes and is bundled, while players get each tick at once", () => {
  const rig = new StreamRig();
  const [player, early] = [rig.attach({ seat: SEAT }), rig.attach()];
  rig.run(10);
  assert.equal(early.mostBundled, 1);
  const crowd = Array.from({ length: 1000 }, (_, n) => rig.attach({ decodes: n % 100 === 0 }));
  let keyframes = 0;
  rig.onTick = () => keyframes += +(chunksOf(rig.packet).some((tiles) => tiles.get(0).key));
  player.onFrame = (frame) => assertExact(rig, frame);
  const ticks = [];
  early.onFrame = ({ tick }) => ticks.push(tick);
  rig.run(60);
  assert.ok(keyframes <= 4, `${keyframes} keyframes`);
  for (const nth of [0, 1]) {
    assert.equal(new Set(crowd.map(({ writes }) => writes[nth].bytes)).size, 1);
  }
  assert.deepEqual([player.mostBundled, early.mostBundled], [1, MAX_BUNDLE]);
  // One who was there before the crowd goes over to its rate within a second, and misses nothing.
  const steps = ticks.slice(1).map((tick, at) => tick - ticks[at]);
  assert.match(steps.join(""), /^1+[123]3+$/);
  assert.equal(rig.mirror.info.levels[early.frame.level].grid, rig.mirror.info.levels[0].grid);
  assert.ok(rig.traffic.writes < 9000);
  for (const reader of crowd.filter(({ decodes }) => decodes)) {
    assert.ok(reader.frame.tick > 70 - MAX_BUNDLE - 2);
  }

  rig.broadcaster.promote(early.viewer, 2);
  rig.run(1);
  early.onFrame = (frame) => assertExact(rig, frame);
  rig.run(40);
  assert.deepEqual([early.frame.level, early.frame.tick], [0, player.frame.tick]);
});

Deno.test("players are bundled once their process has many, and no answer overtakes an update", () => {
  const load = { players: 0 };
  const [busy, small] = [0, 1].map(() => new StreamRig({ prey: 10 }, { load }));
  const seat = (rig, count) =>
    Array.from({ length: count }, (_, id) => rig.attach({ seat: { ...SEAT, id }, decodes: false }));
  const writesOf = (rig, reader) => {
    rig.run(60);
    reader.writes = [];
    rig.run(60);
    return reader.writes.length;
  };
  const [pupils, friends] = [seat(busy, 30), seat(small, 10)];
  assert.equal(writesOf(busy, pupils[0]), 60);
  load.players += 560;
  assert.deepEqual([writesOf(busy, pupils[0]), writesOf(small, friends[0])], [20, 60]);

  commander(busy.arena).join("Ann");
  busy.run(1);
  const told = () =>
    pupils.filter(({ writes }) => Buffer.from(writes.at(-1).bytes).includes("Ann"));
  assert.equal(told().length, 0);
  for (const { viewer } of pupils) busy.broadcaster.flush(viewer);
  assert.equal(told().length, 30);
  for (const { viewer } of pupils) busy.broadcaster.detach(viewer);
  assert.equal(load.players, 570);
});

Deno.test("a crowd is written to when a frame is new, in turns", () => {
  const rig = new StreamRig({ prey: 10 }, { load: { players: 2000 } });
  const players = Array.from({ length: 90 }, (_, id) => rig.attach({ seat: { ...SEAT, id } }));
  rig.run(70);
  for (let tick = 0; tick < 18; tick++) {
    for (const player of players) player.writes = [];
    rig.run(1);
    const served = players.filter(({ writes }) => writes.length > 0);
    assert.equal(served.length, rig.arena.tick % 3 === 0 ? 30 : 0);
    for (const { frame } of served) assert.equal(frame.tick, rig.arena.tick);
  }
});

Deno.test("many different views of a large world share its lower rate, and a few its full one", () => {
  const rig = new StreamRig({ ...atDensity(4000), update: "synchronous" });
  const view = (n) => ({
    x: 1024 * (n % 8) + 10,
    y: 1024 * (n >> 3) + 10,
    width: 500,
    height: 500,
  });
  const readers = Array.from({ length: 40 }, (_, n) => rig.attach({ view: view(n), decodes: !n }));
  const period = () => (rig.run(70), rig.mirror.info.levels[readers[0].frame.level].period);
  assert.equal(period(), 3);
  for (const { viewer } of readers.splice(5)) rig.broadcaster.detach(viewer);
  assert.equal(period(), 1);
});

Deno.test("a stream that was off for long comes back with the present, and no backlog", () => {
  const rig = new StreamRig({ prey: 5 });
  const reader = rig.attach();
  rig.run(10);
  rig.broadcaster.setStreaming(reader.viewer, false);
  const writes = reader.writes.length;
  rig.run(10 * 60 * 60);
  assert.equal(reader.writes.length, writes);
  rig.broadcaster.setStreaming(reader.viewer, true);
  reader.onFrame = (frame) => assertExact(rig, frame);
  rig.run(4);
  assert.deepEqual([reader.all("sync").length, reader.frame.tick], [1, rig.arena.tick]);
});

Deno.test("at any speed a reader is written to as often, and is no further behind in real time", () => {
  for (const speed of [0.1, 1, 4]) {
    const rig = new StreamRig({ prey: 20 });
    rig.arena.apply({ type: "configure", settings: { speed } });
    const [player, spectator] = [rig.attach({ seat: SEAT }), rig.attach()];
    for (let n = 0; n < 1000; n++) rig.attach({ decodes: false });
    rig.run(60 * speed);
    for (const reader of [player, spectator]) reader.writes = [];
    // A crowd's frames are three ticks apart.
    const most = 12 * speed + 2;
    rig.run(60 * speed, () => assert.ok(rig.arena.tick - spectator.frame.tick <= most));
    assert.ok(player.writes.length <= 64, `${player.writes.length} writes at ${speed}`);
    assert.ok(spectator.writes.length <= 6, `${spectator.writes.length} writes at ${speed}`);
    assert.equal(rig.traffic.skips, 0);
  }
});

Deno.test("a fast arena is sent at a level that fits, and so without gaps", () => {
  const rig = new StreamRig({ ...atDensity(1900), update: "synchronous" });
  const reader = rig.attach();
  rig.run(30);
  assert.equal(reader.frame.level, 0);
  rig.arena.apply({ type: "configure", settings: { speed: 4 } });
  rig.run(240);
  reader.writes = [];
  const keys = [];
  reader.onFrame = (frame) => keys.push(...frame.keys);
  rig.run(300);
  assert.ok(reader.frame.level > 0 && reader.peak <= CAP);
  assert.deepEqual([keys, rig.traffic.skips], [[], 0]);
});
