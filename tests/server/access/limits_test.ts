import assert from "node:assert/strict";
import { Line } from "../../support/line.ts";
import { call, localServer } from "../../support/local_server.ts";
import { dial, exchange, Peer, upgradeRequest } from "../../support/peer.ts";
import { FULL } from "../../support/sample.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const STATE = ["GET", "/api/arenas/main/state"];
const SMALL = { params: { prey: 5 } };
const many = (count, act) => Promise.all(Array.from({ length: count }, (_, n) => act(n)));
const from = (address) => ({ "X-Forwarded-For": address });
const guess = (server, passcode, headers) =>
  Line.once(server, { "Hoik-Passcode": passcode, ...headers }, ...STATE);

/** Says hello, and reads only the first answer. Decoding for a crowd costs more than serving it. */
async function greeted(server, hello) {
  const peer = await Peer.open(server);
  peer.send({ type: "hello", version: 1, ...hello });
  await new Promise((resolve) => peer.socket.once("message", resolve).once("close", resolve));
  peer.socket.removeAllListeners("message");
  return peer;
}

/** Repeats something in several loops at once, until it is disposed of. */
function flood(loops, act) {
  const run = { count: 0, over: false, [Symbol.dispose]: () => run.over = true };
  many(loops, async () => {
    for (; !run.over; run.count++) await act().catch(() => {});
  });
  return run;
}

Deno.test("an address learns of its guesses no faster than the rate, on any number of connections", async () => {
  const perSecond = 40;
  await using server = await localServer({ ...SMALL, guessRate: 60 * perSecond });
  await server.patch({ passcode: "wren" });
  const start = performance.now();
  let told = 0;
  await many(70, async (n) => {
    if (n % 2 === 0) assert.equal((await guess(server, `g${n}`, from(`192.0.2.${n}`))).status, 403);
    else {
      const { inbox } = await greeted(server, { role: "spectator", passcode: `g${n}` });
      assert.equal(inbox[0].reason, "wrong_passcode");
    }
    // A slow machine only makes this easier to meet.
    assert.ok(++told <= 20 + (perSecond * (performance.now() - start)) / 1000, `${told}`);
  });
});

Deno.test("forty loops of wrong passcodes keep no right one from the same address waiting", async () => {
  await using server = await localServer(SMALL);
  await server.patch({ passcode: "wren" });
  const start = performance.now();
  using guesses = flood(40, () => guess(server, "no"));
  await until(() => guesses.count >= 22);
  const before = guesses.count;
  const outcomes = await many(29, async (n) => {
    if (n % 2 === 0) return (await guess(server, "wren")).status === 200;
    return (await greeted(server, { role: "player", passcode: "wren" })).inbox[0].type ===
      "welcome";
  });
  assert.deepEqual(outcomes, Array(29).fill(true));
  assert.ok(guesses.count - before < 39, "They waited behind the guesses.");
  assert.ok(guesses.count <= 20 + (performance.now() - start) / 1000);
});

Deno.test("with its guesses used up, an address learns nothing, but passes and players get in", async () => {
  await using server = await localServer({ ...SMALL, guessRate: 0.01, trustProxy: true });
  const { body: { pass } } = await server.patch({ passcode: "wren" });
  const { resume } = (await Peer.play(server, { passcode: "wren" })).welcome.player;
  using line = new Line(server);
  const tried = (passcode) => line.call(...STATE, undefined, { "Hoik-Passcode": passcode });
  for (let n = 0; n < 10; n++) assert.equal((await tried(`g${n}`)).status, 403);
  const { status, body, headers } = await tried("wren");
  assert.deepEqual([status, body.reason], [429, "too_many_guesses"]);
  assert.ok(Number(headers["retry-after"]) >= 1);
  assert.equal((await guess(server, "wren")).status, 200);

  await many(10, (n) => guess(server, `h${n}`));
  await many(20, (n) => guess(server, "no", from(`192.0.2.${n}, 2001:db8:0:1::${n}`)));
  const waiting = await many(3, async (n) => {
    const peer = await Peer.open(server, { headers: n === 2 ? from("2001:db8:0:1:f::") : {} });
    peer.send({ type: "hello", version: 1, role: "player", passcode: n === 0 ? "no" : "wren" });
    return peer;
  });
  assert.equal((await tried(pass)).status, 200);
  assert.equal((await guess(server, "wren", from("2001:db8:0:2::"))).status, 200);
  await Peer.join(server, { passcode: pass });
  await (await Peer.play(server, { passcode: "Wren", resume })).watch(5);
  assert.deepEqual(waiting.map(({ inbox }) => inbox), [[], [], []]);
});

Deno.test("a connection that floods is refused, while its neighbours and the host are served", async () => {
  await using server = await localServer({ ...SMALL, requestRate: 10 });
  using flooder = new Line(server);
  const { body, headers } = await until(async () => {
    const answer = await flooder.call("GET", "/healthz");
    return answer.status === 429 && answer;
  });
  assert.deepEqual([body.reason, headers["retry-after"]], ["too_many_requests", "1"]);
  assert.equal((await Line.once(server, {}, ...STATE)).status, 200);
  const host = { Authorization: `Bearer ${server.token}` };
  for (let n = 0; n < 80; n++) {
    assert.equal((await flooder.call("GET", "/healthz", undefined, host)).status, 200);
  }
});

