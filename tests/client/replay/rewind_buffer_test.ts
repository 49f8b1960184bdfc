import assert from "node:assert/strict";
import { ArenaClient } from "../../../client/net/client.ts";
import { Playback } from "../../../client/render/playback/playback.ts";
import { ReplayPlayer } from "../../../client/replay/player.ts";
import { REWIND_SPAN, RewindBuffer } from "../../../client/replay/rewind_buffer.ts";
import { LAYERS } from "../../../shared/engine/model.ts";
import { Random } from "../../../shared/engine/random.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";
import { atDensity, commander, StreamRig } from "../../support/stream_rig.ts";

/** Everything that a frame shows, and who had what then. */
function portrait(scene, { arena, players, pieces }) {
  const layers = LAYERS.map((name) => {
    const { count, id, x, y, z } = scene[name];
    return [id, x, y, z].reduce(
      (hash, column) => column.subarray(0, count).reduce((sum, at) => (sum * 31 + at) % 1e9, hash),
      count,
    );
  });
  const scores = [...players.values()].map(({ score }) => score);
  return [arena.epoch, scene.tick, scene.level, layers, scores, [...pieces.keys()]].join(" ");
}

/** A real client with a buffer, fed by a real fan-out. `seen` has each frame as it was live. */
function watcher(limit) {
  let socket;
  const sent = [];
  class Socket {
    readyState = 1;
    constructor() {
      socket = this;
    }
    send = (bytes) => sent.push(bytes);
    close() {}
  }
  const client = new ArenaClient("http://arena.test", { WebSocket: Socket });
  const buffer = new RewindBuffer(client, limit);
  const seen = [];
  client.on("frame", (scene) => seen.push(portrait(scene, client.roster)));
  return {
    buffer,
    seen,
    sent,
    /** Becomes a reader of a rig, as after a new connection. */
    watch(rig, view) {
      const reader = rig.attach({ view, decodes: false });
      reader.decodes = true;
      reader.receive = (payload) => (socket.onmessage({ data: payload }), []);
      reader.write(reader.writes.pop().bytes);
      return reader;
    },
    [Symbol.dispose]: () => client.close(),
  };
}

function framesOf(source, position = source.from) {
  const frames = [];
  const reader = source.open(position);
  while (reader.read((at, scene, roster) => frames.push({ at, shows: portrait(scene, roster) })));
  return frames;
}

/** Checks that from anywhere, the source shows exactly the last frames that were seen live. */
function assertFaithful(source, seen) {
  for (
    let position = source.from;
    position <= source.to;
    position += (source.to - source.from) / 4
  ) {
    const frames = framesOf(source, position);
    assert.ok(frames[0].at <= position + 1);
    assert.deepEqual(frames.slice(1).map(({ shows }) => shows), seen.slice(1 - frames.length));
    assert.equal(frames[0].shows.split(" ")[3], seen.at(-frames.length).split(" ")[3]);
  }
}

Deno.test("RewindBuffer replays the last minute as it was seen, and asks the server nothing", () => {
  using page = watcher();
  const rig = new StreamRig({ prey: 20 }, { bundle: 4 });
  page.watch(rig);
  const host = commander(rig.arena);
  const player = host.join("Ada");
  const asked = page.sent.length;
  rig.run(70 * 60, (beat) => {
    if (beat % 1000 === 100) host.place(player, "predator", 700, 500);
  });
  const source = page.buffer.source();
  assert.equal(source.to - source.from, REWIND_SPAN);
  assert.ok(framesOf(source).length < 64 * 60);
  assertFaithful(source, page.seen);
  assert.equal(source.marks.filter(({ kind }) => kind === "predator").length, 4);
  assert.ok(source.marks.some(({ kind }) => kind === "capture"));
  assert.equal(page.sent.length, asked);
});

