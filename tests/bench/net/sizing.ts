/** The sizing table of docs/reference/cluster.md, from what the `relay` benchmark measured. */
import { GATEWAY_LIMITS } from "../../../server/access/limits.ts";
import { digits, markdownTable } from "../report.ts";

const CROWDS = [10_000, 100_000, 1_000_000];
/** A relay has one thread. The other half is left for joins and bursts. */
const RELAY_CORES = 0.5;

/** What a crowd cost. The relays' figures are of all the relays together. */
export interface Cost {
  readonly spectators: number;
  readonly relays: number;
  readonly relayCores: number;
  readonly relayBytes: number;
  readonly sentBytesPerSecond: number;
  readonly natsCores: number;
  readonly serverCores?: number;
}

/** What each further spectator adds to a relay's memory. */
export function bytesPerSpectator(few: Cost, many: Cost): number {
  return (many.relayBytes - few.relayBytes) / (many.spectators - few.spectators);
}

/** Scales CPU and traffic by the spectators, NATS by the relays, and memory by both. */
export function extrapolate(few: Cost, many: Cost, spectators: number): Cost {
  const scale = spectators / many.spectators;
  const relayCores = scale * many.relayCores;
  const relays = Math.ceil(
    Math.max(many.relays, relayCores / RELAY_CORES, spectators / GATEWAY_LIMITS.maxSockets),
  );
  const each = bytesPerSpectator(few, many);
  const emptyRelay = (few.relayBytes - each * few.spectators) / few.relays;
  return {
    spectators,
    relays,
    relayCores,
    relayBytes: relays * emptyRelay + spectators * each,
    sentBytesPerSecond: scale * many.sentBytesPerSecond,
    natsCores: (many.natsCores * relays) / many.relays,
  };
}

function cells(cost: Cost, basis: string): string[] {
  const figures = [
    cost.relays,
    cost.relayCores,
    cost.relayBytes / 1e9,
    (8 * cost.sentBytesPerSecond) / 1e6,
    cost.natsCores,
  ];
  const server = cost.serverCores === undefined ? "not measured" : digits(cost.serverCores);
  return [digits(cost.spectators), basis, ...figures.map(digits), server];
}

export function sizingTable(few: Cost, many: Cost): string {
  return markdownTable([
    "Spectators",
    "Basis",
    "Relays",
    "Relays' cores",
    "Relays' memory, GB",
    "Sent, Mbit/s",
    "NATS's cores",
    "Arena server's cores",
  ], [
    ...[few, many].map((cost) => cells(cost, "Measured")),
    ...CROWDS.map((crowd) => cells(extrapolate(few, many, crowd), "Extrapolated")),
  ]);
}