Deno.test("at a limit on sockets, the spare give way, then others are refused, but not the host", async () => {
  const limits = { maxSockets: 5, maxSocketsPerAddress: 3, trustProxy: true, roundMs: 10_000 };
  await using server = await localServer({ ...SMALL, ...limits });
  const school = { headers: from("192.0.2.1") };
  const [silent, hidden] = [await Peer.open(server, school), await Peer.join(server, {}, school)];
  hidden.send({ type: "stream", on: false });
  hidden.send({ type: "ping", time: 0 });
  await hidden.next("pong");
  const watchers = [];
  for (let n = 0; n < 3; n++) watchers.push(await Peer.join(server, {}, school));
  for (const peer of [silent, hidden]) {
    assert.deepEqual([await peer.closed(), peer.all("error")[0].reason], [1013, "crowded"]);
  }
  const refused = await dial(server, upgradeRequest(school.headers));
  await until(() => refused.ended);
  assert.match(refused.text, /^HTTP\/1.1 429 .*Retry-After: 5.*too_many_sockets/s);

  // One kind of program that holds most of an address's sockets gives way to another kind.
  await Peer.play(server, {}, { headers: { ...school.headers, "User-Agent": "A phone" } });
  assert.equal(await watchers[0].closed(), 1013);
  await many(2, () => Peer.play(server));
  assert.deepEqual(await exchange(server, upgradeRequest(from("192.0.2.2"))), [503, "server_full"]);
  const cookie = (await call(server, "GET", "api/host")).headers.get("Set-Cookie").split(";")[0];
  await Peer.join(server, {}, { headers: { cookie } });
  await call(server, "POST", "api/host/token");
  assert.deepEqual(await exchange(server, upgradeRequest({ cookie })), [503, "server_full"]);
});

Deno.test("connections that say nothing give way, the stalest first", async () => {
  await using server = await localServer({ ...SMALL, maxPending: 3 });
  const guest = await Peer.join(server);
  const idle = [];
  for (let n = 0; n < 5; n++) idle.push(await dial(server));
  await until(() => idle[0].ended && idle[1].ended);
  assert.match(idle[0].text, /^HTTP\/1.1 503 .*Retry-After.*crowded/s);
  await Peer.play(server);
  await guest.watch(2);
  assert.equal(idle[4].ended, false);
});

Deno.test("a socket that asks to join over and over is closed", async () => {
  await using server = await localServer(SMALL);
  await server.patch({ settings: { doorClosed: true } });
  const peer = await Peer.join(server);
  for (let n = 0; n < 50; n++) peer.send({ type: "join" });
  assert.deepEqual([await peer.closed(), peer.all("error").at(-1).reason], [
    1013,
    "too_many_joins",
  ]);
});

Deno.test("a flood of silent sockets does not push out one that waits for its passcode's turn", async () => {
  await using server = await localServer({ ...SMALL, maxSocketsPerAddress: 6, guessRate: 20 });
  await server.patch({ passcode: "wren" });
  // The burst of 20, and the 16 that this rate gives on credit.
  await many(20, (n) => guess(server, `g${n}`));
  for (let n = 0; n < 16; n++) guess(server, `h${n}`).catch(() => {});
  await Line.once(server, {}, "GET", "/healthz");
  const honest = await Peer.open(server);
  honest.send({ type: "hello", version: 1, role: "player", passcode: "wren" });
  await new Promise((resolve) => honest.socket.once("pong", resolve).ping());
  const silent = [];
  while (silent.length < 12) silent.push(await Peer.open(server));
  await until(() => honest.inbox.length > 0);
  assert.equal(honest.inbox[0].type, "welcome");
  await until(() => silent[0].inbox[0]?.reason === "crowded");
});

Deno.test("two hundred behind one address all get seats, while one there floods everything", async () => {
  // The limits are lowered to where a test can reach them. A full run keeps the real timeouts.
  const limits = { maxSocketsPerAddress: 550, guessRate: 600, requestRate: 300 };
  await using server = await localServer({ ...SMALL, ...limits, roundMs: FULL ? 1000 : 400 });
  const { body: { pass } } = await server.patch({ passcode: "wren", paused: true });
  const enter = (passcode) => greeted(server, { role: "player", passcode });
  const early = await many(50, () => enter(pass));
  await many(480, () => Peer.open(server));
  using line = new Line(server);
  using requests = flood(1, () => line.call("GET", "/healthz"));
  using guesses = flood(4, () => guess(server, "no"));
  using sockets = flood(1, () => Peer.open(server));
  await until(() => guesses.count > 22 && requests.count > 0 && sockets.count > 0);
  const seats = await many(200, async () => {
    assert.equal((await Line.once(server, {}, "GET", "/main")).status, 200);
    const peer = await enter("wren");
    if (peer.inbox[0]?.player) peer.send({ type: "place", seq: 1, kind: "predator", x: 1, y: 1 });
    return peer.inbox[0]?.player?.id ?? peer.inbox[0]?.reason ?? "no seat";
  });
  assert.deepEqual(seats.filter((seat) => typeof seat !== "number"), []);
  assert.equal(new Set(seats).size, 200);
  assert.deepEqual(early.filter(({ code }) => code !== null), []);
});

Deno.test({
  name: "by default five thousand spectators from one address all get in",
  ignore: !FULL,
  async fn() {
    await using server = await startServer();
    await call(server, "PATCH", "api/arenas/main", { paused: true });
    const crowd = [];
    // In waves, since one process could not say hello for all of them in time.
    for (let wave = 0; wave < 20; wave++) {
      crowd.push(...await many(250, () => greeted(server, { role: "spectator" })));
    }
    assert.equal(crowd.filter(({ inbox }) => inbox[0]?.type === "welcome").length, 5000);
    assert.equal((await call(server, "GET", "api/arenas/main")).body.spectators, 5000);
  },
});
