import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { EnergyRules, GameStanding } from "./game_info.ts";

type Holder = Pick<GameStanding, "fullAt">;

/** How many ticks it takes to regain some points. */
export function refillTicks({ refill }: EnergyRules, points: number): number {
  return Math.round((points * TICKS_PER_SECOND) / refill);
}

/** A player's energy at a tick, from 0 to the capacity. */
export function energyAt(rules: EnergyRules, { fullAt = 0 }: Holder, tick: number): number {
  const missing = (Math.max(0, fullAt - tick) * rules.refill) / TICKS_PER_SECOND;
  return Math.max(0, rules.capacity - missing);
}

/** The first tick at which a player can pay so many points. */
export function affordableAt(rules: EnergyRules, { fullAt = 0 }: Holder, cost: number): number {
  return fullAt - refillTicks(rules, rules.capacity - cost);
}

/** A player's `fullAt` once they have paid so many points at a tick. */
export function afterPaying(
  rules: EnergyRules,
  { fullAt = 0 }: Holder,
  cost: number,
  tick: number,
): number {
  const paid = Math.max(fullAt, tick) + refillTicks(rules, cost);
  // A placement that is imposed, and so never judged, leaves no debt.
  return Math.min(paid, tick + refillTicks(rules, rules.capacity));
}
