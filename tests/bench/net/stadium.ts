/** The `stadium` preset under `hoik load --players`, whose bots share the machine with it. */
import { setTimeout as sleep } from "node:timers/promises";
import { Probe } from "../../../server/load/probe.ts";
import { onTime } from "../../../server/load/report.ts";
import { runLoad } from "../../../server/load/run.ts";
import { VIEW } from "../../../server/load/spectator.ts";
import { homeOf } from "../../../shared/rules/homes.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { LIBRARY } from "../../../tools/library.ts";
import { buildStale } from "../../../tools/targets.ts";
import { startNats } from "../../support/nats.ts";
import { metric, startRelay } from "../../support/relay_cluster.ts";
import { call } from "../../support/local_server.ts";
import { startServer } from "../../support/server.ts";
import { startPeer } from "../peers.ts";
import { digits, interleave, markdownTable, median } from "../report.ts";
import { joinColyseus, tellColyseus, watch } from "./listeners.ts";

const JOINS_PER_SECOND = 400;
/** The bots all come from one address. */
const FROM_ONE_ADDRESS = ["--join-rate", "1000"];
const PLACE_EVERY = 5;
/** A relay has one thread. The other half is left for joins and bursts. */
const RELAY_CORES = 0.5;

/** A stadium in one long round, so that no twist changes the world under a measurement. */
async function startStadium(...more) {
  const args = ["--preset", "stadium", "--seed", "1", ...FROM_ONE_ADDRESS, ...more];
  const server = await startServer({ args });
  await call(server, "PATCH", "api/arenas/main", {
    settings: { roundSeconds: 3600, cupRounds: 0 },
  });
  return server;
}

function planOf(players, seconds, more) {
  const ramp = Math.max(seconds > 5 ? 6 : 0, players / JOINS_PER_SECOND);
  const none = { spectators: 0, stalled: 0, views: 0, steering: 0 };
  return { arena: "main", ...none, players, placeEvery: PLACE_EVERY, ramp, seconds, ...more };
}

async function measure(count, seconds, steering = 0, start = startStadium) {
  await using server = await start();
  const report = await runLoad(new URL(server.url), planOf(count, seconds, { steering }));
  const { players, server: { onTime, ticksPerSecond: ticks, cores, memoryBytes }, ok } = report;
  return {
    ...{ onTime: 100 * onTime, ticks, cores, each: (1000 * cores) / count, ok },
    ...{ prompt: 100 * players.prompt, p99: players.answerMs.p99 },
    noRoom: players.refusals.arena_full ?? 0,
    served: count - players.neverJoined - players.dropped - players.behind - players.wrong,
    kilobytes: players.bytesPerSecond.median / 1000,
    most: players.bytesPerSecond.max / 1000,
    megabytes: memoryBytes.at(-1) / 1e6,
    bots: report.generatorCores,
  };
}

function among(count, results, name, more = "") {
  const label = `${count.toLocaleString("en")} players${more}`;
  return { label, samples: results.map((one) => one[name]) };
}

function sizes(smoke) {
  return smoke
    ? { few: 10, many: 40, seconds: 2, rounds: 1 }
    : { few: 200, many: 2000, seconds: 20, rounds: 3 };
}

const atLeast = (value) => [{ on: "value", atLeast: value }];

export const stadium = {
  name: "stadium",
  async run({ smoke }) {
    const { few, many, seconds, rounds } = sizes(smoke);
    const { small, large, steered } = await interleave(rounds, {
      small: () => measure(few, seconds / 2),
      large: () => measure(many, seconds),
      steered: () => measure(many, seconds, many / 4),
    });
    const swarm = await measure(
      Math.min(250, many),
      seconds / 2,
      0,
      () => startServer({ args: ["--preset", "swarm", "--seed", "1"] }),
    );
    const row = (measure, unit, name, targets, beside) => ({
      ...{ measure, unit, targets, ours: among(many, large, name) },
      baseline: beside && among(few, small, name),
    });
    const steering = (measure, unit, name, targets) => (
      { measure, unit, targets, ours: among(many, steered, name, `, ${many / 4} steering`) }
    );
    return [
      row("Ticks on time", "%", "onTime", atLeast(99), true),
      row("Players who stayed and kept up", "", "served", atLeast(many)),
      row("Placements refused for lack of room", "", "noRoom", [{ on: "value", atMost: 0 }]),
      row("Placements answered within 250 ms", "%", "prompt", atLeast(99)),
      row("Time to an answer, 99th percentile", "ms", "p99", [], true),
      steering("Ticks on time", "%", "onTime", atLeast(99)),
      steering("Server CPU", "cores", "cores"),
      steering("The bots' own CPU", "cores", "bots"),
      row("Sent to the median player", "kB/s", "kilobytes", [{ on: "ratio", atMost: 1.3 }], true),
      row("Sent to the busiest player", "kB/s", "most", [{ on: "value", atMost: 30 }], true),
      row("Server CPU per player-second", "ms", "each", [{ on: "ratio", atMost: 1 }], true),
      row("Server memory", "MB", "megabytes", [], true),
      {
        measure: "Ticks on time in `swarm`",
        unit: "%",
        ours: among(Math.min(250, many), [swarm], "onTime"),
      },
    ];
  },
};

