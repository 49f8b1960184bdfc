import { atan2 } from "../../engine/math.ts";
import type { Handling } from "../../engine/steering.ts";
import type { HoikParams } from "./params.ts";

/** What a player's direction adds to a velocity, as the study's pursuit adds `pursuit`. */
const PULL = 2;
/** The shares of their vision at which a hoik strikes by itself, and a prey has company. */
const STRIKE_SHARE = 0.45;
const COMPANY_SHARE = 0.6;

export function handlingOf(params: HoikParams): Handling {
  const { fastSpeed, slowSpeed, preySpeed, predatorVision, preyVision } = params;
  return {
    predator: {
      speed: fastSpeed,
      slowSpeed,
      slowSize: params.slowSize,
      turn: atan2(PULL, fastSpeed),
      strike: STRIKE_SHARE * predatorVision,
    },
    prey: {
      speed: preySpeed,
      turn: atan2(PULL / 2, preySpeed),
      company: COMPANY_SHARE * preyVision,
    },
  };
}
