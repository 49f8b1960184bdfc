import assert from "node:assert/strict";
import { Socket } from "node:net";
import * as fc from "fast-check";
import { WEBSOCKET } from "../../../server/socket/framing.ts";
import { pack } from "../../../shared/protocol/pack.ts";
import { localServer } from "../../support/local_server.ts";
import { anyBytes, anyMessage } from "../../support/messages.ts";
import { dial, exchange, Peer, upgradeRequest } from "../../support/peer.ts";
import { seeded } from "../../support/sample.ts";
import { until } from "../../support/until.ts";

const HELLO = { type: "hello", version: 1, role: "spectator" };
const times = (count, act) => Array.from({ length: count }, act);

Deno.test("each kind of bad message gets its close code, and the arena runs on", async () => {
  await using server = await localServer();
  const bystander = await Peer.join(server);
  const cases = {
    "no hello": [(peer) => peer.send({ type: "ping", time: 1 }), 4000, "malformed"],
    "bad hello": [(peer) => peer.send({ ...HELLO, role: "host" }), 4000, "malformed"],
    "other version": [(peer) => peer.send({ ...HELLO, version: 2 }), 4001, "version"],
    empty: [(peer) => peer.send(new Uint8Array(0)), 4000, "malformed"],
    truncated: [(peer) => peer.send(pack(HELLO).subarray(0, 12)), 4000, "malformed"],
    nested: [(peer) => peer.send(new Uint8Array(4000).fill(0x91)), 4000, "malformed"],
    text: [({ socket }) => socket.send(JSON.stringify(HELLO)), 1003, "malformed"],
    unmasked: [({ socket }) => socket.send(pack(HELLO), { mask: false }), 1002],
    oversized: [(peer) => peer.send(new Uint8Array(4097)), 1009],
    huge: [(peer) => peer.send(new Uint8Array(2e6)), 1009],
    fragments: [
      ({ socket }) => times(9, () => socket.send(new Uint8Array(999), { fin: false })),
      1009,
    ],
    flood: [(peer) => times(2000, () => peer.send(HELLO)), 4003, "flooding"],
    "ping flood": [({ socket }) => times(2000, () => socket.ping()), 4003, "flooding"],
    "pong flood": [({ socket }) => times(2000, () => socket.pong()), 4003, "flooding"],
  };
  for (const [name, [act, code, reason]] of Object.entries(cases)) {
    const peer = await Peer.open(server);
    // A flood that meets a stall of the server's own is excused, so it goes on until it is not.
    await until(() =>
      peer.code ??
        void (peer.socket.readyState === 1 && peer.socket.bufferedAmount === 0 && act(peer))
    );
    assert.deepEqual([peer.code, peer.all("error").at(-1)?.reason], [code, reason], name);
  }
  await bystander.watch(3);
});

Deno.test("a message in fragments, or of just 4 KiB, is read", async () => {
  await using server = await localServer();
  const peer = await Peer.open(server);
  const hello = pack({ ...HELLO, padding: "x".repeat(4096 - pack(HELLO).length - 11) });
  assert.equal(hello.length, 4096);
  for (let at = 0; at < 4096; at += 512) {
    peer.socket.send(hello.subarray(at, at + 512), { fin: at === 3584 });
  }
  await peer.watch(1);
});

Deno.test("endless empty fragments cost a connection, and not memory", async () => {
  await using server = await localServer();
  const line = await dial(server, upgradeRequest());
  await until(() => line.text.includes("101"));
  line.socket.write(Uint8Array.of(0x02, 0x80, 0, 0, 0, 0));
  const more = Uint8Array.from({ length: 60_000 }, (_, at) => at % 6 === 1 ? 0x80 : 0);
  await until(() => line.text.includes("\x88") || void line.socket.write(more));
  line.socket.destroy();
  await until(() => server.arenas.get("main").participants.size === 0);
});

Deno.test("NaN, infinity and unknown types are refused, and the socket stays open", async () => {
  await using server = await localServer();
  const peer = await Peer.play(server);
  for (const x of [NaN, Infinity, -Infinity, "5"]) {
    const { type, reason } = await peer.place("predator", x, 5);
    assert.deepEqual([type, reason], ["rejected", "invalid"]);
  }
  assert.equal((await peer.place("predator", 1e308, 5)).reason, "outside");
  for (const message of [{ type: "dance" }, { type: "view", x: NaN, y: 0, width: 1, height: 1 }]) {
    peer.send(message);
    assert.equal((await peer.next("error")).reason, "invalid");
  }
  assert.equal((await peer.place("predator", 5, 5)).type, "accepted");
});

Deno.test("no run of messages harms the arena, or goes without an answer or a close code", async () => {
  await using server = await localServer({ params: { prey: 2100, width: 7000, height: 5000 } });
  const bystander = await Peer.join(server, {}, { kept: 1 });
  const message = fc.oneof({ weight: 30, arbitrary: anyMessage }, anyBytes);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("player", "spectator"),
      fc.array(message, { minLength: 25 }),
      async (role, messages) => {
        const peer = await Peer.open(server, { kept: 1 });
        for (const message of [{ ...HELLO, role }, ...messages]) peer.send(message);
        peer.send({ type: "remove", seq: 123_456, id: 0 });
        await until(() => peer.code ?? peer.inbox.some(({ seq }) => seq === 123_456));
        assert.ok([null, 4000, 4001].includes(peer.code), `closed with ${peer.code}`);
        peer.socket.terminate();
      },
    ),
    seeded(20),
  );
  await bystander.watch(3);
  await until(() => server.arenas.get("main").participants.size === 1);
});

