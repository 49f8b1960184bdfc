/** Adds up what several audiences ask an arena to encode. */
import type { TileSubscription } from "./packet.ts";

export function unite(subscriptions: readonly TileSubscription[]): TileSubscription {
  const length = Math.max(0, ...subscriptions.map((subscription) => subscription.length));
  return Array.from({ length }, (_, level) => {
    const all = (part: "tiles" | "keys") =>
      new Set(subscriptions.flatMap((subscription) => subscription[level]?.[part] ?? []));
    return { tiles: [...all("tiles")], keys: [...all("keys")] };
  });
}

/** What still holds once a subscription's keyframes have been ordered. */
export function withoutKeys(subscription: TileSubscription): TileSubscription {
  return subscription.map(({ tiles }) => ({ tiles, keys: [] }));
}
