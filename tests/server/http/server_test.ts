import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { createHttpServer, IDLE_ROUNDS, REQUEST_ROUNDS } from "../../../server/http/server.ts";
import { localServer } from "../../support/local_server.ts";
import { dial, exchange, Peer, upgradeRequest } from "../../support/peer.ts";
import { until } from "../../support/until.ts";

const POST = "POST /api/arenas/main/pass HTTP/1.1\r\nHost: a\r\n";

Deno.test("a request that never starts, never ends or only trickles is timed out", async () => {
  await using server = await localServer({ roundMs: 25 });
  const trickle = await dial(server, `${POST}Content-Length: 60000\r\n\r\n`);
  const starts = ["", "GET /heal", `${POST}Content-Length: 9\r\n\r\n{`];
  const answers = Promise.all(starts.map((start) => exchange(server, start)));
  await until(() => trickle.ended || void trickle.socket.write(" "));
  assert.deepEqual(await answers, Array(3).fill([408, "timeout"]));
});

Deno.test("an endless body is refused and cut off", async () => {
  await using server = await localServer({ roundMs: 50 });
  const line = await dial(server, `${POST}Transfer-Encoding: chunked\r\n\r\n`);
  await until(() => line.ended || void line.socket.write(`2000\r\n${" ".repeat(0x2000)}\r\n`));
  assert.match(line.text, /^HTTP\/1.1 413 .*"too_large".*\}$/s);
  assert.equal(line.text.match(/HTTP\/1.1 /g).length, 1);
});

Deno.test("an answer that is never read is given up", async () => {
  let ended = false;
  const http = createHttpServer((request, response) => {
    request.resume().socket.on("close", () => ended = true);
    response.end(new Uint8Array(32e6));
  }, 10);
  await new Promise((resolve) => http.listen(0, "127.0.0.1", resolve));
  const { socket } = await dial(http.address());
  socket.pause().write("GET / HTTP/1.1\r\nHost: a\r\n\r\n");
  try {
    await until(() => ended);
    assert.ok(socket.bytesRead < 32e6);
  } finally {
    socket.destroy();
    http.close();
  }
});

Deno.test("clients that hang up in mid-request or mid-upgrade harm nothing", async () => {
  await using server = await localServer();
  const bystander = await Peer.join(server);
  const requests = [
    `${POST}Content-Length: 9\r\n\r\n{}`,
    "GET /api/arenas/main/state HTTP/1.1\r\nHost: a\r\n\r\n",
    upgradeRequest(),
    upgradeRequest({ Origin: "http://elsewhere.test" }),
    upgradeRequest({}, "/nowhere"),
  ];
  for (const request of requests) {
    for (const length of [9, request.length - 2, request.length]) {
      for (const how of ["destroy", "resetAndDestroy", "end"]) {
        (await dial(server, request.slice(0, length))).socket[how]();
      }
    }
  }
  await bystander.watch(5);
  assert.deepEqual((await server.get("api/arenas")).map(({ id }) => id), ["main"]);
  await until(() => server.arenas.get("main").participants.size === 1);
});

const GET = "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n";

async function ask(line) {
  line.text = "";
  line.socket.write(GET);
  await until(() => line.ended || line.text.includes("\r\n\r\n"));
  assert.match(line.text, /^HTTP\/1.1 200 /);
}

Deno.test("an idle connection is kept for longer than a proxy keeps its own", async () => {
  await using server = await localServer();
  const line = await dial(server);
  await ask(line);
  line.socket.destroy();
  assert.ok(Number(/keep-alive: timeout=(\d+)/i.exec(line.text)[1]) > 15 * 60);
});

Deno.test("an idle connection outlasts the time for a request, which still binds its next", async () => {
  const roundMs = 25;
  await using server = await localServer({ roundMs });
  const line = await dial(server);
  await ask(line);
  await delay(3 * REQUEST_ROUNDS * roundMs);
  await ask(line);
  line.socket.write("GET /heal");
  await until(() => line.ended);
  assert.match(line.text, /HTTP\/1.1 408 /);
});

Deno.test("an idle connection gives way before an older one that is in use", async () => {
  const roundMs = 200;
  await using server = await localServer({ roundMs, maxPending: 2 });
  const sending = await dial(server, `${POST}Content-Length: 2\r\n\r\n{`);
  const idle = await dial(server);
  await ask(idle);
  await delay((IDLE_ROUNDS + 1) * roundMs);
  const newcomer = await dial(server);
  await ask(newcomer);
  await until(() => idle.ended || sending.ended);
  assert.deepEqual([idle.ended, sending.ended], [true, false]);
  for (const { socket } of [sending, newcomer]) socket.destroy();
});
