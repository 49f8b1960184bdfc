import type { Model } from "../../engine/model.ts";
import { INFO } from "./info.ts";
import { KernelFlock } from "./kernel/flock.ts";
import { load } from "./load.ts";
import { checkParams, type HoikParams } from "./params.ts";
import { SequentialFlock } from "./sequential.ts";
import { HoikSimulation } from "./simulation.ts";

const PREY_RADIUS = 4;

export const hoik: Model<HoikParams> = {
  info: INFO,
  version: 1,
  check: checkParams,
  space: (params) => ({
    width: params.width,
    height: params.height,
    depth: 0,
    periodic: false,
    grid: 0.5,
    maxStep: Math.max(params.preySpeed, params.fastSpeed, params.slowSpeed),
    stepTime: 1,
  }),
  look: (params) => ({
    preyRadius: PREY_RADIUS,
    predatorRadius: params.minSize,
    obstacleRadius: params.obstacleRadius,
    margin: params.margin,
  }),
  variant: ({ update, predation }) =>
    update === "sequential" && predation === "respawn"
      ? "sequential update, as in the study"
      : `${update} update${predation === "atomic" ? ", atomic predation" : ""}, not in the study`,
  load,
  create: (params, seed, pool) =>
    new HoikSimulation(
      params,
      seed,
      (world) =>
        params.update === "synchronous" ? new KernelFlock(world, pool) : new SequentialFlock(world),
    ),
};
