import assert from "node:assert/strict";
import { MAX_MODEL_BYTES } from "../../../shared/text/model_text.ts";
import { call, localServer } from "../../support/local_server.ts";
import { dial, exchange, Peer } from "../../support/peer.ts";
import { until } from "../../support/until.ts";

async function refusal(...request) {
  const { status, body } = await call(...request);
  assert.deepEqual(Object.keys(body), ["reason", "message"]);
  return [status, body.reason];
}

Deno.test("anyone can read the health, the models, the arenas and their state", async () => {
  await using server = await localServer({ seed: 4, params: { prey: 30 } });
  const get = async (path) => (await call({ url: server.url }, "GET", path)).body;
  assert.deepEqual(await get("healthz"), { status: "ok" });
  assert.equal((await get("api/server")).protocol, 1);
  assert.deepEqual((await get("api/models"))[0], await get("api/models/hoik"));
  assert.deepEqual((await get("api/arenas")).map(({ id }) => id), ["main"]);
  const { id, model, seed, params, tick } = await get("api/arenas/main");
  assert.deepEqual([id, model, seed, params.prey], ["main", "hoik", 4, 30]);
  const state = await get("api/arenas/main/state");
  assert.ok(state.tick >= tick);
  assert.deepEqual([state.width, state.height, state.obstacles.length], [1400, 1000, 4]);
  assert.deepEqual(state.prey.map(({ length }) => length), Array(30).fill(2));
  for (const { id, x, y, owner } of [...state.predators, ...state.obstacles]) {
    assert.ok([id, x, y].every(Number.isFinite) && owner === null);
  }
});

Deno.test("/metrics counts players, spectators, ticks, bytes and refusals", async () => {
  await using server = await localServer();
  const [spectator] = [await Peer.join(server), await Peer.join(server), await Peer.play(server)];
  await spectator.place("predator", 1, 1);
  assert.match((await call(server, "GET", "metrics")).headers.get("Content-Type"), /^text\/plain/);
  assert.equal(await server.metric('hoik_spectators{arena="main"}'), 2);
  assert.equal(await server.metric('hoik_players{arena="main"}'), 1);
  assert.equal(await server.metric('hoik_refusals_total{reason="spectator"}'), 1);
  assert.ok(await server.metric('hoik_tick_seconds_count{arena="main"}') > 0);
  assert.ok(spectator.bytes < await server.metric("hoik_sent_bytes_total"));
});

Deno.test("the host creates, changes and deletes an arena", async () => {
  await using server = await localServer();
  const created = await call(server, "POST", "api/arenas", {
    model: "hoik",
    params: { prey: 7 },
    seed: 0,
  });
  assert.deepEqual([created.status, created.body.seed], [201, 0]);
  const path = `api/arenas/${created.body.id}`;
  const guest = await Peer.join(server, {}, { arena: created.body.id });
  assert.equal((await until(() => guest.frame)).prey.length, 7);
  const { body } = await call(server, "PATCH", path, { params: { cohesion: 1 }, paused: true });
  assert.deepEqual([body.params.cohesion, body.paused], [1, true]);
  await until(() => guest.all("update").some(({ arena }) => arena?.params.cohesion === 1));
  assert.equal((await server.get(`${path}/state`)).tick, body.tick);
  await call(server, "PATCH", path, { paused: false });
  await until(() => guest.frame.tick > body.tick);
  assert.equal((await call(server, "DELETE", path)).status, 204);
  assert.deepEqual([await guest.closed(), guest.all("error")[0].reason], [4005, "arena_closed"]);
  assert.deepEqual(await refusal(server, "GET", path), [404, "not_found"]);
  assert.ok(!(await server.get("metrics")).includes(`"${created.body.id}"`));
});

