import { setTimeout as sleep } from "node:timers/promises";
import { Probe } from "../../../server/load/probe.ts";
import { runLoad } from "../../../server/load/run.ts";
import { startNats } from "../../support/nats.ts";
import { startRelay } from "../../support/relay_cluster.ts";
import { startServer } from "../../support/server.ts";
import { interleave, median } from "../report.ts";
import { served } from "./crowd.ts";
import { bytesPerSpectator, sizingTable } from "./sizing.ts";

const TICKS_PER_CPU_SECOND = 100;
const JOINS_PER_SECOND = 500;
const JOINED_POLL_MS = 250;
/** The crowd stays this much longer than it is watched. */
const SPARE_SECONDS = 3;

/** A process's CPU time, on Linux. NATS itself reports only a rounded share. */
async function cpuSecondsOf(pid) {
  const stat = await Deno.readTextFile(`/proc/${pid}/stat`).catch(() => "");
  const [user, system] = stat.slice(stat.lastIndexOf(")") + 2).split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_PER_CPU_SECOND;
}

function total(readings, field) {
  return readings.reduce((sum, reading) => sum + reading[field], 0);
}

/** Puts a crowd on two new relays, since a process keeps the memory of an earlier crowd. */
async function measure({ nats, server }, spectators, { warm, span }) {
  await using first = await startRelay(nats);
  await using second = await startRelay(nats);
  const [origin, ...probes] = [server, first, second].map(({ url }) =>
    new Probe(new URL(url), "main")
  );
  const read = async () => ({
    server: await origin.read(),
    natsCpu: await cpuSecondsOf(nats.pid),
    relays: await Promise.all(probes.map((probe) => probe.read())),
  });
  const each = spectators / probes.length;
  const plan = {
    ...{ arena: "main", spectators: each, stalled: 0, views: 0 },
    ramp: each / JOINS_PER_SECOND,
    seconds: warm + span + SPARE_SECONDS,
  };
  let ended = false;
  const loads = Promise.all([first, second].map(({ url }) => runLoad(new URL(url), plan)));
  loads.catch(() => {}).finally(() => ended = true);
  const present = ({ relays }) => total(relays, "spectators") === spectators;
  while (!ended && !present(await read())) await sleep(JOINED_POLL_MS);
  await sleep(1000 * warm);
  const from = await read();
  await sleep(1000 * span);
  const to = await read();
  const reports = await loads;
  if (!present(from) || !present(to)) {
    const counts = [from, to].map(({ relays }) => total(relays, "spectators"));
    throw new Error(`Of ${spectators} spectators, ${counts.join(" and then ")} were there.`);
  }

  const seconds = to.server.at - from.server.at;
  const relayRate = (field) => (total(to.relays, field) - total(from.relays, field)) / seconds;
  return {
    spectators,
    relays: probes.length,
    relayCores: relayRate("cpuSeconds"),
    relayBytes: total(to.relays, "memoryBytes"),
    sentBytesPerSecond: relayRate("sentBytes"),
    natsCores: (to.natsCpu - from.natsCpu) / seconds,
    serverCores: (to.server.cpuSeconds - from.server.cpuSeconds) / seconds,
    ticksPerSecond: (to.server.ticks - from.server.ticks) / seconds,
    served: reports.reduce((sum, report) => sum + served(report), 0),
  };
}

function medians(costs) {
  const fields = Object.keys(costs[0]);
  return Object.fromEntries(fields.map((name) => [name, median(costs.map((cost) => cost[name]))]));
}

/** What an audience behind relays costs the arena's server, the relays and NATS. */
export const relay = {
  name: "relay",
  async run({ smoke }) {
    const [small, large] = smoke ? [4, 200] : [40, 4000];
    const timing = smoke ? { warm: 0, span: 2 } : { warm: 2, span: 6 };
    await using nats = await startNats();
    await using server = await startServer({ args: ["--seed", "1", "--nats", nats.url] });
    const crowd = (spectators, time = timing) => measure({ nats, server }, spectators, time);
    // So that the compiler's warm-up is not charged to the small crowd, which would flatter us.
    if (!smoke) await crowd(small, { warm: 0, span: 6 });
    const { few, many } = await interleave(smoke ? 1 : 3, {
      few: () => crowd(small),
      many: () => crowd(large),
    });
    console.log(`${sizingTable(medians(few), medians(many))}\n`);

    const series = (costs, read) => ({
      label: `${costs[0].spectators.toLocaleString("en")} spectators on two relays`,
      samples: costs.map(read),
    });
    const row = (measure, unit, read, targets) => ({
      measure,
      unit,
      ours: series(many, read),
      targets,
    });
    const beside = (measure, unit, read, targets) => ({
      ...row(measure, unit, read, targets),
      baseline: series(few, read),
    });
    return [
      beside("Arena server CPU", "cores", (cost) => cost.serverCores, [
        { on: "ratio", atMost: 1.2 },
      ]),
      // A server that ticks less would use less CPU, and the row above would mean nothing.
      beside("Arena server's ticks", "a second", (cost) => cost.ticksPerSecond, [
        { on: "value", atLeast: 59 },
      ]),
      beside("NATS CPU", "cores", (cost) => cost.natsCores),
      row("Relay CPU per spectator-second", "ms", (cost) => (1000 * cost.relayCores) / large),
      row("Relay memory per spectator", "kB", (cost, n) => bytesPerSpectator(few[n], cost) / 1000),
      row("Sent to a spectator", "bytes a second", (cost) => cost.sentBytesPerSecond / large),
      row("Clients that stayed, kept up and decoded correctly", "clients", (cost) => cost.served, [
        { on: "value", atLeast: large },
      ]),
    ];
  },
};
