import type { RunningArena } from "../../../shared/runtime/running_arena.ts";
import { summary } from "../../../shared/runtime/summary.ts";
import type { ArenaManager } from "../../arenas/arena_manager.ts";
import type { Gateway } from "../../gateway.ts";
import { log } from "../../log.ts";
import type { Recordings } from "../../recordings/recordings.ts";
import {
  type Announcement,
  ANNOUNCEMENTS,
  DISCOVERY,
  type RelayMessage,
  type Sequenced,
} from "../bus/messages.ts";
import type { Cluster } from "../relay/cluster.ts";
import { ClaimedArenas } from "./claimed_arenas.ts";
import { serveForwardedRequests } from "./forwarded_requests.ts";
import { NatsPublisher } from "./nats_publisher.ts";
import { RelaySession } from "./relay_session.ts";

/** In heartbeats. */
const ANNOUNCE_EVERY = 2;
const SETTLE_EVERY = 4;

export interface OriginServices {
  readonly arenas: ArenaManager;
  readonly recordings: Recordings;
  readonly gateway: Gateway;
}

/** Offers a server's arenas to the cluster. */
export class Origin {
  readonly #cluster: Cluster;
  readonly #server: string;
  readonly #services: OriginServices;
  readonly #claimed: ClaimedArenas;
  readonly #startedAt = Date.now();
  readonly #publishers = new WeakMap<RunningArena, NatsPublisher>();
  /** By relay and arena. */
  readonly #sessions = new Map<string, RelaySession>();
  #heartbeats = 0;
  #hadTwin = false;
  #leaving = false;

  /** @param server The identity in its data folder. */
  constructor(cluster: Cluster, server: string, services: OriginServices) {
    const { bus, bodies, claims, peers } = this.#cluster = cluster;
    const { arenas, recordings, gateway } = this.#services = services;
    const claimed = this.#claimed = new ClaimedArenas(this.#server = server, arenas, claims, peers);
    const announce = () => this.#announce();
    arenas.registry = {
      claim: async (id) => void (this.#twin() || await claimed.claim(id)),
      release: async (id) => void (this.#twin() || await claimed.release(id)),
      changed: announce,
    };
    gateway.access.onReplace = announce;
    serveForwardedRequests(bus, bodies, gateway, announce);
    bus.on("hasRecording", (id) => recordings.get(id) !== undefined);
    bus.on("up", (message, relay) => this.#receive(message, relay));
    bus.listen(DISCOVERY, announce);
    bus.onTurn.push(() => {
      claimed.doubt();
      this.#settle();
    });
    bus.onHeartbeat.push(() => {
      for (const session of this.#sessions.values()) session.visit();
      if (++this.#heartbeats % ANNOUNCE_EVERY === 0) announce();
      if (this.#heartbeats % SETTLE_EVERY === 0) this.#settle();
    });
  }

  /** Tells the others that it is going. Its claims stay, for its next start. */
  leave(): void {
    this.#leaving = true;
    this.#announce();
  }

  #settle(): void {
    if (!this.#cluster.bus.connected || this.#leaving || this.#twin()) return;
    const { known } = this.#claimed;
    this.#announce();
    // The roll call that went out at connecting is answered by the time that NATS has been asked.
    this.#cluster.claims.get("main").catch(() => {})
      .then(() => this.#twin() ? undefined : this.#claimed.settle())
      .then(() => known || this.#announce());
  }

  /** Whether a server that started earlier, from a copy of the same folder, is running. */
  #twin(): boolean {
    const twin = this.#cluster.peers.live().some(({ server, startedAt }) =>
      server === this.#server && startedAt < this.#startedAt
    );
    if (twin && !this.#hadTwin) {
      log.error(
        "Another server runs on a copy of this data folder, so this one's arenas stay local. " +
          "To make it a server of its own, delete cluster.json in the folder and restart it.",
      );
    }
    return this.#hadTwin = twin;
  }

  #announce(): void {
    const { arenas, gateway } = this.#services;
    const { bus } = this.#cluster;
    const twin = this.#twin();
    for (const session of this.#sessions.values()) {
      if (twin || !this.#claimed.has(session.arena.id)) session.dismiss("restarting");
    }
    if (!bus.connected || !this.#claimed.known || twin) return;
    const announcement: Announcement = {
      ...{ server: this.#server, startedAt: this.#startedAt, leaving: this.#leaving },
      proof: gateway.access.proof,
      arenas: arenas.list().filter(({ id }) => this.#claimed.has(id))
        .map((arena) => ({ card: arena.labels, summary: summary(arena) })),
      loading: arenas.labels().map(({ id }) => id).filter((id) => arenas.loading(id)),
    };
    bus.publish(ANNOUNCEMENTS, announcement);
  }

  #receive(message: Sequenced<RelayMessage>, relay: string): void {
    const { bus } = this.#cluster;
    const { arena: id, link, body } = message;
    const name = `${relay} ${id}`;
    const known = this.#sessions.get(name);
    if (known?.link === link) return known.receive(message);
    const refuse = (why: "closed" | "restarting" | "lost") =>
      bus.tell(relay, "down", { arena: id, link, number: 0, body: { type: "end", why } });
    if (body.type !== "open") return body.type === "close" ? undefined : refuse("lost");
    known?.dismiss("lost");
    const arena = this.#services.arenas.get(id);
    if (this.#services.arenas.loading(id)) return refuse("restarting");
    if (arena === undefined) return refuse("closed");
    if (arena.closed || !this.#claimed.has(id)) return refuse("restarting");
    const publisher = this.#publishers.get(arena) ?? new NatsPublisher(bus, arena);
    this.#publishers.set(arena, publisher);
    const session = new RelaySession(link, {
      ...{ arena, publisher },
      send: (message) => bus.tell(relay, "down", message),
      onEnd: () => this.#sessions.delete(name),
    });
    this.#sessions.set(name, session);
  }
}
