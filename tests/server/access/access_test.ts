import assert from "node:assert/strict";
import { Line } from "../../support/line.ts";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";
import { adopt, hoikCommand, startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const PASSCODE = "Blåhval 100%";
/** What anyone may ask. Any other route, a new one too, must refuse a stranger. */
const OPEN = [
  ...["/healthz", "/metrics", "/api/server", "/api/models", "/api/models/:id"],
  ...["/api/arenas", "/api/recordings", "/api/arenas/:id/ws"],
];

const bearing = (token) => ({ Authorization: `Bearer ${token}` });
const offering = (passcode) => ({ "Hoik-Passcode": encodeURIComponent(passcode) });

/** Says hello, and returns the reason for which the socket is then closed with 4008. */
async function turnedAway(server, hello, options) {
  const peer = await Peer.open(server, options);
  peer.send({ type: "hello", version: 1, role: "player", ...hello });
  peer.send({ type: "inspect", kind: "prey", id: 0 });
  assert.equal(await peer.closed(), 4008);
  assert.deepEqual([peer.inbox.length, peer.frames], [1, []]);
  return peer.inbox[0].reason;
}

Deno.test("every route is guarded", async (t) => {
  await using server = await localServer();
  await server.patch({ passcode: PASSCODE });
  const player = await Peer.play(server, { passcode: PASSCODE });
  await player.watch(3);
  const { body: before } = await server.patch({ paused: true });
  const { body: recording } = await call(server, "POST", "api/arenas/main/recordings", {});
  const routes = [...server.router].flatMap(({ methods, path }) =>
    methods.filter((method) => method !== "HEAD" && !(method === "GET" && OPEN.includes(path)))
      .map((method) => [
        method,
        path.replace(":id", path.startsWith("/api/recordings") ? recording.id : "main")
          .replace(":player", "1"),
      ])
  );
  const reads = routes.filter(([method]) => method === "GET");
  const changes = routes.filter(([method, path]) => method !== "GET" && !path.endsWith("/pass"));
  const hosts = reads.filter(([, path]) =>
    /^\/api\/(host|lessons)|\/(players|results(\.csv)?|moderators|cup|lesson|class\.zip)$/.test(
      path,
    )
  );
  const data = reads.filter((route) => !hosts.includes(route));
  assert.ok(changes.length >= 18 && data.length >= 7, `${changes.length}, ${data.length}`);
  const ask = async (headers, method, path) => {
    const { status, body } = await Line.once(server, headers, method, path);
    return [status, body.reason];
  };

  await t.step("nothing of the host's works without the token in its header", async () => {
    const cookie = (await call(server, "GET", "api/host")).headers.get("Set-Cookie").split(";")[0];
    const { token } = server;
    const wrong = ["wrong", `${token}x`, token.slice(0, -1), before.pass].map(bearing);
    for (const headers of [{}, ...wrong, offering(before.pass), { cookie }]) {
      for (const [method, path] of [...changes, ...hosts]) {
        const answer = await ask(headers, method, `${path}?token=${token}&host=${token}`);
        assert.deepEqual(answer, [401, "unauthorized"], `${method} ${path}`);
      }
    }
    assert.deepEqual([await server.get("api/arenas"), player.code], [[before], null]);
  });

  await t.step("no data of a passcode arena or its recording reaches a stranger", async () => {
    for (const [method, path] of data) {
      const query = `${path}?passcode=${before.pass}`;
      assert.deepEqual(await ask({}, method, query), [401, "passcode_required"], path);
      assert.deepEqual(await ask(offering("no"), method, path), [403, "wrong_passcode"], path);
      for (const key of [offering(PASSCODE), offering(before.pass), bearing(server.token)]) {
        assert.equal((await ask(key, method, path))[0], 200, path);
      }
    }
    assert.equal(await turnedAway(server, {}), "passcode_required");
    assert.equal(await turnedAway(server, { passcode: "no" }), "wrong_passcode");
    const { resume } = player.welcome.player;
    assert.equal(await turnedAway(server, { resume }), "passcode_required");
  });

  await t.step("no answer holds the token, the passcode or the lock", async () => {
    const [, salt] = server.arenas.get("main").labels.lock.split(".");
    for (const path of [...reads.map(([, path]) => path), ...OPEN]) {
      const text = JSON.stringify(await Line.once(server, bearing(server.token), "GET", path));
      for (const secret of [server.token, salt, "hval"]) assert.ok(!text.includes(secret), path);
    }
  });

  await t.step("only the host's lists and metrics name arenas that are not public", async () => {
    for (const [id, visibility] of [["shown", "public"], ["hidden", "unlisted"]]) {
      await call(server, "POST", "api/arenas", { id, visibility, params: { prey: 5 } });
    }
    const named = async (who) => {
      const { body: text } = await call(who, "GET", "metrics");
      const measured = new Set([...text.matchAll(/arena="(\w+)"/g)].map(([, id]) => id));
      const { body: list } = await call(who, "GET", "api/arenas");
      assert.deepEqual([...measured].sort(), list.map(({ id }) => id).sort());
      return list.map(({ id, pass }) => [id, pass]).sort();
    };
    const stranger = { url: server.url };
    assert.deepEqual(await named(stranger), [["shown", undefined]]);
    assert.deepEqual(await named(server), [["hidden", null], ["main", before.pass], [
      "shown",
      null,
    ]]);
    assert.equal((await call(stranger, "GET", "api/arenas/hidden/state")).status, 200);
    assert.deepEqual((await call(stranger, "GET", "api/recordings")).body, []);
  });
});

Deno.test("a new passcode ends the old passes, and asks every guest but the host again", async () => {
  await using server = await localServer();
  const early = await Peer.join(server);
  const { body: { pass } } = await server.patch({ passcode: PASSCODE });
  assert.equal(await early.closed(), 4008);
  const typed = { passcode: " blåHval100% " };
  const exchanged = await call({ url: server.url }, "POST", "api/arenas/main/pass", typed);
  assert.deepEqual(exchanged.body, { pass });
  const guests = [await Peer.play(server, typed), await Peer.join(server, { passcode: pass })];
  const host = await Peer.join(server, {}, { headers: bearing(server.token) });
  await server.patch({ title: "Renamed", visibility: "passcode" });
  for (const guest of guests) await guest.watch(2);

  await server.patch({ passcode: "second" });
  for (const guest of guests) {
    assert.deepEqual([await guest.closed(), guest.all("error")[0].reason], [
      4008,
      "passcode_required",
    ]);
  }
  await host.watch(2);
  const { id, resume } = guests[0].welcome.player;
  assert.equal(await turnedAway(server, { passcode: pass }), "wrong_passcode");
  assert.equal(await turnedAway(server, { ...typed, resume }), "wrong_passcode");
  const back = await Peer.play(server, { passcode: "Second", resume });
  assert.equal(back.welcome.player.id, id);

  assert.equal((await server.patch({ passcode: "" })).body.reason, "invalid_passcode");
  assert.equal((await server.patch({ visibility: "unlisted" })).body.pass, null);
  await Peer.join(server);
  await back.watch(2);
  assert.equal((await server.patch({ visibility: "passcode" })).body.reason, "invalid_passcode");
});

Deno.test("a rotated token, a passcode and its pass outlast a kill, and none is stored in clear", async () => {
  const data = await Deno.makeTempDir({ prefix: "hoik-" });
  const start = () => adopt(hoikCommand(["serve", "--port", "0", "--data", data]).spawn());
  let server = await start();
  try {
    const old = server.token;
    const passcode = "quietkestrel";
    const { body: { pass } } = await call(server, "PATCH", "api/arenas/main", { passcode });
    const { body: { token, message } } = await call(server, "POST", "api/host/token");
    const status = async (headers, path) => (await Line.once(server, headers, "GET", path)).status;
    const check = async () => {
      assert.equal(await status(bearing(old), "/api/host"), 401);
      assert.equal(await status(bearing(token), "/api/host"), 200);
      const keys = ["guess", pass, passcode].map(offering);
      const answers = await Promise.all(keys.map((key) => status(key, "/api/arenas/main")));
      assert.deepEqual(answers, [403, 200, 200]);
    };
    await check();
    await server.stop("SIGKILL");
    assert.ok(message === undefined && !JSON.stringify(server.output).includes(token));
    for (const { name } of Deno.readDirSync(data).filter(({ isFile }) => isFile)) {
      const text = new TextDecoder("latin1").decode(Deno.readFileSync(`${data}/${name}`));
      assert.ok(!text.includes(passcode) && text.includes(token) === (name === "host.json"), name);
    }
    server = await start();
    await check();
  } finally {
    await server.stop();
    await Deno.remove(data, { recursive: true });
  }
});

Deno.test("a replaced token from the environment stays revoked, and the host link still works", async () => {
  using folder = tempFolder();
  const old = "from-the-environment";
  const options = { env: { HOIK_HOST_TOKEN: old }, data: folder.path };
  await using first = await startServer(options);
  const { body: { token } } = await call(first, "POST", "api/host/token");
  assert.equal((await call(first, "GET", "api/host")).status, 401);
  await first.stop("SIGKILL");
  await using server = await startServer({ ...options, args: ["--max-sockets", "1"] });
  assert.equal(server.token, token);
  assert.equal((await call({ ...server, token: old }, "GET", "api/host")).status, 401);
  assert.equal((await call(server, "GET", "api/host")).status, 200);
  await until(() => /HOIK_HOST_TOKEN has been replaced/.test(server.output.stderr));
  const peer = await Peer.play(server);
  await assert.rejects(Peer.open(server), /503/);
  peer.socket.close();
  await until(() => Peer.open(server).catch(() => null));
});
