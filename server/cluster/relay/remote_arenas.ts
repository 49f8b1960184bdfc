import { Counter, Histogram } from "prom-client";
import { settle } from "../../arenas/draining.ts";
import type { HeadCount, Telemetry } from "../../telemetry.ts";
import { type Bus, unreachable } from "../bus/bus.ts";
import type { Peer } from "./peers.ts";
import { RemoteArena, type RemoteArenaServices } from "./remote_arena.ts";

const LAG_BUCKETS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5];

/** The arenas of other servers in which this process has guests. */
export class RemoteArenas {
  readonly #rooms = new Map<string, RemoteArena>();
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
    bus.on("down", (message) => this.#rooms.get(message.arena)?.link?.receive(message));
    bus.onTurn.push(() => this.#list().forEach((room) => room.break()));
    bus.onHeartbeat.push(() => this.#list().forEach((room) => room.visit()));
  }

  /** Throws a 503 if the server does not answer. */
  async open(id: string, peer: Peer): Promise<RemoteArena> {
    if (this.#closing || !peer.live) throw unreachable();
    let room = this.#rooms.get(id);
    if (room?.peer !== peer || room.ended) {
      room?.end("restarting");
      this.#rooms.set(id, room = new RemoteArena(id, peer, this.#services));
    }
    await room.ready();
    if (room.ended) throw unreachable();
    return room;
  }

  headCounts(): HeadCount[] {
    return this.#list().filter(({ broadcaster }) => broadcaster).map(({ id, broadcaster }) => ({
      arena: id,
      players: broadcaster.players.size,
      spectators: broadcaster.spectators.size,
    }));
  }

  /** Lets the answers under way arrive, and then tells every guest to come back. */
  async close(): Promise<void> {
    this.#closing = true;
    for (const room of this.#list()) room.drain();
    await settle(() => this.#list().every(({ settled }) => settled));
    for (const room of this.#list()) room.end("restarting");
  }

  #list(): RemoteArena[] {
    for (const [id, { ended }] of this.#rooms) if (ended) this.#rooms.delete(id);
    return [...this.#rooms.values()];
  }
}