/** The peer's CPU for each player, or null if it cannot patch at 95% of its rate. */
async function colyseusCost(count, timing) {
  const { model, params } = resolveScenario({ preset: "stadium" });
  await using peer = await startPeer("colyseus_stadium.js", {
    setup: { model, params, seed: 1 },
    view: VIEW,
  });
  const listeners = [];
  let turn = 0;
  const placing = setInterval(() => {
    const { socket } = listeners[turn++ % count] ?? {};
    if (socket) tellColyseus(socket, "place", homeOf((turn - 1) % count + 1, params));
  }, (1000 * PLACE_EVERY) / count);
  try {
    while (listeners.length < count) {
      const joining = Array.from({ length: Math.min(10, count - listeners.length) }, (_, n) => {
        const { x, y } = homeOf(listeners.length + n + 1, params);
        const corner = { x: x - VIEW.width / 2, y: y - VIEW.height / 2 };
        return joinColyseus(peer, (socket) => tellColyseus(socket, "view", corner));
      });
      listeners.push(...await Promise.all(joining));
    }
    const { cores, rate } = await watch(peer, listeners, timing);
    console.error(
      `Colyseus, ${count} players: ${digits(rate)} patches a second, ${digits(cores)} cores`,
    );
    return rate >= 19 ? (1000 * cores) / count : null;
  } finally {
    clearInterval(placing);
    for (const { socket } of listeners) socket.terminate();
  }
}

/** The largest count that holds, to within a share of it, or 0 if the first does not. */
async function largest(first, most, precision, holds) {
  let [low, high] = [0, Infinity];
  for (let count = first; low < most && (high - low) > precision * low && count > low;) {
    if (await holds(count)) low = count;
    else if (low === 0) return 0;
    else high = count;
    count = high === Infinity
      ? Math.min(most, Math.round(1.5 * low))
      : Math.round((low + high) / 2);
  }
  return low;
}

export const stadiumPeer = {
  name: "stadium-peer",
  needsPeers: true,
  async run({ smoke }) {
    await buildStale([], [LIBRARY]);
    const { many, seconds } = sizes(smoke);
    const costs = new Map();
    const timing = smoke ? { warmMs: 500, spanMs: 1000 } : { warmMs: 2000, spanMs: 4000 };
    const held = await largest(smoke ? 2 : 20, smoke ? 2 : many, 0.15, async (count) => {
      return costs.set(count, await colyseusCost(count, timing)).get(count) !== null;
    });
    const ours = await measure(many, seconds / 2);
    return [{
      measure: "Server CPU per player-second",
      unit: "ms",
      ours: among(many, [ours], "each"),
      baseline: {
        label: `Colyseus at the ${held} that it holds`,
        samples: [costs.get(held) ?? NaN],
      },
      targets: [{ on: "ratio", atMost: 0.2 }],
    }];
  },
};