Deno.test("RewindBuffer follows changes of view and level, and a stall", () => {
  using page = watcher();
  const params = { ...atDensity(6000), update: "synchronous" };
  const rig = new StreamRig(params);
  const reader = page.watch(rig);
  const random = new Random(1);
  rig.run(600, (beat) => {
    const width = beat % 120 === 0 ? params.width : 900;
    const [x, y] = [random.between(0, params.width - width), random.between(0, 3000)];
    if (beat % 40 === 0) reader.look({ x, y, width, height: width });
    if (beat === 250) Object.assign(reader, { stalled: true, backlog: 1e6 });
    if (beat === 330) reader.drain();
  });
  const source = page.buffer.source();
  assert.ok(new Set(page.seen.map((shows) => shows.split(" ")[2])).size > 1, "one level only");
  assert.equal(source.marks.filter(({ kind }) => kind === "break").length, 1);
  assert.ok(source.to < 540);
  assertFaithful(source, page.seen);
});

Deno.test("RewindBuffer reaches back over a new epoch with another model, and a replay plays it", () => {
  using page = watcher();
  const first = new StreamRig();
  page.watch(first);
  first.run(250);
  const second = new StreamRig({}, { model: "couzin" });
  second.publisher = new Publisher(second.arena, { id: "main", epoch: "second" });
  second.mirror.roster.arena = second.publisher.standing().arena;
  page.watch(second);
  second.run(250);
  const source = page.buffer.source();
  assertFaithful(source, page.seen);

  const replay = new ReplayPlayer(source);
  const playback = new Playback();
  const worlds = [];
  replay.on("roster", ({ arena }) => worlds.push(arena.model));
  replay.on("frame", (scene) => playback.push(scene, replay.roster, 0));
  replay.toggle();
  for (let now = 0; replay.playing.value; now += 7) playback.show(replay.present(now));
  assert.deepEqual(worlds, ["hoik", "couzin"]);
  assert.deepEqual([replay.moment.epoch, playback.pose.tick], ["second", replay.scene.time]);
});

Deno.test("RewindBuffer keeps to its limit, even while a paused arena chatters", () => {
  const limit = 100_000;
  using page = watcher(limit);
  const rig = new StreamRig();
  page.watch(rig);
  const within = () => assert.ok(page.buffer.bytes <= limit);
  rig.run(600, within);
  assert.ok(page.buffer.span > 60 && page.buffer.span < 400);
  const source = page.buffer.source();
  const seen = [...page.seen];
  const { id } = commander(rig.arena).join("Ada");
  rig.arena.apply({ type: "configure", paused: true });
  rig.run(600, (beat) => {
    rig.arena.apply({ type: "rename", player: id, name: `Ada ${beat}`, byHost: true });
    within();
  });
  // What a viewer is looking at does not slip away meanwhile.
  assertFaithful(source, seen);
});

Deno.test("RewindBuffer counts the time watched: slow motion is long, and a pause is nothing", () => {
  using page = watcher();
  const rig = new StreamRig({ prey: 10 });
  page.watch(rig);
  rig.run(10);
  const spanOf = (command, beats) => {
    const before = page.buffer.span;
    rig.arena.apply({ type: "configure", ...command });
    rig.run(beats);
    return Math.round(page.buffer.span - before);
  };
  assert.equal(spanOf({ settings: { speed: 0.1 } }, 30), 300);
  assert.equal(spanOf({ settings: { speed: 4 } }, 240), 60);
  assert.equal(spanOf({ paused: true }, 100), 0);
});

Deno.test("RewindBuffer forgets what came before an absence of over a minute", () => {
  using page = watcher();
  const rig = new StreamRig({ prey: 5 });
  const { viewer } = page.watch(rig);
  rig.run(200);
  rig.broadcaster.setStreaming(viewer, false);
  rig.run(REWIND_SPAN + 60);
  rig.broadcaster.setStreaming(viewer, true);
  rig.run(50);
  assert.ok(page.buffer.span > 40 && page.buffer.span <= 50);
  assertFaithful(page.buffer.source(), page.seen);
});