Deno.test("each wrong request gets its status and reason", async () => {
  await using server = await localServer();
  const creations = [
    [undefined, "invalid_json"],
    ["{", "invalid_json"],
    ["[".repeat(30_000) + "]".repeat(30_000), "invalid_json"],
    [{ modle: "hoik" }, "unknown_field"],
    [{ model: 5 }, "invalid_input"],
    [{ params: [] }, "invalid_input"],
    [{ model: "hoick" }, "unknown_model"],
    [{ preset: "toString" }, "unknown_preset"],
    ['{"params": {"__proto__": 1}}', "unknown_parameter"],
    ['{"params": {"prey": 1e999}}', "out_of_range"],
    [{ params: { width: 150 } }, "out_of_range"],
    [{ seed: -1 }, "out_of_range"],
    [{ params: { prey: 1_000_000, width: 140_000, height: 100_000 } }, "too_large"],
    [{ params: { prey: 50_000 } }, "too_dense"],
  ];
  for (const [body, reason] of creations) {
    assert.deepEqual(await refusal(server, "POST", "api/arenas", body), [400, reason]);
  }
  const others = [
    ["PATCH", "api/arenas/main", { params: { prey: 5 } }, 400, "not_live"],
    ["PATCH", "api/arenas/main", { params: { cohesion: null } }, 400, "out_of_range"],
    ["PATCH", "api/arenas/main", { paused: "yes" }, 400, "invalid_input"],
    ["PATCH", "api/arenas/none", {}, 404, "not_found"],
    ["DELETE", "api/arenas/none", undefined, 404, "not_found"],
    ["GET", "api/arenas/none/state", undefined, 404, "not_found"],
    ["GET", "api/arenas/%E0%A4%A", undefined, 400, "bad_request"],
    ["GET", "api/models/none", undefined, 404, "not_found"],
    ["GET", "api/arenas/main/ws", undefined, 426, "upgrade_required"],
    ["PUT", "api/arenas/main", {}, 405, "method_not_allowed"],
    ["PATCH", "api/arenas/main", " ".repeat(MAX_MODEL_BYTES + 1), 413, "too_large"],
  ];
  for (const [method, path, body, ...expected] of others) {
    assert.deepEqual(await refusal(server, method, path, body), expected, `${method} ${path}`);
  }
  assert.equal((await server.get("api/arenas")).length, 1);
});

Deno.test("odd request lines get an error in JSON, and no file", async () => {
  await using server = await localServer();
  const ask = (line, host = "a") => exchange(server, `${line} HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  for (
    const path of ["/../package.json", "/%2e%2e/server/main.js", "//", "//a:b/x", "/\\", "/%00"]
  ) {
    assert.deepEqual(await ask(`GET ${path}`), [404, "not_found"], path);
  }
  for (const line of ["OPTIONS *", "TRACE /healthz", "DANCE /", `GET /${"x".repeat(20_000)}`]) {
    assert.deepEqual(await ask(line), [400, "bad_request"], line.slice(0, 20));
  }
  assert.deepEqual(await ask("GET /healthz", "[not a host"), [200, undefined]);
});

Deno.test("a request that offers to upgrade to HTTP/2 is answered as any other", async () => {
  await using server = await localServer();
  const request = "GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n";
  assert.deepEqual(await exchange(server, request), [200, undefined]);
});

Deno.test("the page comes under a strict policy, zipped if wanted, and not again if unchanged", async () => {
  await using server = await localServer();
  const { headers, body } = await call(server, "GET", "/");
  assert.match(body, /<html/);
  assert.match(headers.get("Content-Security-Policy"), /^default-src 'none'/);
  assert.doesNotMatch(headers.get("Content-Security-Policy"), /'unsafe-/);
  const head = async (header) => {
    const line = await dial(
      server,
      `GET / HTTP/1.1\r\nHost: a\r\nConnection: close\r\n${header}\r\n\r\n`,
    );
    await until(() => line.ended);
    return line.text.split("\r\n\r\n")[0];
  };
  assert.match(await head("Accept-Encoding: br, gzip"), /content-encoding: gzip/i);
  for (const accepted of ["identity", "gzip;q=0", "br", ""]) {
    assert.doesNotMatch(
      await head(`Accept-Encoding: ${accepted}`),
      /content-encoding| 500 /i,
      accepted,
    );
  }
  assert.match(await head(`If-None-Match: ${headers.get("ETag")}`), /^HTTP\/1.1 304/);
});

Deno.test("a large arena's state shows a pause at once, and then a placement", async () => {
  await using server = await localServer({ params: { prey: 4000, width: 9000, height: 6000 } });
  await server.state();
  const { body: { tick } } = await server.patch({ paused: true });
  assert.equal((await server.state()).tick, tick);
  const { id } = await (await Peer.play(server)).place("obstacle", 1, 1);
  await until(async () => (await server.state()).obstacles.some((listed) => listed.id === id));
});
