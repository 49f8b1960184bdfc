import assert from "node:assert/strict";
import { backoffDelay } from "../../../client/net/backoff.ts";
import { ArenaClient } from "../../../client/net/client.ts";
import { pack, unpack } from "../../../shared/protocol/pack.ts";
import { StreamRig } from "../../support/stream_rig.ts";

const STANDING = new StreamRig().publisher.standing();
const SEAT = { id: 1, name: "Ada", resume: "secret", lastSeq: 0, readyAt: 0 };

/** A client whose sockets and timers are in the test's hands. */
function scripted(options = {}, address = "http://arena.test") {
  const { setTimeout, setInterval, clearTimeout, clearInterval } = globalThis;
  const timers = new Set();
  const start = (repeats) => (run, delay) => {
    const timer = { run, delay, repeats };
    timers.add(timer);
    return timer;
  };
  const stop = (timer) => timers.delete(timer);
  Object.assign(globalThis, {
    setTimeout: start(false),
    setInterval: start(true),
    clearTimeout: stop,
    clearInterval: stop,
  });
  const sockets = [];
  class Socket {
    readyState = 0;
    sent = [];
    constructor(url) {
      this.url = url;
      sockets.push(this);
    }
    send(bytes) {
      this.sent.push(unpack(bytes));
    }
    close() {
      this.readyState = 3;
    }
  }
  const harness = {
    client: new ArenaClient(address, { ...options, WebSocket: Socket }),
    sockets,
    timers,
    sent: (type) => sockets.at(-1).sent.filter((message) => message.type === type),
    say: (message) =>
      sockets.at(-1).onmessage({ data: message instanceof Uint8Array ? message : pack(message) }),
    welcome(player = null) {
      Object.assign(sockets.at(-1), { readyState: 1 }).onopen();
      harness.say({ type: "welcome", version: 1, player, ...STANDING });
    },
    drop: () => sockets.at(-1).onclose({ code: 1006 }),
    /** Runs the heartbeat or the retry, and returns its delay. */
    fire(repeats) {
      const timer = [...timers].find((timer) => timer.repeats === repeats);
      timer.run();
      return timer.delay;
    },
    [Symbol.dispose]: () =>
      Object.assign(globalThis, { setTimeout, setInterval, clearTimeout, clearInterval }),
  };
  return harness;
}

Deno.test("backoffDelay doubles up to eight seconds, and spreads a crowd", () => {
  assert.deepEqual([0, 1, 2, 5, 5000].map((failures) => backoffDelay(failures, 1)), [
    400,
    800,
    1600,
    8000,
    8000,
  ]);
  assert.equal(backoffDelay(9, 0), 2000);
});

Deno.test("a client backs off while it fails, and starts short again after a welcome", () => {
  using harness = scripted();
  const retry = () => (harness.drop(), harness.fire(false));
  const delays = Array.from({ length: 12 }, retry);
  assert.ok(delays[0] <= 400 && delays.slice(5).every((delay) => delay >= 2000));
  assert.equal(new Set(delays).size, 12);
  harness.welcome();
  assert.ok(retry() <= 400);
  harness.drop();
  harness.client.retryNow();
  harness.client.retryNow();
  assert.equal(harness.sockets.length, 15);
  harness.client.close();
  assert.equal(harness.timers.size, 0);
});

Deno.test("a client gives up a socket that has gone silent, and keeps one that answers", () => {
  using harness = scripted();
  harness.welcome();
  for (let beat = 0; beat < 20; beat++) {
    harness.fire(true);
    harness.say({ ...harness.sent("ping").at(-1), type: "pong" });
  }
  assert.equal(harness.client.status, "live");
  for (let beat = 0; beat < 6; beat++) harness.fire(true);
  assert.deepEqual([harness.client.status, harness.sockets[0].readyState], ["reconnecting", 3]);
});

Deno.test("a client starts again after what it cannot read, and passes over unknown types", () => {
  for (const junk of [Uint8Array.of(0x92), 5, null, "text", [1], [1, Uint8Array.of(0)]]) {
    using harness = scripted();
    harness.welcome();
    harness.say({ type: "news" });
    assert.equal(harness.client.status, "live");
    harness.say(junk);
    assert.equal(harness.client.status, "reconnecting");
  }
});

