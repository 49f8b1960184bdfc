import assert from "node:assert/strict";
import { Random } from "../../../shared/engine/random.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { tilesIn } from "../../../shared/protocol/tiling.ts";
import { localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { FULL } from "../../support/sample.ts";
import { atDensity, busiestSecond } from "../../support/stream_rig.ts";
import { until } from "../../support/until.ts";

Deno.test("a new player places at once and each second, and everyone sees it under its id", async () => {
  await using server = await localServer({ params: { starveChance: 0, deathChance: 0 } });
  const [spectator, bot] = [await Peer.join(server), await Peer.open(server)];
  bot.send({ type: "hello", version: 1, role: "player" });
  const obstacle = await bot.place("obstacle", 0, 1000);
  assert.equal(bot.inbox[0].type, "welcome");
  assert.deepEqual(Object.keys(obstacle), ["type", "seq", "id", "tick"]);
  await until(() => bot.frame?.tick >= obstacle.tick + 30);
  const hoik = await bot.place("predator", 30, 30);
  const { predators, obstacles } = await server.state();
  const { x, y, owner } = obstacles.find(({ id }) => id === obstacle.id);
  assert.deepEqual([x, y, owner], [0, 1000, 1]);
  assert.equal(predators.find(({ id }) => id === hoik.id).owner, 1);
  const first = await until(() =>
    spectator.frames.find(({ predators }) => predators.some(({ id }) => id === hoik.id))
  );
  assert.equal(first.tick, hoik.tick + 60);
  assert.deepEqual(first.obstacles.find(({ id }) => id === obstacle.id).at, [0, 1000]);

  const rival = await Peer.play(server);
  assert.equal((await rival.request({ type: "remove", id: obstacle.id })).reason, "not_yours");
  assert.equal((await bot.request({ type: "remove", id: obstacle.id })).id, obstacle.id);
  await until(() => spectator.frame.obstacles.length === 4);
});

for (const [limit, prey] of [[80, 100], [600, 1000]]) {
  Deno.test(`over a socket, ${prey} prey take at most ${limit} bytes a tick and are within 0.5 px`, async () => {
    await using server = await localServer({ params: atDensity(prey) });
    const peer = await Peer.join(server, {}, { kept: 1 });
    const { tick } = await until(() => peer.frame);
    const { bytes } = peer;
    await peer.watch(90);
    // Before the pause, whose update describes the whole arena again.
    assert.ok((peer.bytes - bytes) / (peer.frame.tick - tick) <= limit);
    await server.patch({ paused: true });
    const state = await server.state();
    await until(() => peer.frame.tick === state.tick);
    assert.equal(peer.frame.prey.length, prey);
    for (const { id, at: [x, y] } of peer.frame.prey) {
      assert.ok(Math.hypot(x - state.prey[id][0], y - state.prey[id][1]) <= 0.5);
    }
  });
}

Deno.test("commands apply, and reads are answered, while an arena is paused", async () => {
  await using server = await localServer();
  const { body: { tick } } = await server.patch({ paused: true });
  const player = await Peer.play(server);
  const answers = [await player.place("obstacle", 5, 5), await player.place("predator", 50, 5)];
  assert.deepEqual(
    answers.map((answer) => [answer.type, answer.tick]),
    Array(2).fill(["accepted", tick]),
  );
  assert.equal(
    (await server.state()).predators.find(({ id }) => id === answers[1].id).hatching,
    true,
  );
  await until(() => player.frame?.obstacles.length === 5);
  player.send({ type: "inspect", kind: "prey", id: 5000 });
  assert.deepEqual(await player.next("inspection"), {
    type: "inspection",
    kind: "prey",
    id: 5000,
    tick,
    agent: null,
  });
});

Deno.test("a returning player takes over from their open socket, and a resend applies once", async () => {
  await using server = await localServer();
  const first = await Peer.play(server, { name: "李小龙" });
  const placed = await first.place("obstacle", 5, 5);
  const second = await Peer.play(server, { resume: first.welcome.player.resume, name: "Other" });
  assert.deepEqual([await first.closed(), first.all("error")[0].reason], [4004, "replaced"]);
  const { id, name, lastSeq } = second.welcome.player;
  assert.deepEqual([id, name, lastSeq], [1, "李小龙", 1]);
  assert.deepEqual(await second.place("obstacle", 5, 5), placed);
  const { players, pieces } = (await Peer.join(server)).welcome;
  assert.deepEqual([players.map(({ online }) => online), pieces.length], [[true], 1]);
  assert.ok(!JSON.stringify(players).includes(second.welcome.player.resume));
  assert.equal((await Peer.play(server, { resume: "a guess" })).welcome.player.id, 2);
});

Deno.test("players who leave, even before their welcome, expire with their pieces", async () => {
  await using server = await localServer({ limits: { expiry: 5 } });
  const player = await Peer.play(server);
  await player.place("obstacle", 5, 5);
  const hasty = await Peer.open(server);
  hasty.send({ type: "hello", version: 1, role: "player" });
  for (const { socket } of [hasty, player]) socket.close();
  await hasty.closed();
  const { mirror, broadcaster, participants, seats } = server.arenas.get("main");
  await until(async () =>
    (await server.state()).obstacles.length === 4 && mirror.roster.players.size === 0
  );
  assert.deepEqual([participants.size, seats.size, broadcaster.players.size], [0, 0, 0]);
});

Deno.test("a spectator joins and renames, and one too many stays a spectator", async () => {
  await using server = await localServer({ limits: { players: 1 } });
  const peer = await Peer.join(server);
  const refused = async (message) => (peer.send(message), (await peer.next("error")).reason);
  assert.equal(await refused({ type: "rename", name: "Ada" }), "spectator");
  assert.equal(await refused({ type: "hello", version: 1, role: "player" }), "invalid");
  peer.send({ type: "join" });
  assert.match((await peer.next("joined")).player.name, /^\w+ \w+$/);
  assert.equal(await refused({ type: "join" }), "invalid");
  assert.equal(await refused({ type: "rename", name: "\u200b" }), "invalid");
  peer.send({ type: "rename", name: ` محمد\u202e ${"x".repeat(99)}` });
  await until(() =>
    peer.all("update").some(({ players }) => players?.[0].name === `محمد ${"x".repeat(19)}`)
  );

  const late = await Peer.play(server);
  assert.deepEqual([late.welcome.player, (await late.next("error")).reason], [
    null,
    "players_full",
  ]);
  await late.watch(2);
  await until(() => peer.all("update").some(({ spectators }) => spectators === 1));
});

Deno.test("renames and inspections that come too fast are refused, and the socket stays open", async () => {
  await using server = await localServer();
  for (
    const message of [{ type: "rename", name: "Ada" }, { type: "inspect", kind: "prey", id: 1 }]
  ) {
    const peer = await Peer.play(server);
    for (let n = 0; n < 40; n++) peer.send(message);
    assert.equal((await peer.next("error")).reason, "too_fast");
    await peer.watch(3);
  }
});

Deno.test("over a socket, a view gets its tiles, and spectators their bundles", async () => {
  await using server = await localServer({ params: atDensity(2500), bundle: 5 });
  const peers = [
    await Peer.join(server, {}, { kept: 1 }),
    await Peer.play(server, {}, { kept: 1 }),
  ];
  for (const peer of peers) peer.send({ type: "view", x: 1, y: 1, width: 2, height: 2 });
  // Five ticks in a message are a crowd's, and so is the spectator's level.
  await until(() =>
    peers.every(({ frame }, n) => frame?.level === 1 - n && `${frame.tiles}` === "0")
  );
  peers[0].mostBundled = 0;
  await until(() => peers[0].mostBundled >= 2);
  await peers[0].next("overview");
  await server.patch({ paused: true });
  const { tick, prey } = await server.state();
  const { side } = peers[0].arena.levels[0];
  const inside = prey.flatMap(([x, y], id) => x < side && y < side ? [id] : []);
  for (const peer of peers) {
    await until(() => peer.frame.tick === tick);
    assert.deepEqual(peer.frame.prey.map(({ id }) => id).sort((a, b) => a - b), inside);
  }
});

Deno.test("a player who pans, toggles, inspects and errs at once stays under the byte cap", async () => {
  const world = FULL ? { preset: "swarm" } : { params: atDensity(9000) };
  await using server = await localServer({ setup: resolveSetup(world) });
  const peer = await Peer.play(server, {}, { kept: 1 });
  const [{ outlet }] = server.arenas.get("main").broadcaster.players;
  const writes = [];
  const write = outlet.write.bind(outlet);
  outlet.write = (bytes, at = performance.now()) => {
    writes.push({ at, bytes });
    write(bytes, at);
  };
  const random = new Random(1);
  const { width } = peer.arena.space;
  let view;
  for (let round = 0; round < (FULL ? 200 : 20); round++) {
    const side = random.between(0, width / 2);
    view = { x: random.between(0, width / 2), y: 0, width: side, height: side };
    peer.send({ type: "view", ...view });
    peer.send({ type: "inspect", kind: "prey", id: round });
    peer.send({ type: "x".repeat(99) });
    if (round % 3 === 0) { for (const on of [false, true]) peer.send({ type: "stream", on }); }
    const { tick } = await server.summary();
    await until(() => server.arenas.get("main").mirror.tick >= tick + 6);
  }
  await until(() =>
    String(peer.frame.tiles) === String(tilesIn(peer.arena.levels[peer.frame.level], view))
  );
  assert.ok(busiestSecond(writes) <= 150_000);
  assert.ok(peer.code === null && peer.all("inspection").length > 0);
});
