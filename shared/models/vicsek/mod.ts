import { chanceOrder } from "../../engine/flocking/describe.ts";
import type { Load, Model } from "../../engine/model.ts";
import { INFO } from "./info.ts";
import { KernelParticles } from "./kernel/flock.ts";
import { boxOf, GRID, PREDATOR_RADIUS, type VicsekParams } from "./params.ts";
import { VicsekSimulation } from "./simulation.ts";

const PARTICLE_RADIUS = 0.04;
/** Nanoseconds for each particle, and for each other that it has to look at or to find. */
const METRIC = { particle: 60, other: 0.9 };
const TOPOLOGICAL = { particle: 200, other: 20 };

function load({ prey, neighbours, k, radius, width, height }: VicsekParams): Load {
  // A search by radius covers three radii each way.
  const looks = prey * Math.min(1, (3 * radius) / width) * Math.min(1, (3 * radius) / height);
  const [cost, others] = neighbours === "metric" ? [METRIC, looks] : [TOPOLOGICAL, k];
  return { agents: prey, nanoseconds: prey * (cost.particle + cost.other * others) };
}

export const vicsek: Model<VicsekParams> = {
  info: INFO,
  version: 1,
  check: () => {},
  space: (params) => ({
    ...boxOf(params),
    grid: GRID,
    maxStep: Math.max(params.speed, params.predatorSpeed),
    stepTime: params.speed,
  }),
  look: ({ obstacleRadius, prey }) => ({
    preyRadius: PARTICLE_RADIUS,
    predatorRadius: PREDATOR_RADIUS,
    obstacleRadius,
    margin: 0,
    baselines: { polarization: chanceOrder(prey, 2) },
  }),
  variant: ({ noiseKind, neighbours }) => `${noiseKind} noise, ${neighbours} neighbours`,
  load,
  create: (params, seed, pool) =>
    new VicsekSimulation(params, seed, (world) => new KernelParticles(world, pool)),
};
