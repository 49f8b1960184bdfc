import type { Duplex } from "node:stream";
import {
  Access,
  type AccessDecision,
  type AccessOptions,
  type Guarded,
} from "../../access/access.ts";
import type { Caller } from "../../access/caller.ts";
import { GUESS_WAIT_MS } from "../../access/limits.ts";
import { MAIN } from "../../arenas/labels.ts";
import type { Bus } from "../bus/bus.ts";
import {
  type AnnouncedArena,
  type Announcement,
  ANNOUNCEMENTS,
  DISCOVERY,
  HEARTBEAT_MS,
  type RemoteCaller,
  SILENT_HEARTBEATS,
} from "../bus/messages.ts";

/** A silent server's arenas are remembered for ten minutes. */
const FORGOTTEN_HEARTBEATS = 600_000 / HEARTBEAT_MS;

const lines = new WeakMap<Duplex, number>();
let lineCount = 0;

export function remoteCaller({ address, kind, line, shared }: Caller): RemoteCaller {
  if (!lines.has(line)) lines.set(line, ++lineCount);
  return { address, kind, shared, line: lines.get(line)! };
}

/** Another server's access rules. Passes and the host are checked here, and passcodes there. */
class RemoteAccess extends Access {
  readonly #bus: Bus;
  readonly #node: string;

  constructor(bus: Bus, node: string, options: AccessOptions) {
    super(options);
    this.#bus = bus;
    this.#node = node;
  }

  protected override guess(
    caller: Caller,
    labels: Guarded,
    given: string,
  ): Promise<AccessDecision> {
    // It may wait there for its turn, and then for its answer.
    const patience = AbortSignal.timeout(2 * GUESS_WAIT_MS + HEARTBEAT_MS);
    return this.#bus.ask(
      this.#node,
      "judge",
      { caller: remoteCaller(caller), card: labels, given },
      patience,
    );
  }
}

/** One run of another server. */
export interface Peer extends Pick<Announcement, "server" | "startedAt"> {
  /** Its name on the bus. */
  readonly node: string;
  readonly access: Access;
  arenas: ReadonlyMap<string, AnnouncedArena>;
  /** The ids of its stored arenas that are not back yet. */
  loading?: readonly string[];
  live: boolean;
  silence: number;
}

/** The other servers and their arenas, as they last announced them. */
export class Peers {
  /** By identity, so that a server which has restarted replaces its last run. */
  readonly #peers = new Map<string, Peer>();
  readonly #bus: Bus;
  readonly #onRefusal: AccessOptions["onRefusal"];

  constructor(bus: Bus, onRefusal?: AccessOptions["onRefusal"]) {
    this.#bus = bus;
    this.#onRefusal = onRefusal;
    bus.listen<Announcement>(ANNOUNCEMENTS, (news, node) => this.#hear(news, node));
    bus.onTurn.push(() => {
      for (const peer of this.#peers.values()) Object.assign(peer, { live: false, silence: 0 });
      bus.publish(DISCOVERY, null);
    });
    bus.onHeartbeat.push(() => {
      for (const peer of bus.connected ? this.#peers.values() : []) {
        if (++peer.silence > SILENT_HEARTBEATS) this.#lose(peer);
        if (peer.silence > FORGOTTEN_HEARTBEATS) this.#peers.delete(peer.server);
      }
    });
  }

  /** Those that can be reached, in the same order everywhere: the owner of `main` first. */
  live(): Peer[] {
    return [...this.#peers.values()].filter(({ live }) => live).sort((a, b) =>
      +b.arenas.has(MAIN) - +a.arenas.has(MAIN) || (a.server < b.server ? -1 : 1)
    );
  }

  /** The server that lists an arena, or failing that one that did when it was last heard. */
  ownerOf(id: string): Peer | undefined {
    const owners = [...this.#peers.values()].filter(({ arenas }) => arenas.has(id));
    return owners.find(({ live }) => live) ?? owners[0];
  }

  /** The same, unless it has had time to speak since and has not. */
  recentOwnerOf(id: string): Peer | undefined {
    const owner = this.ownerOf(id);
    return owner && owner.silence <= SILENT_HEARTBEATS ? owner : undefined;
  }

  #hear({ server, startedAt, proof, arenas, loading, leaving }: Announcement, node: string): void {
    if (node === this.#bus.name) return;
    let peer = this.#peers.get(server);
    if (peer?.node !== node) {
      if (peer) this.#lose(peer);
      const access = new RemoteAccess(this.#bus, node, { token: "", onRefusal: this.#onRefusal });
      peer = { server, startedAt, node, access, arenas: new Map(), live: true, silence: 0 };
      this.#peers.set(server, peer);
    }
    peer.access.proof = proof;
    peer.arenas = new Map(arenas.map((announced) => [announced.card.id, announced]));
    peer.loading = loading;
    peer.silence = 0;
    peer.live = true;
    if (leaving) this.#lose(peer);
  }

  #lose(peer: Peer): void {
    peer.live = false;
    this.#bus.abandon(peer.node);
  }
}
