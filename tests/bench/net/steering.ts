import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { connect } from "../../../client/mod.ts";
import { Probe } from "../../../server/load/probe.ts";
import { fromBase64 } from "../../../shared/engine/base64.ts";
import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import { Random } from "../../../shared/engine/random.ts";
import { unpackInputs } from "../../../shared/protocol/input.ts";
import { pack, unpack } from "../../../shared/protocol/pack.ts";
import { sql } from "../../support/data_folder.ts";
import { call } from "../../support/local_server.ts";
import { startServer } from "../../support/server.ts";
import { until } from "../../support/until.ts";
import { interleave } from "../report.ts";

/** Messages a second from each player. */
const RATE = 20;
/** The share of them that ask for a dash: one in five seconds. */
const DASHES = 1 / (5 * RATE);
/** A turn between two messages, in radians. The least is over the rounding, so none is a repeat. */
const TURN = [0.06, 0.4];

/** A player who takes the whole stream and decodes none of it, which spares the shared cores. */
function seat(url) {
  const socket = new WebSocket(url, { perMessageDeflate: false });
  return new Promise((resolve, reject) => {
    socket.on("error", reject)
      .on("open", () => socket.send(pack({ type: "hello", version: 1, role: "player" })))
      .once("message", (welcome) => resolve({ socket, id: unpack(welcome).player.id, angle: 0 }));
  });
}

/** Has each player steer at `RATE`, evenly out of step with the others, until it is disposed of. */
function fly(players, observer) {
  const random = new Random(1);
  const start = performance.now();
  let sent = 0;
  const timer = setInterval(() => {
    const predators = new Map(observer.roster.pieces.values().map(({ owner, id }) => [owner, id]));
    const due = ((performance.now() - start) / 1000) * RATE * players.length;
    for (; sent < due; sent++) {
      const player = players[sent % players.length];
      player.angle += random.between(...TURN) * (random.next() < 0.5 ? -1 : 1);
      player.socket.send(pack({
        type: "steer",
        id: predators.get(player.id) ?? 0,
        dx: Math.cos(player.angle),
        dy: Math.sin(player.angle),
        ...random.next() < DASHES && { dash: true },
      }));
    }
  }, 1);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}

/** The tick that the database has reached, and the bytes of its pages: the journal's, and all. */
function stored(data) {
  const pages = "SELECT sum(pgsize) FROM dbstat";
  const journal = "name IN (SELECT name FROM sqlite_schema WHERE tbl_name = 'commands')";
  return sql(
    data,
    `SELECT tick, (${pages} WHERE ${journal}) AS journal, (${pages}) AS database FROM arenas`,
  )[0];
}

/** How many inputs took effect between two ticks. */
function inputsIn(data, from, to) {
  const batches = "SELECT tick, command ->> 'packed' AS packed FROM commands WHERE packed NOT NULL";
  return sql(data, batches)
    .flatMap(({ tick, packed }) => unpackInputs(fromBase64(packed), tick, true))
    .filter(({ tick }) => tick >= from && tick < to).length;
}

/** A round of Chase on a new server, in which every player steers or none does. */
async function measure(steers, { count, warmMs, spanMs }) {
  await using server = await startServer({ args: ["--seed", "1"] });
  const probe = new Probe(new URL(server.url), "main");
  const players = await Promise.all(Array.from({ length: count }, () => seat(probe.socketUrl)));
  const observer = await connect(server.url);
  try {
    const settings = { mode: "chase", bots: 0, roundSeconds: 3600 };
    await call(server, "PATCH", "api/arenas/main", { settings });
    await until(() => observer.roster.arena.game?.phase === "playing");
    using _flying = steers ? fly(players, observer) : null;
    await sleep(warmMs);
    const [before, from] = [stored(server.data), await probe.read()];
    await sleep(spanMs);
    const [to, after] = [await probe.read(), stored(server.data)];
    if (players.some(({ socket }) => socket.readyState !== WebSocket.OPEN)) {
      throw new Error("The players did not all stay.");
    }
    const playerSeconds = (count * (after.tick - before.tick)) / TICKS_PER_SECOND;
    return {
      onTime: 100 * (1 - (to.lateTicks - from.lateTicks) / (to.ticks - from.ticks)),
      cores: (to.cpuSeconds - from.cpuSeconds) / (to.at - from.at),
      journal: (after.journal - before.journal) / playerSeconds,
      database: (after.database - before.database) / playerSeconds,
      inputs: inputsIn(server.data, before.tick, after.tick) / playerSeconds,
    };
  } finally {
    observer.close();
    for (const { socket } of players) socket.terminate();
  }
}

/** A full arena of players who steer, beside the same players with their hands off. */
export const steering = {
  name: "steering",
  async run({ smoke }) {
    const size = smoke
      ? { count: 10, warmMs: 300, spanMs: 2000 }
      : { count: 250, warmMs: 5000, spanMs: 30_000 };
    const { active, idle } = await interleave(smoke ? 1 : 3, {
      active: () => measure(true, size),
      idle: () => measure(false, size),
    });
    const ours = (name) => ({
      label: `${size.count} players who steer`,
      samples: active.map((one) => one[name]),
    });
    const beside = (name) => ({
      ours: ours(name),
      baseline: { label: "the same, idle", samples: idle.map((one) => one[name]) },
    });
    return [
      {
        measure: "Ticks on time",
        unit: "%",
        ...beside("onTime"),
        targets: [{ on: "value", atLeast: 99 }],
      },
      {
        measure: "Server CPU",
        unit: "cores",
        ...beside("cores"),
        targets: [{ on: "ratio", atMost: 1.5 }],
      },
      {
        measure: "Growth of the journal, for each player",
        unit: "B/s",
        ours: ours("journal"),
        targets: [{ on: "value", atMost: 60 }],
      },
      { measure: "The same with checkpoints", unit: "B/s", ...beside("database") },
      {
        measure: "Inputs that took effect, for each player",
        unit: "a second",
        ours: ours("inputs"),
      },
    ];
  },
};
