import { Counter, Histogram } from "prom-client";
import { settle } from "../../arenas/draining.ts";
import type { HeadCount, Telemetry } from "../../telemetry.ts";
import { type Bus, unreachable } from "../bus/bus.ts";
import type { Peer } from "./peers.ts";
import { RemoteArena, type RemoteArenaServices } from "./remote_arena.ts";

const LAG_BUCKETS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5];

/** The arenas of other servers in which this process has clients. */
export class RemoteArenas {
  readonly #arenas = new Map<string, RemoteArena>();
  readonly #services: RemoteArenaServices;
  #closing = false;

  constructor(bus: Bus, telemetry: Telemetry, bundle?: number) {
    const registers = [telemetry.registry];
    const gaps = new Counter({
      name: "hoik_relay_gaps_total",
      help: "Times a stream from a server broke, and had to start again from keyframes.",
      registers,
    });
    const lag = new Histogram({
      name: "hoik_relay_lag_seconds",
      help: "From a server's publishing a tick to its having been written to the sockets here.",
      buckets: LAG_BUCKETS,
      registers,
    });
    this.#services = {
      ...{ bus, telemetry, bundle },
      onGap: () => gaps.inc(),
      onLag: (seconds) => lag.observe(seconds),
    };
    bus.on("down", (message) => this.#arenas.get(message.arena)?.link?.receive(message));
    bus.onTurn.push(() => this.#list().forEach((arena) => arena.break()));
    bus.onHeartbeat.push(() => this.#list().forEach((arena) => arena.visit()));
  }

  /** Throws a 503 if the server does not answer. */
  async open(id: string, peer: Peer): Promise<RemoteArena> {
    if (this.#closing || !peer.live) throw unreachable();
    let arena = this.#arenas.get(id);
    if (arena?.peer !== peer || arena.ended) {
      arena?.end("restarting");
      this.#arenas.set(id, arena = new RemoteArena(id, peer, this.#services));
    }
    await arena.ready();
    if (arena.ended) throw unreachable();
    return arena;
  }

  headCounts(): HeadCount[] {
    return this.#list().filter(({ broadcaster }) => broadcaster).map(({ id, broadcaster }) => ({
      arena: id,
      players: broadcaster.players.size,
      spectators: broadcaster.spectators.size,
    }));
  }

  /** Lets the answers under way arrive, and then tells every client to come back. */
  async close(): Promise<void> {
    this.#closing = true;
    for (const arena of this.#list()) arena.drain();
    await settle(() => this.#list().every(({ settled }) => settled));
    for (const arena of this.#list()) arena.end("restarting");
  }

  #list(): RemoteArena[] {
    for (const [id, { ended }] of this.#arenas) if (ended) this.#arenas.delete(id);
    return [...this.#arenas.values()];
  }
}