Deno.test("answers never take a client past the byte cap", async () => {
  await using server = await localServer();
  const peer = await Peer.join(server);
  const [{ outlet }] = server.arenas.get("main").broadcaster.spectators;
  // Stands in for a stream that has taken all that it may of this second, however long that lasts.
  const spare = outlet.spare.bind(outlet);
  outlet.spare = () => spare(0) - 130_000;
  const before = peer.bytes;
  times(100, () => peer.send({ type: "\u0001".repeat(60) }));
  assert.equal(await peer.closed(), 4003);
  assert.ok(130_000 + peer.bytes - before <= 150_000);
});

Deno.test("a socket that never says hello is told so and closed", async () => {
  await using server = await localServer({ roundMs: 20 });
  const peer = await Peer.open(server);
  assert.deepEqual([await peer.closed(), peer.inbox[0].reason], [4002, "hello_timeout"]);
  const deaf = await dial(server, upgradeRequest());
  await until(() => deaf.ended);
});

Deno.test("pings find a dead peer, and keep a quiet one past the HTTP timeouts", async () => {
  await using server = await localServer({ roundMs: 50 });
  await server.patch({ paused: true });
  const [quiet, dead] = [await Peer.join(server), await Peer.play(server, {}, { autoPong: false })];
  let pings = 0;
  quiet.socket.on("ping", () => pings++);
  assert.equal(await dead.closed(), 1006);
  await until(() => pings >= 4);
  quiet.socket.ping("there?");
  assert.equal(
    String(await new Promise((resolve) => quiet.socket.once("pong", resolve))),
    "there?",
  );
  assert.equal(quiet.all("update").findLast(({ players }) => players).players[0].online, false);
});

const FILLER = WEBSOCKET.frame(pack({ type: "filler", text: "x".repeat(50_000) }));

Deno.test("a reader who asks for answers and reads none is cut off", async () => {
  await using server = await localServer();
  const deaf = await Peer.join(server);
  const { spectators } = server.arenas.get("main").broadcaster;
  const [{ outlet: { channel } }] = spectators;
  deaf.socket.pause();
  let most = 0;
  await until(() => {
    for (let n = 0; n < 20; n++) channel.write(FILLER);
    most = Math.max(most, channel.backlog);
    return spectators.size === 0;
  });
  assert.ok(most < 530_000 + FILLER.length, `${most} bytes waited.`);
  deaf.socket.terminate();
});

Deno.test("a reader who stalls on a real socket is skipped, then gets the present", async () => {
  await using server = await localServer();
  const slow = await Peer.join(server);
  const [viewer] = server.arenas.get("main").broadcaster.spectators;
  const healthy = await Peer.join(server);
  await slow.watch(1);
  slow.socket.pause();
  // The system's buffers would take minutes of a real stream, so they are filled unmetered.
  const { outlet } = viewer;
  outlet.spare = () => Infinity;
  await until(() => {
    for (let n = 0; n < 20 && outlet.channel.backlog < 100_000; n++) {
      outlet.channel.write(FILLER);
    }
    return viewer.stale;
  });
  const { backlog } = outlet.channel;
  await healthy.watch(20);
  assert.ok(outlet.channel.backlog <= backlog && backlog < 200_000);
  const { tick } = healthy.frame;
  slow.socket.resume();
  assert.ok((await slow.next("sync")).tick >= tick);
  const frame = await until(() => slow.frames.find((frame) => frame.tick >= tick));
  const twin = await until(() => healthy.frames.find(({ tick }) => tick === frame.tick));
  assert.deepEqual([frame.keys, frame.prey], [[0], twin.prey]);
});

Deno.test("only bots, the server's own pages and allowed pages may open a socket", async () => {
  const publicUrl = new URL("https://public.test/arena/");
  await using server = await localServer({ origins: ["https://friend.test"], publicUrl });
  const ask = (...request) => exchange(server, upgradeRequest(...request));
  assert.deepEqual(await ask(), [101, undefined]);
  for (
    const Origin of [
      "http://arena.test",
      "https://arena.test",
      "https://friend.test",
      publicUrl.origin,
    ]
  ) {
    assert.deepEqual(await ask({ Origin }), [101, undefined]);
  }
  for (
    const Origin of [
      "http://friend.test",
      "http://arena.test:81",
      "http://arena.test.evil.test",
      "null",
      "",
    ]
  ) {
    assert.deepEqual(await ask({ Origin }), [403, "foreign_origin"], Origin);
  }
  assert.deepEqual(await ask({}, "/api/arenas/none/ws"), [404, "not_found"]);
  assert.deepEqual(await ask({ "Sec-WebSocket-Key": "short" }), [400, "bad_request"]);
});

Deno.test("an upgraded socket has Nagle's delay turned off", async () => {
  await using server = await localServer();
  const { setNoDelay } = Socket.prototype;
  const settings = [];
  Socket.prototype.setNoDelay = function (on = true) {
    if (this.localPort === server.port) settings.push(on);
    return setNoDelay.call(this, on);
  };
  await Peer.join(server).finally(() => Socket.prototype.setNoDelay = setNoDelay);
  assert.equal(settings.at(-1), true);
});
