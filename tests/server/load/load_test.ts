import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { WebSocket, WebSocketServer } from "ws";
import { pack, unpack } from "../../../shared/protocol/pack.ts";
import { call } from "../../support/relay_cluster.ts";
import { hoik, hoikCommand, MAIN, startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";

async function load(url, ...args) {
  const { code, stdout, stderr } = await hoik(["load", url, "--seconds", "2", "--json", ...args]);
  assert.notEqual(stdout, "", stderr);
  return { code, ...JSON.parse(stdout) };
}

/** Passes a server on, with changes to its HTTP answers or to the frames of one connection. */
async function tamperWith(
  server,
  { answer = (_path, text) => text, frame = (message) => message },
) {
  const http = createServer(async (request, response) => {
    const text = await (await fetch(new URL(request.url, server.url))).text();
    response.end(answer(request.url, text));
  });
  let connections = 0;
  new WebSocketServer({ server: http }).on("connection", (near, request) => {
    const chosen = ++connections === 2;
    const far = new WebSocket(new URL(request.url, server.url)).on("error", () => {});
    const open = new Promise((resolve) => far.on("open", resolve));
    near.on("message", (data) => open.then(() => far.send(data)));
    near.on("error", () => {}).on("close", () => far.terminate());
    far.on("message", (data) => {
      const message = unpack(data);
      near.send(chosen && Array.isArray(message) ? pack(frame(message, near)) : data);
    });
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${http.address().port}/`,
    [Symbol.dispose]: () => http.close().closeAllConnections(),
  };
}

Deno.test("load verifies a crowd whose bundles change size as it grows", async () => {
  await using server = await startServer();
  const report = await load(server.url, "--spectators", "450", "--stalled", "9");
  assert.deepEqual([report.code, report.ok, report.healthy.count], [0, true, 441]);
  assert.ok(report.states.compared > 0);
  assert.ok(report.healthy.peakBytesPerSecond > 1000);
  assert.ok(report.server.cores > 0 && report.server.ticksPerSecond > 0);
  assert.ok(report.server.memoryBytes.every((bytes) => bytes > 1e7));
});

Deno.test("load verifies scattered views of a tiled arena", async () => {
  const sets = ["prey=3000", "width=7700", "height=5500", "update=synchronous"];
  await using server = await startServer({ args: sets.flatMap((set) => ["--set", set]) });
  const report = await load(server.url, "--spectators", "20", "--views", "4");
  assert.equal(report.ok, true);
  assert.ok(report.states.compared >= 4);
});

Deno.test("load fails when", async (t) => {
  await using server = await startServer();
  const through = async (changes) => {
    using proxy = await tamperWith(server, changes);
    const report = await load(proxy.url, "--spectators", "4");
    assert.deepEqual([report.code, report.ok], [1, false]);
    return report;
  };

  await t.step("one client's frames decode, but to another tick's positions", async () => {
    const { healthy } = await through({ frame: ([tick, bytes]) => [tick - 1, bytes] });
    assert.ok(healthy.wrong > 0);
  });
  await t.step("one client's stream is damaged after it has joined the others", async () => {
    let count = 0;
    const frame = ([tick, bytes]) => [tick, ++count === 20 ? bytes.subarray(0, 9) : bytes];
    assert.equal((await through({ frame })).healthy.wrong, 1);
  });
  await t.step("all clients agree, but one prey is a pixel from the server's", async () => {
    const { healthy, states } = await through({
      answer(path, text) {
        if (!path.endsWith("/state")) return text;
        const state = JSON.parse(text);
        state.prey[7][0] += 1;
        return JSON.stringify(state);
      },
    });
    assert.equal(healthy.wrong, 0);
    assert.ok(states.differed > 0);
  });
  await t.step("a client is dropped", async () => {
    let count = 0;
    const frame = (message, socket) => (++count === 20 && socket.close(), message);
    assert.equal((await through({ frame })).healthy.dropped, 1);
  });
});

Deno.test("load refuses what is not loopback, and numbers past its limits", async () => {
  // With no permission to use the network, a broken guard could still reach nobody.
  const offline = (...args) =>
    new Deno.Command(Deno.execPath(), {
      args: ["run", "--no-config", "-RES", MAIN, "load", ...args],
    })
      .output();
  for (
    const [args, message] of [
      [["http://arena.invalid/"], /expected this computer/],
      [["http://127.0.0.1.invalid/"], /expected this computer/],
      [["--spectators", "15001"], /15000/],
      [["--spectators", "5", "--stalled", "5"], /--stalled/],
      [["--steering", "3"], /"--steering" needs "--players"/],
    ]
  ) {
    const { code, stderr } = await offline(...args);
    assert.equal(code, 2);
    assert.match(new TextDecoder().decode(stderr), message);
  }
});

Deno.test(
  "load says so when it runs out of files",
  { ignore: Deno.build.os === "windows" },
  async () => {
    await using server = await startServer();
    const words = [Deno.execPath(), "run", "-A", "--no-config", MAIN, "load", server.url];
    const { code, stderr } = await new Deno.Command("sh", {
      args: ["-c", 'ulimit -n 80 && exec "$@"', "sh", ...words, "--spectators", "150"],
    }).output();
    assert.equal(code, 1);
    assert.match(new TextDecoder().decode(stderr), /cannot open enough files.*ulimit -n 250/);
  },
);

Deno.test("load seats players who place and steer, and says when there are too few seats", async () => {
  await using server = await startServer();
  const report = await load(
    server.url,
    "--players",
    "40",
    "--place-every",
    "1",
    "--spectators",
    "5",
  );
  const { count, placements, bytesPerSecond } = report.players;
  assert.deepEqual([report.code, report.ok, count, report.healthy.count], [0, true, 40, 5]);
  assert.ok(placements >= 40 && bytesPerSecond.median > 0);

  const { code, stdout, stderr } = await hoik([
    "load",
    server.url,
    "--players",
    "260",
    "--seconds",
    "1",
  ]);
  assert.equal(code, 1);
  assert.match(stdout, /Players +260, of which \d+ never joined.*has its 250 players/);
  assert.match(stderr, /no seat.*--preset stadium/);
});

Deno.test("load tells a host what to do about", async (t) => {
  await using server = await startServer();
  const { token } = server;
  const add = (body) => call(server, "POST", "api/arenas", { token, body });
  const args = (
    id,
    seconds = "1",
  ) => ["load", server.url, "--arena", id, "--players", "2", "--seconds", seconds];
  const run = (id, HOIK_HOST_TOKEN = "", ...more) =>
    hoik([...args(id), ...more], { env: { HOIK_HOST_TOKEN } });

  await t.step("an arena that is not public", async () => {
    await add({ id: "coded", passcode: "blue heron" });
    await add({ id: "quiet", visibility: "unlisted" });
    assert.match((await run("coded")).stderr, /Set HOIK_HOST_TOKEN/);
    assert.match((await run("quiet")).stdout, /Ticks +none seen/);
    const { code, stdout, stderr } = await run("coded", token, "--spectators", "2");
    assert.equal(code, 0, stderr);
    assert.match(stdout, /Ticks on time[^]*The server (kept|did not keep) up/);
  });
  await t.step("one that is missing, locked or closed", async () => {
    await add({ id: "locked", settings: { locked: true } });
    await add({ id: "closed", settings: { doorClosed: true } });
    assert.match((await run("missing")).stderr, /No arena "missing".*--arena/);
    assert.match((await run("locked")).stderr, /Unlock it/);
    const { code, stdout, stderr } = await run("closed");
    assert.equal(code, 1);
    assert.match(stderr, /door is closed/);
    assert.doesNotMatch(stdout, /NaN/);
  });
  await t.step({
    name: "a run that Ctrl-C ends",
    ignore: Deno.build.os === "windows",
    async fn() {
      const child = hoikCommand(args("main", "600")).spawn();
      const summary = async () => (await call(server, "GET", "api/arenas/main")).body;
      const { tick } = await until(async () => (await summary()).players === 2 && summary());
      await until(async () => (await summary()).tick > tick + 60);
      child.kill("SIGINT");
      const { code, stdout, stderr } = await child.output();
      assert.equal(code, 1);
      assert.match(new TextDecoder().decode(stdout), /Players +2, of which 0 never joined/);
      assert.match(new TextDecoder().decode(stderr), /Stopped early/);
    },
  });
});