/** Players on two relays, who all together place `perSecond` times a second. */
async function relayed(count, perSecond, { warm, span }) {
  await using nats = await startNats();
  await using server = await startStadium("--nats", nats.url);
  await using first = await startRelay(nats, { args: FROM_ONE_ADDRESS });
  await using second = await startRelay(nats, { args: FROM_ONE_ADDRESS });
  const [origin, ...probes] = [server, first, second].map(({ url }) =>
    new Probe(new URL(url), "main")
  );
  const plan = planOf(count / 2, warm + span + 2, { placeEvery: count / perSecond });
  let ended = false;
  const loads = Promise.all([first, second].map(({ url }) => runLoad(new URL(url), plan)));
  loads.catch(() => {}).finally(() => ended = true);
  const seated = async (relay) => await metric(relay, 'hoik_players{arena="main"}') === count / 2;
  while (!ended && !(await seated(first) && await seated(second))) await sleep(250);
  await sleep(1000 * warm);
  const read = () => Promise.all([origin, ...probes].map((probe) => probe.read()));
  const from = await read();
  await sleep(1000 * span);
  const to = await read();
  const reports = await loads;
  const rate = (n, name) => (to[n][name] - from[n][name]) / (to[n].at - from[n].at);
  return {
    cores: rate(0, "cpuSeconds"),
    ticks: rate(0, "ticks"),
    onTime: 100 * onTime(from[0], to[0]),
    served: reports.every(({ ok }) => ok) ? count : 0,
    relayCores: rate(1, "cpuSeconds") + rate(2, "cpuSeconds"),
    sent: rate(1, "sentBytes") + rate(2, "sentBytes"),
  };
}

/** Arithmetic on what a crowd cost: straight lines through the two measured crowds. */
function sizingTable([few, small], [many, large]) {
  const mid = (results, name) => median(results.map((one) => one[name]));
  const line = (name, count) =>
    mid(small, name) + ((count - few) / (many - few)) * (mid(large, name) - mid(small, name));
  return markdownTable(
    ["Players", "Basis", "Arenas", "Relays", "Relays' cores", "Sent, Mbit/s", "Servers' cores"],
    [few, many, 10_000, 100_000].map((count) => {
      const arenas = Math.ceil(count / 10_000);
      const total = (name) => arenas * line(name, count / arenas);
      const relays = count > many ? Math.ceil(total("relayCores") / RELAY_CORES) : 2;
      const figures = [
        arenas,
        relays,
        total("relayCores"),
        (8 * total("sent")) / 1e6,
        total("cores"),
      ];
      return [digits(count), count > many ? "Extrapolated" : "Measured", ...figures.map(digits)];
    }),
  );
}

export const stadiumRelays = {
  name: "stadium-relays",
  async run({ smoke }) {
    const [few, many] = smoke ? [4, 40] : [400, 4000];
    // Long enough for everyone to have placed once, so that each has a predator in the world.
    const perSecond = few / 2;
    const timing = smoke ? { warm: 0, span: 2 } : { warm: 14, span: 8 };
    const { small, large } = await interleave(smoke ? 1 : 2, {
      small: () => relayed(few, perSecond, { ...timing, warm: timing.warm / 3 }),
      large: () => relayed(many, perSecond, timing),
    });
    console.log(`${sizingTable([few, small], [many, large])}\n`);
    const row = (measure, unit, name, targets) => ({
      ...{ measure, unit, targets },
      ours: among(many, large, name, " on two relays"),
      baseline: among(few, small, name),
    });
    return [
      row("Arena server CPU", "cores", "cores", [{ on: "ratio", atMost: 1.5 }]),
      // A server that ticks less would use less CPU, and the row above would mean nothing.
      row("Arena server's ticks", "a second", "ticks", atLeast(59)),
      row("Players who stayed and kept up", "", "served", atLeast(many)),
    ];
  },
};

/** The share of ticks on time is reported and not searched on, since it is near 99% at any size. */
export const stadiumLimit = {
  name: "stadium-limit",
  async run({ smoke }) {
    const { many, seconds } = sizes(smoke);
    const results = new Map();
    const held = await largest(many, smoke ? many : 10_000, 0.15, async (count) => {
      const { ok, ticks, prompt } = results.set(count, await measure(count, seconds)).get(count);
      console.error(`${count} players: ${digits(ticks)} ticks a second, ${digits(prompt)}% prompt`);
      return ok && ticks >= 59.5 && prompt >= 99;
    });
    return [{
      measure: "Largest crowd at 60 Hz, with 99% answered within 250 ms",
      unit: "players",
      ours: { label: "", samples: [held] },
    }, {
      measure: "Ticks on time with that crowd",
      unit: "%",
      ours: { label: "", samples: [results.get(held)?.onTime ?? NaN] },
    }];
  },
};