Deno.test("a client finds the socket under a sub-path and behind TLS", () => {
  for (
    const address of ["https://a.test/games/hoik", "https://a.test/games/hoik/?x=1#host=secret"]
  ) {
    using harness = scripted({ arena: "b c" }, address);
    assert.equal(harness.sockets[0].url, "wss://a.test/games/hoik/api/arenas/b%20c/ws");
  }
});

Deno.test("a request made in a listener goes out once", () => {
  using harness = scripted();
  harness.client.on("seat", () => harness.client.place("predator", 1, 1));
  harness.welcome();
  harness.client.join();
  harness.say({ type: "joined", player: SEAT });
  assert.equal(harness.sent("place").length, 1);
});

Deno.test("new requests pass the numbers that the seat used elsewhere, and resent ones keep theirs", () => {
  using harness = scripted({ role: "player" });
  harness.welcome(SEAT);
  harness.client.place("predator", 1, 1);
  harness.drop();
  harness.client.place("predator", 2, 2);
  harness.fire(false);
  harness.welcome({ ...SEAT, lastSeq: 10 });
  harness.client.place("predator", 3, 3);
  assert.equal(harness.sent("hello")[0].resume, "secret");
  assert.deepEqual(harness.sent("place").map(({ seq, x }) => [seq, x]), [[1, 1], [11, 2], [12, 3]]);
});

Deno.test("a client that is closed in a listener stays closed", () => {
  using harness = scripted();
  harness.client.on("roster", () => harness.client.close());
  harness.welcome();
  assert.deepEqual([harness.client.status, harness.timers.size], ["closed", 0]);
});

Deno.test("a join that the server cannot store leaves a spectator who keeps their ticket", async () => {
  using harness = scripted({ role: "player", resume: "secret" });
  const { client, say, sent } = harness;
  const full = { type: "error", reason: "storage", message: "The disk is full." };
  const placed = client.place("obstacle", 5, 5);
  harness.welcome();
  say(full);
  say({ type: "rejected", seq: sent("place")[0].seq, reason: "spectator", message: "" });
  assert.equal((await placed).type, "rejected");
  client.join();
  assert.equal(sent("join")[0].resume, "secret");
  say({ type: "joined", player: SEAT });
  say(full);
  assert.equal(client.seat.id, SEAT.id);
});

Deno.test("a rename is sent again until it is answered, and the server's name is the one kept", () => {
  using harness = scripted({ role: "player" });
  const { client, say } = harness;
  const asked = () => harness.sent("rename").map(({ name }) => name);
  harness.welcome(SEAT);
  client.rename("Bo");
  harness.drop();
  harness.fire(false);
  harness.welcome(SEAT);
  client.rename("Cy");
  assert.deepEqual(asked(), ["Bo", "Cy"]);
  say({ type: "renamed", name: "Bo" });
  assert.equal(client.pendingName, "Cy");
  say({ type: "renamed", name: "Cy 2" });
  assert.deepEqual([client.pendingName, client.seat.name], [null, "Cy 2"]);
  harness.drop();
  client.rename("Di");
  client.rename("Ed");
  harness.fire(false);
  harness.welcome(SEAT);
  assert.deepEqual(asked(), ["Ed"]);
});

Deno.test("a client tells a reset and a lost seat from a lost connection, and keeps its resume", () => {
  const ends = [[1001, "reset", "reset"], [1001, "going away", "lost"], [1006, "", "lost"]];
  for (const code of [4004, 4006, 4007]) ends.push([code, "", "unseated"]);
  for (const [code, reason, interruption] of ends) {
    using harness = scripted({ role: "player" });
    harness.welcome(SEAT);
    harness.sockets[0].onclose({ code, reason });
    assert.equal(harness.client.interruption, interruption);
    harness.fire(false);
    harness.welcome();
    const [{ role, resume }] = harness.sent("hello");
    assert.deepEqual([role === "spectator", resume], [interruption === "unseated", "secret"]);
    harness.drop();
    assert.equal(harness.client.interruption, "lost");
  }
});
