import type { Load, Model } from "../../engine/model.ts";
import { Random } from "../../engine/random.ts";
import { mostSlide } from "./follow.ts";
import { INFO } from "./info.ts";
import { visionOf } from "./inspect.ts";
import { DT, type EscapeParams, PREDATOR_RADIUS, PREY_RADIUS } from "./params.ts";
import { EscapeSimulation } from "./simulation.ts";

/** Nanoseconds for each agent, for each other that it looks at or may not see, and for each obstacle. */
const COST = { agent: 50, kernelLook: 2, look: 15, occlusion: 60, obstacle: 10 };

function load({ prey, predators, obstacles, variant, occlusionAngle }: EscapeParams): Load {
  const agents = prey + predators;
  const plain = variant === "described" ? agents : predators;
  const look = COST.look + (occlusionAngle > 0 ? COST.occlusion : 0);
  const looking = agents * (plain * look + (agents - plain) * COST.kernelLook);
  return {
    agents: agents + obstacles,
    nanoseconds: agents * (COST.agent + obstacles * COST.obstacle) + looking,
  };
}

function travel(speed: number, acceleration: number): number {
  return speed * DT + (acceleration * DT * DT) / 2;
}

export const escape: Model<EscapeParams> = {
  info: INFO,
  version: 1,
  // Any values that are each in range fit together.
  check: () => {},
  space: (params) => ({
    width: params.width,
    height: params.height,
    depth: 0,
    periodic: params.boundary === "wrap",
    grid: 0.25,
    maxStep: Math.max(
      travel(params.preySpeed, params.preyAcceleration),
      travel(params.predatorSpeed, params.predatorAcceleration),
    ) + mostSlide(params),
    stepTime: DT,
  }),
  look: (params) => ({
    preyRadius: PREY_RADIUS,
    predatorRadius: PREDATOR_RADIUS,
    obstacleRadius: params.obstacleRadius,
    margin: 0,
    cone: visionOf(params, "predator"),
  }),
  variant: ({ variant, occlusionAngle }) =>
    variant === "described"
      ? "as the paper describes it, which does not give its results"
      : occlusionAngle > 0
      ? "as published, with the occlusion of the released program"
      : "as published: the program behind the study's results",
  load,
  create: (params, seed) => new EscapeSimulation(params, new Random(seed)),
};
