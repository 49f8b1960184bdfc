import type { RelayPublisher, RunningArena } from "../../../shared/runtime/running_arena.ts";
import type { Packet, TileSubscription } from "../../../shared/runtime/stream/packet.ts";
import { unite, withoutKeys } from "../../../shared/runtime/stream/subscriptions.ts";
import type { Bus } from "../bus/bus.ts";
import { type Beat, beatsOf } from "../bus/messages.ts";
import { Pacer } from "../bus/pacer.ts";

/** One relay's audience in an arena. */
export interface Audience {
  /** Without keys. */
  demand: TileSubscription;
  spectators: number;
  readonly players: number;
  watching: boolean;
}

/** Publishes one run of an arena, once, for all the relays that watch it. */
export class Feed implements RelayPublisher {
  /** The number of the latest beat. */
  beat = 0;
  readonly #bus: Bus;
  readonly #arena: RunningArena;
  readonly #audiences = new Set<Audience>();
  readonly #pacer: Pacer;

  constructor(bus: Bus, arena: RunningArena) {
    this.#bus = bus;
    this.#arena = arena;
    this.#pacer = new Pacer((demand) => arena.watch("relayed", demand));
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

  add(audience: Audience): void {
    this.#audiences.add(audience);
  }

  delete(audience: Audience): void {
    this.#audiences.delete(audience);
    this.want(audience, []);
  }

  want(audience: Audience, demand: TileSubscription): void {
    audience.demand = withoutKeys(demand);
    this.#pacer.want(unite([demand, ...this.#audiences.values().map(({ demand }) => demand)]));
  }

  publish({ index, census, ...packet }: Packet): void {
    if (this.#audiences.size === 0) return;
    const { spectators, arena: { id, epoch } } = this.#arena.mirror.roster;
    const beat: Beat = {
      ...{ ...packet, index: [...index], census: census && [...census] },
      ...{ epoch, number: ++this.beat, at: Date.now(), spectators },
    };
    this.#bus.publish(beatsOf(this.#bus.name, id), beat);
  }
}
