import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { banner } from "../../../server/cli/banner.ts";
import { call } from "../../support/local_server.ts";
import { dial, Peer, upgradeRequest } from "../../support/peer.ts";
import { FULL } from "../../support/sample.ts";
import { hoik, MAIN, startServer, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const ignore = Deno.build.os === "windows";

Deno.test("serve prints its links and how to share, and runs the world that was asked for", async () => {
  await using server = await startServer({ args: ["--seed", "3", "--set", "prey=20"] });
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:/);
  assert.match(server.output.stdout, /sequential.*Host link.*--host 0\.0\.0\.0/s);
  assert.equal((await call(server, "GET", "healthz")).status, 200);
  const { body: { tick } } = await call(server, "PATCH", "api/arenas/main", { paused: true });
  const { body: state } = await call(server, "GET", "api/arenas/main/state");
  const { stdout } = await hoik([
    "run",
    "--seed=3",
    "--set",
    "prey=20",
    `--steps=${tick}`,
    "--state",
  ]);
  const headless = JSON.parse(stdout);
  assert.deepEqual([state.hash, state.prey], [headless.hash, headless.prey]);
  assert.equal(server.output.stderr, "");
});

Deno.test("serve on 0.0.0.0 prints the addresses to share, and takes its token from the environment", async () => {
  const env = { HOIK_HOST_TOKEN: "open sesame, brass lamp&#" };
  await using server = await startServer({ args: ["--host", "0.0.0.0"], env });
  assert.equal(server.token, env.HOIK_HOST_TOKEN);
  assert.equal((await call(server, "GET", "api/host")).status, 200);
  const { body: { addresses } } = await call(server, "GET", "api/server");
  const shared = [...server.output.stdout.matchAll(/Share +(\S+)/g)].map((match) => match[1]);
  assert.deepEqual(shared, addresses);
  assert.match(server.output.stdout, addresses.length > 0 ? /█/ : /no network address/);
});

Deno.test("the banner has a QR code of the first address, and the token only in the host link", () => {
  const text = (addresses) =>
    banner({
      world: "w",
      url: "http://a/",
      addresses,
      loopback: false,
      token: "secret",
      colour: false,
    });
  const code = (addresses) => text(addresses).replace(/[^█▀▄]/g, "");
  assert.match(text(["http://b/", "http://c/"]), /Share +http:\/\/b\/\n +Share +http:\/\/c\//);
  assert.equal(code(["http://b/", "http://c/"]), code(["http://b/"]));
  assert.notEqual(code(["http://b/"]), code(["http://c/"]));
  assert.deepEqual(text(["http://b/"]).match(/\S*secret/g), ["http://a/#host=secret"]);
});

Deno.test("a port in use, or a data folder that is none, gets one sentence or two and status 1", async () => {
  await using server = await startServer();
  const env = { HOIK_HOST_TOKEN: "from-the-environment" };
  using folder = tempFolder();
  const args = ["serve", "--port", String(server.port), "--data", folder.path];
  assert.deepEqual(await hoik(args, { env }), {
    code: 1,
    stdout: "",
    stderr: `Port ${server.port} is already in use, so choose another with --port.\n`,
  });
  const { code, stderr } = await hoik(["serve", "--port", "0", "--data", MAIN]);
  assert.equal(code, 1);
  assert.match(stderr, /^Cannot use the data folder .* --data\.\n$/);
  assert.equal(
    (await hoik(["serve", "--port", "0"], { env: { HOIK_HOST_TOKEN: "ключ" } })).code,
    2,
  );
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  Deno.test(
    `${signal} closes every socket with a close frame, whoever hangs on`,
    { ignore },
    async () => {
      await using server = await startServer();
      const peers = [await Peer.play(server), await Peer.join(server), await Peer.open(server)];
      const lines = [await dial(server, "GET /heal")];
      if (signal === "SIGINT") lines.push(await dial(server, upgradeRequest()));
      await peers[0].watch(2);
      assert.equal((await server.stop(signal)).code, 0);
      for (const peer of peers) assert.equal(await peer.closed(), 1001);
      await until(() => lines.every(({ ended }) => ended));
      assert.deepEqual([server.output.stderr, server.output.stdout.endsWith("Stopped.\n")], [
        "",
        true,
      ]);
    },
  );
}

Deno.test(
  "a stall of the server's own drops nobody, and is not made up for in full",
  { ignore },
  async () => {
    await using server = await startServer();
    const [quiet, chatty] = [await Peer.join(server), await Peer.play(server)];
    await quiet.watch(1);
    const stallMs = FULL ? 35_000 : 2500;
    // As many as the rate limit allows in that time, and more than it allows at once.
    const pings = (stallMs / 1000) * 60;
    server.signal("SIGSTOP");
    try {
      await delay(stallMs);
      for (let time = 0; time < pings; time++) chatty.send({ type: "ping", time });
    } finally {
      server.signal("SIGCONT");
    }
    await until(() => chatty.code ?? chatty.all("pong").length === pings);
    await until(() => quiet.all("update").some(({ pace }) => pace < 1));
    await quiet.watch(5);
    assert.deepEqual([quiet.code, chatty.code], [null, null]);
  },
);
