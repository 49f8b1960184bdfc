import type { TileSubscription } from "../../../shared/runtime/stream/packet.ts";

/** The least time between two subscriptions that cross the network, and so between their keyframes. */
const SPACING_MS = 100;

/** Passes subscriptions on at a bounded rate: the latest tiles, with all the keys asked for meanwhile. */
export class SubscriptionPacer {
  readonly #pass: (subscription: TileSubscription) => void;
  #waiting: TileSubscription | null = null;
  #resting = false;

  constructor(pass: (subscription: TileSubscription) => void) {
    this.#pass = pass;
  }

  want(subscription: TileSubscription): void {
    const earlier = this.#waiting;
    this.#waiting = subscription.map(({ tiles, keys }, level) => {
      const all = new Set([...keys, ...earlier?.[level]?.keys ?? []]);
      return { tiles, keys: tiles.filter((tile) => all.has(tile)) };
    });
    if (!this.#resting) this.#turn();
  }

  #turn(): void {
    const subscription = this.#waiting;
    this.#waiting = null;
    this.#resting = subscription !== null;
    if (subscription === null) return;
    Deno.unrefTimer(setTimeout(() => this.#turn(), SPACING_MS));
    this.#pass(subscription);
  }
}
