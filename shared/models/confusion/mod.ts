import { schoolLoad } from "../../engine/flocking/load.ts";
import type { Model } from "../../engine/model.ts";
import { INFO } from "./info.ts";
import { boxOf, type ConfusionParams, GRID, PREDATOR_RADIUS } from "./params.ts";
import { ConfusionSimulation } from "./simulation.ts";

function variant(params: ConfusionParams): string {
  return [
    params.confusion > 0
      ? "hunt by sharks that a crowd confuses"
      : "hunt by sharks that never miss",
    params.gulp === "on" && "several fish to a gulp",
    params.sharedAlarm === "on" && "shared alarm",
    params.inheritance === "on" && "inherited flocking",
  ].filter(Boolean).join(", with ");
}

export const confusion: Model<ConfusionParams> = {
  info: INFO,
  version: 1,
  check: () => {},
  space: (params) => ({
    ...boxOf(params),
    grid: GRID,
    maxStep: Math.max(params.speed, params.predatorSpeed),
    stepTime: 1,
  }),
  look: ({ obstacleRadius }) => ({
    preyRadius: 5,
    predatorRadius: PREDATOR_RADIUS,
    obstacleRadius,
    margin: 0,
  }),
  variant,
  load: schoolLoad,
  create: (params, seed) => new ConfusionSimulation(params, seed),
};
