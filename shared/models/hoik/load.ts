import type { Load } from "../../engine/model.ts";
import { type HoikParams, preyLimit } from "./params.ts";

/** Nanoseconds for each agent, and for each other agent that it has to look at. */
const SCALAR = { agent: 300, look: 3 };
const VECTOR = { agent: 50, look: 0.7 };

/** How heavy a world with these parameters is. */
export function load(params: HoikParams): Load {
  const prey = preyLimit(params);
  const hoiks = Math.max(params.predators, params.maxPredators);
  const { obstacles } = params;
  // A search covers three cells of its range each way.
  const share = (range: number) =>
    Math.min(1, (3 * range) / params.width) * Math.min(1, (3 * range) / params.height);
  const preyRange = Math.max(params.preyVision, params.separationRange, params.maxSize);
  const hoikRange = Math.max(params.predatorVision, params.predatorSeparationRange, params.maxSize);
  const everyone = prey + hoiks + obstacles;
  const cost = params.update === "synchronous" ? VECTOR : SCALAR;
  return {
    agents: everyone,
    nanoseconds: prey * (cost.agent + cost.look * everyone * share(preyRange)) +
      hoiks * (SCALAR.agent + SCALAR.look * everyone * share(hoikRange)),
  };
}
