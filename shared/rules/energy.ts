import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { PieceKind } from "../engine/model.ts";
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

/** The first tick at which a player can pay for a piece. */
export function affordableAt(rules: EnergyRules, { fullAt = 0 }: Holder, kind: PieceKind): number {
  return fullAt - refillTicks(rules, rules.capacity - rules.cost[kind]);
}

/** A player's `fullAt` once they have paid for a piece at a tick. */
export function afterPaying(
  rules: EnergyRules,
  { fullAt = 0 }: Holder,
  kind: PieceKind,
  tick: number,
): number {
  const paid = Math.max(fullAt, tick) + refillTicks(rules, rules.cost[kind]);
  // A placement that is imposed, and so never judged, leaves no debt.
  return Math.min(paid, tick + refillTicks(rules, rules.capacity));
}
