import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { Probe } from "../../../server/load/probe.ts";
import { PROTOCOL_VERSION } from "../../../shared/protocol/messages.ts";
import { pack } from "../../../shared/protocol/pack.ts";
import { startServer } from "../../support/server.ts";
import { startPeer } from "../peers.ts";
import { interleave } from "../report.ts";
import { record } from "./worlds.ts";

const FRAME_MARK = 0x92;
const COLYSEUS = { join: 10, patch: 15 };
const JOINS_AT_ONCE = 50;
const JOIN_TIMEOUT_MS = 20_000;
/** Below this share of its rate, a server or the clients were saturated and the figure is void. */
const ENOUGH = 0.95;

/** Opens a socket that only counts the messages which begin with `mark`. Resolves at the first. */
async function listen(url, mark, greet) {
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

function joinOurs({ port }) {
  const hello = pack({
    type: "hello",
    version: PROTOCOL_VERSION,
    role: "spectator",
  });
  const greet = (socket) => socket.on("open", () => socket.send(hello));
  return listen(`ws://127.0.0.1:${port}/api/arenas/main/ws`, FRAME_MARK, greet);
}

function joinBare({ port }) {
  return listen(`ws://127.0.0.1:${port}/`, FRAME_MARK);
}

async function joinColyseus({ port }) {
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
  const greet = (socket) => socket.once("message", () => socket.send(Uint8Array.of(COLYSEUS.join)));
  return listen(url, COLYSEUS.patch, greet);
}

/** The server's cores, and the messages a second at the client that got the fewest. */
async function watch(server, listeners, { warmMs, spanMs }) {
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

/**
 * What each further spectator costs: the server's CPU with a crowd, less its CPU with one
 * spectator. That leaves out stepping and encoding, which a peer that plays a recording is spared.
 */
async function marginalCost(starting, join, crowd, timing) {
  await using server = await starting;
  const listeners = [await join(server)];
  try {
    while (listeners.length < crowd) {
      const length = Math.min(JOINS_AT_ONCE, crowd - listeners.length);
      listeners.push(
        ...await Promise.all(Array.from({ length }, () => join(server))),
      );
    }
    const { cores, rate } = await watch(server, listeners, timing.crowd);
    // Second, so that the compiler's warm-up is not mistaken for the cost of stepping.
    for (const { socket } of listeners.splice(1)) socket.terminate();
    const alone = await watch(server, listeners, timing.alone);
    const cost = (1000 * (cores - alone.cores)) / (crowd - 1);
    return { cost: cost > 0 ? cost : NaN, rate };
  } finally {
    for (const { socket } of listeners) socket.terminate();
  }
}

/** Server CPU per spectator-second, on the default arena. */
export const fanout = {
  name: "fanout",
  needsPeers: true,
  async run({ smoke }) {
    const crowd = smoke ? 30 : 400;
    const timing = smoke
      ? {
        alone: { warmMs: 200, spanMs: 300 },
        crowd: { warmMs: 100, spanMs: 1000 },
      }
      : {
        alone: { warmMs: 2000, spanMs: 1500 },
        crowd: { warmMs: 1000, spanMs: 4000 },
      };
    const { positions, messages } = record({ seed: 1 }, 1200);
    const ours = (...args) =>
      marginalCost(
        startServer({ args: ["--seed", "1", ...args] }),
        joinOurs,
        crowd,
        timing,
      );
    const room = (rate) =>
      marginalCost(
        startPeer("colyseus_room.js", positions, rate),
        joinColyseus,
        crowd,
        timing,
      );
    const results = await interleave(smoke ? 1 : 3, {
      everyTick: () => ours("--bundle", "1"),
      bare: () =>
        marginalCost(
          startPeer("bare_ws.ts", messages),
          joinBare,
          crowd,
          timing,
        ),
      room60: () => room("every-tick"),
      bundled: () => ours(),
      room20: () => room("default"),
    });
    const labels = {
      everyTick: `every tick, ${crowd} spectators`,
      bundled: `bundled, ${crowd} spectators`,
      bare: `bare ws, ${crowd} spectators`,
      room60: `Colyseus at 60 Hz, ${crowd} spectators`,
      room20: `Colyseus at 20 Hz, ${crowd} spectators`,
    };
    const series = (name, field) => ({
      label: labels[name],
      samples: results[name].map((result) => result[field]),
    });
    const cost = (name, baseline, atMost) => ({
      measure: "Server CPU per spectator-second",
      unit: "ms",
      ours: series(name, "cost"),
      baseline: series(baseline, "cost"),
      targets: atMost && [{ on: "ratio", atMost }],
    });
    const arrived = (name, baseline, targets) => ({
      measure: "Messages that reached the worst-served client",
      unit: "a second",
      ours: series(name, "rate"),
      baseline: series(baseline, "rate"),
      targets,
    });
    const sameRate = [{ on: "value", atLeast: 60 * ENOUGH }, {
      on: "ratio",
      atMost: 1 / ENOUGH,
    }];
    return [
      cost("everyTick", "bare", 1.15),
      cost("everyTick", "room60", 1),
      cost("bundled", "room60", 1 / 3),
      cost("bundled", "room20"),
      arrived("everyTick", "bare", sameRate),
      arrived("everyTick", "room60", sameRate),
      arrived("bundled", "room20"),
    ];
  },
};
