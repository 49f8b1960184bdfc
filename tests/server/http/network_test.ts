import assert from "node:assert/strict";
import { request } from "node:http";
import { call, localServer } from "../../support/local_server.ts";
import { until } from "../../support/until.ts";

const PATH = "api/host/network";
/** Another loopback address stands in for the network. Only Linux has them all. */
const LAN = "127.0.0.2";
const ignore = Deno.build.os !== "linux";
const networkHosts = () => [LAN];

const set = (server, open) => call(server, "PUT", PATH, { open });
const from = (server, host = LAN) => ({ ...server, url: `http://${host}:${server.port}/` });
const reaches = (server, hostname = LAN) =>
  Deno.connect({ hostname, port: server.port }).then((line) => (line.close(), true), () => false);

/** The status of a request with headers that `fetch` does not allow. */
function statusOf(url, method, headers, body) {
  return new Promise((resolve, reject) => {
    request(url, { method, headers, agent: false }, (reply) => resolve(reply.resume().statusCode))
      .on("error", reject).end(body);
  });
}

Deno.test(
  "the host opens the same port to the network, and closes it again",
  { ignore },
  async () => {
    await using server = await localServer({ networkHosts });
    const phone = { url: from(server).url };
    const closed = { open: false, switchable: true, addresses: [phone.url], reached: false };
    assert.deepEqual(await server.get(PATH), closed);
    assert.deepEqual([await reaches(server), (await server.get("api/server")).addresses], [
      false,
      [],
    ]);

    for (const { body } of await Promise.all([set(server, true), set(server, true)])) {
      assert.deepEqual(body, { ...closed, open: true });
    }
    assert.deepEqual((await server.get("api/server")).addresses, [phone.url]);
    assert.equal((await call(phone, "GET", "api/arenas/main")).status, 200);
    assert.equal((await server.get(PATH)).reached, true);

    const socket = new WebSocket(`ws://${LAN}:${server.port}/api/arenas/main/ws`);
    await until(() => socket.readyState === WebSocket.OPEN);
    await server.patch({ passcode: "otter" });
    assert.equal((await call(phone, "GET", "api/arenas/main")).status, 401);
    assert.equal((await call(phone, "PUT", PATH, { open: false })).status, 401);
    const foreign = {
      Connection: "Upgrade",
      Upgrade: "websocket",
      "Sec-WebSocket-Version": "13",
      "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
      Origin: "http://other.invalid",
    };
    assert.equal(await statusOf(`${phone.url}api/arenas/main/ws`, "GET", foreign), 403);

    assert.deepEqual((await set(server, false)).body, closed);
    await until(() => socket.readyState === WebSocket.CLOSED);
    assert.equal(await reaches(server), false);
    assert.equal((await set(server, true)).body.reached, false);
    assert.equal(await reaches(server), true);
    await server.close();
    assert.equal(await reaches(server), false);
  },
);

Deno.test("the limits count loopback and the network together", { ignore }, async () => {
  await using server = await localServer({ networkHosts, maxSockets: 1 });
  await set(server, true);
  const [first, second] = ["127.0.0.1", LAN].map((host) => async () => {
    const socket = new WebSocket(`ws://${host}:${server.port}/api/arenas/main/ws`);
    await until(() => socket.readyState !== WebSocket.CONNECTING);
    return socket;
  });
  const sockets = [await first(), await second()];
  await until(() => sockets.some(({ readyState }) => readyState === WebSocket.CLOSED));
  for (const socket of sockets) socket.close();
});

Deno.test("no other site's page, proxy or bad body can open it", { ignore }, async () => {
  await using server = await localServer({ networkHosts, origins: ["http://friend.invalid"] });
  const host = { Authorization: `Bearer ${server.token}` };
  const put = (more) => statusOf(server.url + PATH, "PUT", { ...host, ...more }, '{"open":true}');
  assert.equal(await put({ Origin: "http://friend.invalid" }), 403);
  assert.equal(await put({ Host: "arena.invalid" }), 403);
  assert.equal(await put({ "X-Forwarded-For": "127.0.0.9" }), 403);
  assert.equal((await set(server, "yes")).status, 400);
  assert.equal(await reaches(server), false);
  assert.equal(await put({ Origin: server.url.slice(0, -1) }), 200);

  for (const flags of [{ trustProxy: true }, { publicUrl: new URL("https://arena.invalid/") }]) {
    await using proxied = await localServer({ networkHosts, ...flags });
    assert.equal((await set(proxied, true)).body.reason, "fixed_by_flags");
    assert.equal((await proxied.get(PATH)).reached, null);
    assert.equal(await reaches(proxied), false);
  }
});

Deno.test(
  "it says why it cannot open, and follows the computer to another network",
  { ignore },
  async () => {
    let hosts = [];
    await using server = await localServer({ networkHosts: () => hosts, roundMs: 100 });
    assert.equal((await set(server, true)).body.reason, "no_network");
    hosts = [LAN];
    const other = Deno.listen({ hostname: LAN, port: server.port });
    assert.match((await set(server, true)).body.message, /Another program has this port/);
    assert.equal((await server.get(PATH)).open, false);
    other.close();
    await set(server, true);

    await new Promise((resolve) =>
      request(
        from(server).url,
        { localAddress: LAN, agent: false },
        (reply) => resolve(reply.resume()),
      ).end()
    );
    assert.equal((await server.get(PATH)).reached, false, "The computer itself is no phone.");

    hosts = ["127.0.0.3"];
    await until(async () => (await server.get(PATH)).addresses[0] === from(server, hosts[0]).url);
    assert.deepEqual([await reaches(server), await reaches(server, hosts[0])], [false, true]);
  },
);
