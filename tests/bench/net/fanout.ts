import { PROTOCOL_VERSION } from "../../../shared/protocol/messages.ts";
import { pack } from "../../../shared/protocol/pack.ts";
import { startServer } from "../../support/server.ts";
import { startPeer } from "../peers.ts";
import { interleave } from "../report.ts";
import { joinColyseus, listen, watch } from "./listeners.ts";
import { record } from "./worlds.ts";

const FRAME_MARK = 0x92;
const JOINS_AT_ONCE = 50;
/** Below this share of its rate, a server or the clients were saturated and the figure is void. */
const ENOUGH = 0.95;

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
