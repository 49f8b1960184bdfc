import type { RelayPublisher, RunningArena } from "../../../shared/runtime/running_arena.ts";
import type { Packet, TileSubscription } from "../../../shared/runtime/stream/packet.ts";
import { unite, withoutKeys } from "../../../shared/runtime/stream/subscriptions.ts";
import type { Bus } from "../bus/bus.ts";
import { packetSubject, type RelayedPacket } from "../bus/messages.ts";
import { SubscriptionPacer } from "../bus/pacer.ts";

/** What one relay's clients watch in an arena. */
export interface RelayAudience {
  /** Without keys. */
  demand: TileSubscription;
  spectators: number;
  readonly players: number;
  watching: boolean;
}

/** Publishes one run of an arena, once, for all the relays that watch it. */
export class NatsPublisher implements RelayPublisher {
  /** The number of the latest packet. */
  published = 0;
  readonly #bus: Bus;
  readonly #arena: RunningArena;
  readonly #audiences = new Set<RelayAudience>();
  readonly #pacer: SubscriptionPacer;

  constructor(bus: Bus, arena: RunningArena) {
    this.#bus = bus;
    this.#arena = arena;
    this.#pacer = new SubscriptionPacer((subscription) => arena.watch("relayed", subscription));
    arena.relays = this;
  }

  get players(): number {
    return this.#audiences.values().reduce((sum, { players }) => sum + players, 0);
  }

  get spectators(): number {
    return this.#audiences.values().reduce((sum, { spectators }) => sum + spectators, 0);
  }

  get watched(): boolean {
    return this.#audiences.values().some(({ watching }) => watching);
  }

  add(audience: RelayAudience): void {
    this.#audiences.add(audience);
  }

  delete(audience: RelayAudience): void {
    this.#audiences.delete(audience);
    this.want(audience, []);
  }

  want(audience: RelayAudience, subscription: TileSubscription): void {
    audience.demand = withoutKeys(subscription);
    this.#pacer.want(
      unite([
        subscription,
        ...this.#audiences.values().map(({ demand: subscription }) => subscription),
      ]),
    );
  }

  publish({ index, census, locations, ...packet }: Packet): void {
    if (this.#audiences.size === 0) return;
    const { spectators, arena: { id, epoch } } = this.#arena.mirror.roster;
    const relayed: RelayedPacket = {
      ...{ ...packet, index: [...index], census: census && [...census] },
      locations: locations && Array.from(locations),
      ...{ epoch, number: ++this.published, at: Date.now(), spectators },
    };
    this.#bus.publish(packetSubject(this.#bus.name, id), relayed);
  }
}
