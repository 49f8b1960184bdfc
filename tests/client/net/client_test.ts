import assert from "node:assert/strict";
import { ArenaClient } from "../../../client/net/client.ts";
import { Random } from "../../../shared/engine/random.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { faultyProxy } from "../../support/proxy.ts";
import { until } from "../../support/until.ts";

const LIMITS = { cooldown: 0 };

function open({ url }, options = { role: "player" }) {
  const client = new ArenaClient(url, options);
  const statuses = [];
  client.on("status", (status) => statuses.push(status));
  return Object.assign(client, { statuses, [Symbol.dispose]: () => client.close() });
}

const placed = async (server) => (await server.state()).obstacles.filter(({ owner }) => owner);

Deno.test("a client watches, joins, places, renames, inspects and removes", async () => {
  await using server = await localServer();
  using client = open(server, {});
  const heard = {};
  for (const name of ["latency", "metrics", "inspection"]) {
    client.on(name, (value) => heard[name] = value);
  }
  assert.equal((await client.place("predator", 5, 5)).reason, "spectator");
  client.join({ name: "Ada" });
  const { id } = await client.place("predator", 5, 5);
  assert.equal(client.roster.pieces.get(id).owner, client.seat.id);
  assert.ok(client.cooldown > 0);
  client.rename("Grace");
  client.inspect("prey", 3);
  await until(() => client.seat.name === "Grace" && Object.keys(heard).length === 3);
  assert.deepEqual([client.scene.prey.count, heard.inspection.id], [100, 3]);
  assert.equal((await client.remove(id)).type, "accepted");
  assert.equal(client.roster.pieces.size, 0);
  client.close();
  assert.equal((await client.place("predator", 5, 5)).reason, "closed");
  assert.deepEqual(client.statuses, ["live", "closed"]);
});

Deno.test("the preview gives the server's verdict", async () => {
  const limits = { perArena: { predator: 2, obstacle: 0 } };
  await using server = await localServer({ limits, params: { width: 300, height: 250 } });
  await server.patch({ paused: true });
  using client = open(server);
  await until(() => client.scene);
  const random = new Random(1);
  const reasons = new Set();
  for (let n = 0; n < 40; n++) {
    const kind = n % 2 === 0 ? "predator" : "obstacle";
    const at = n % 4 < 2
      ? [random.between(-50, 350), random.between(0, 250)]
      : [random.between(100, 200), 125];
    const preview = client.preview(kind, ...at);
    const answer = await client.place(kind, ...at);
    assert.deepEqual([preview.reason, preview.message], [answer.reason, answer.message]);
    assert.ok(!client.roster.pieces.has(preview.replaces));
    reasons.add(answer.reason);
  }
  assert.deepEqual(reasons, new Set([undefined, "outside", "blocked", "arena_full"]));
});

for (const [losing, what] of [["down", "answer"], ["up", "request"]]) {
  Deno.test(`a placement whose ${what} was lost applies once, while the old socket is still open`, async () => {
    await using server = await localServer({ limits: LIMITS });
    using proxy = await faultyProxy(server);
    using client = open(proxy, { role: "player", name: "Ada" });
    await client.place("obstacle", 5, 5);
    proxy.losing = losing;
    const answer = client.place("obstacle", 50, 5);
    if (losing === "down") await until(async () => (await placed(server)).length === 2);
    proxy.cut();
    const { id } = await answer;
    assert.deepEqual((await placed(server)).map((piece) => piece.id), [id - 1, id]);
    assert.deepEqual([client.seat.id, client.seat.name, client.roster.players.size], [1, "Ada", 1]);
    assert.deepEqual(client.statuses, ["live", "reconnecting", "live"]);
  });
}

