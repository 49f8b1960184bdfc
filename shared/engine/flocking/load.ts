import type { Load } from "../model.ts";

/** Nanoseconds for each fish, for each other that it looks at, and for each shark. */
const COST = { fish: 700, look: 12, shark: 25 };

type School = Readonly<
  Record<"prey" | "predators" | "width" | "height" | "radius" | "separationRadius", number>
>;

/** The cost of a flat school, each of whose fish looks through the nine cells around it. */
export function schoolLoad(
  { prey, predators, width, height, radius, separationRadius }: School,
): Load {
  const span = 3 * Math.max(radius, separationRadius);
  const looks = prey * Math.min(1, span / width) * Math.min(1, span / height);
  return {
    agents: prey + predators,
    nanoseconds: prey * (COST.fish + COST.look * looks + COST.shark * predators),
  };
}
