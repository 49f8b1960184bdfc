import type { IncomingHttpHeaders } from "node:http";
import type { Middleware, Request } from "@oakserver/oak";
import { isArenaId } from "../../../shared/protocol/arena_id.ts";
import { settle } from "../../arenas/draining.ts";
import { noSuchArena, type RemoteDirectory } from "../../directory.ts";
import type { Telemetry } from "../../telemetry.ts";
import { BodyStreams } from "../bus/body_streams.ts";
import { Bus, unreachable } from "../bus/bus.ts";
import { ArenaClaims } from "../bus/claims.ts";
import type { NatsOptions } from "../nats.ts";
import { Forwarder } from "./forwarding.ts";
import { type Peer, Peers } from "./peers.ts";
import { RemoteArenas } from "./remote_arenas.ts";
import { type LocalResources, routeAcross } from "./routing.ts";

export interface ClusterOptions {
  readonly nats: NatsOptions;
  readonly bundle?: number;
}

/** The other servers on one NATS, as a gateway sees them. A server relays the others' arenas too. */
export class Cluster implements RemoteDirectory {
  readonly bus: Bus;
  readonly bodies: BodyStreams;
  readonly claims: ArenaClaims;
  readonly peers: Peers;
  readonly remoteArenas: RemoteArenas;
  readonly forwarder: Forwarder;
  readonly routes: Middleware;

  /** @param own Null for a relay. */
  constructor(
    readonly own: LocalResources | null,
    telemetry: Telemetry,
    { nats, bundle }: ClusterOptions,
  ) {
    const bus = this.bus = new Bus(nats);
    this.bodies = new BodyStreams(bus);
    this.claims = new ArenaClaims(bus);
    this.peers = new Peers(bus, (reason) => telemetry.refusal(reason));
    this.remoteArenas = new RemoteArenas(bus, telemetry, bundle);
    this.forwarder = new Forwarder(bus, this.bodies);
    this.routes = routeAcross(this);
  }

  /** Whether there is an arena that can be joined. */
  get ready(): boolean {
    return this.peers.live().some(({ arenas }) => arenas.size > 0);
  }

  /** A relay that hears of no arena cannot tell which there are. */
  get #adrift(): boolean {
    return this.own === null && !this.ready;
  }

  mayHave(id: string): boolean {
    return this.peers.ownerOf(id) !== undefined || this.#adrift ||
      this.peers.live().some(({ loading }) => loading?.includes(id));
  }

  /** Whether a request may know that another server has this arena. */
  shows(id: string, request: Request): boolean {
    const peer = this.peers.ownerOf(id);
    return peer?.arenas.get(id)?.card.visibility === "public" || !!peer?.access.isHost(request);
  }

  isHostsBrowser(headers: IncomingHttpHeaders): boolean {
    return this.peers.live().some(({ access }) => access.isHostsBrowser(headers));
  }

  /**
   * The server that has an id, if any has. Throws a 503 if it is away, since a page that is told
   * 404 stops trying.
   */
  async locate(id: string): Promise<Peer | undefined> {
    const lister = this.peers.ownerOf(id);
    if (lister?.live) return lister;
    if (!isArenaId(id)) return undefined;
    const claim = await this.claims.get(id).catch(() => {
      if (lister !== undefined || this.own === null) throw unreachable();
    });
    const owner = this.peers.live().find(({ server }) => server === claim?.server);
    const away = claim || this.peers.recentOwnerOf(id) || this.#adrift;
    if (owner === undefined ? away : owner.loading?.includes(id)) throw unreachable();
    return owner;
  }

  async open(id: string): ReturnType<RemoteDirectory["open"]> {
    const peer = await this.locate(id);
    if (!peer?.arenas.has(id)) throw noSuchArena(id);
    return { arena: await this.remoteArenas.open(id, peer), access: peer.access };
  }

  async close(): Promise<void> {
    await Promise.all([this.remoteArenas.close(), settle(() => this.forwarder.busy === 0)]);
  }
}