Deno.test("after a restart a client is back, with its name, its view and the new world", async () => {
  await using first = await localServer();
  await using second = await localServer({ params: { prey: 2100, width: 7000, height: 5000 } });
  using proxy = await faultyProxy(first);
  using client = open(proxy, { role: "player", name: "Ada" });
  client.setView({ x: 0, y: 0, width: 9, height: 9 });
  await until(() => client.scene);
  proxy.target = second;
  await first.close();
  await until(() => client.statuses.includes("reconnecting"));
  assert.equal((await client.place("obstacle", 5, 5)).type, "accepted");
  await until(() => client.scene?.prey.count < 1000);
  assert.deepEqual([client.seat.name, client.roster.arena.params.prey], ["Ada", 2100]);
});

Deno.test("a client whose seat is taken elsewhere watches on, and can take it back", async () => {
  await using server = await localServer({ limits: LIMITS });
  using client = open(server);
  const { resume } = await until(() => client.seat);
  const other = await Peer.play(server, { resume });
  const theirs = await other.place("obstacle", 5, 5);
  await until(() => client.statuses.length === 3);
  assert.deepEqual([client.seat, client.status, other.code], [null, "live", null]);
  client.join({ resume });
  assert.equal((await client.place("obstacle", 50, 5)).id, theirs.id + 1);
});

Deno.test("a player in a full arena is told so, and their requests are answered", async () => {
  await using server = await localServer({ limits: { players: 0 } });
  using client = open(server);
  const errors = [];
  client.on("error", ({ reason }) => errors.push(reason));
  assert.equal((await client.place("obstacle", 5, 5)).reason, "spectator");
  assert.deepEqual(errors, ["players_full"]);
});

Deno.test("a client that stops its stream stays a player, and comes back to the present", async () => {
  await using server = await localServer();
  using client = open(server);
  await until(() => client.scene);
  client.setStreaming(false);
  const { id, tick } = await client.place("obstacle", 5, 5);
  const ticks = [];
  client.on("frame", (scene) => ticks.push(scene.tick));
  await until(async () => (await server.summary()).tick > tick + 10);
  client.setStreaming(true);
  assert.ok(await until(() => ticks[0]) > tick + 10);
  assert.ok(client.roster.pieces.has(id));
});

Deno.test("a client of another version, or of a deleted arena, stops for good", async () => {
  await using server = await localServer();
  class Newer extends WebSocket {
    send(bytes) {
      bytes[new TextDecoder("latin1").decode(bytes).indexOf("version") + 7]++;
      super.send(bytes);
    }
  }
  using newer = open(server, { WebSocket: Newer });
  using current = open(server);
  assert.equal((await newer.place("obstacle", 5, 5)).reason, "closed");
  await until(() => current.seat);
  await call(server, "DELETE", "api/arenas/main");
  await until(() => current.status === "gone");
  for (const client of [newer, current]) client.close();
  assert.deepEqual([newer.statuses, current.statuses], [["outdated"], ["live", "gone"]]);
});

Deno.test("a predator's option is previewed, judged and kept, and a round's result is heard", async () => {
  await using server = await localServer({ model: "escape", params: { prey: 4, roundSteps: 20 } });
  using client = open(server);
  await until(() => client.scene && client.seat);
  assert.equal(client.preview("predator", 5, 5, "sneaky").reason, "no_such_option");
  assert.equal((await client.place("predator", 5, 5, "sneaky")).reason, "no_such_option");
  const { id } = await client.place("predator", 5, 5, "random");
  assert.equal(client.roster.pieces.get(id).option, "random");
  assert.equal(await until(() => client.roster.arena.round.result), "4 of 4 prey survived.");
});

Deno.test("the state of a 3-D world has heights, for a hatching predator too", async () => {
  await using server = await localServer({ model: "couzin" });
  await server.patch({ paused: true });
  using client = open(server);
  const { id } = await client.place("predator", 5, 6);
  const { depth, prey, predators } = await server.state();
  const heights = prey.map(([, , z]) => z);
  const { x, y, z, vz, hatching } = predators.find((predator) => predator.id === id);
  assert.deepEqual([depth > 0, x, y, vz, hatching], [true, 5, 6, 0, true]);
  assert.ok(z > Math.min(...heights) && z < Math.max(...heights));
});
