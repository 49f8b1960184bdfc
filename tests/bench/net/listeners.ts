/** Clients that only count what they are sent, of our server or of a peer. */
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { Probe } from "../../../server/load/probe.ts";
import { pack } from "../../../shared/protocol/pack.ts";

const COLYSEUS = { join: 10, data: 13, patch: 15 };
const JOIN_TIMEOUT_MS = 20_000;

/** Opens a socket that only counts the messages which begin with `mark`. Resolves at the first. */
export async function listen(url, mark, greet) {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  const listener = { socket, count: 0 };
  socket.on("message", (data) => {
    if (data[0] === mark && listener.count++ === 0) socket.emit("streaming");
  });
  greet?.(socket);
  await once(socket, "streaming", {
    signal: AbortSignal.timeout(JOIN_TIMEOUT_MS),
  });
  socket.on("error", () => {});
  return listener;
}

export function tellColyseus(socket, type, message) {
  socket.send(Uint8Array.of(COLYSEUS.data, ...pack(type), ...pack(message)));
}

export async function joinColyseus({ port }, onJoin) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: "{}",
  };
  const seat = await (await fetch(
    `http://127.0.0.1:${port}/matchmake/joinOrCreate/flock`,
    request,
  )).json();
  const url = `ws://127.0.0.1:${port}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`;
  const greet = (socket) =>
    socket.once("message", () => {
      socket.send(Uint8Array.of(COLYSEUS.join));
      onJoin?.(socket);
    });
  return listen(url, COLYSEUS.patch, greet);
}

/** The server's cores, and the messages a second at the client that got the fewest. */
export async function watch(server, listeners, { warmMs, spanMs }) {
  const probe = new Probe(new URL(server.url), "main");
  await sleep(warmMs);
  const from = await probe.read();
  for (const listener of listeners) listener.count = 1;
  await sleep(spanMs);
  const to = await probe.read();
  const seconds = to.at - from.at;
  const fewest = Math.min(...listeners.map(({ count }) => count - 1));
  return {
    cores: (to.cpuSeconds - from.cpuSeconds) / seconds,
    rate: fewest / seconds,
  };
}
