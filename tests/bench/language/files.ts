/** Whole steps of the example files, beside the built-in models on the same worlds. */
import { scaledStudy } from "../../../shared/models/hoik/params.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { race, times } from "../kernel/race.ts";

/** The study's density with nothing but prey, which is what boids.flock has of `hoik`. */
export function boidsWorld(prey) {
  const nothingElse = { predators: 0, minPredators: 0, obstacles: 0 };
  return { params: { ...scaledStudy(prey), ...nothingElse, update: "synchronous" } };
}

/** A model's world for 2,000 prey, at its default density. */
function grown(model) {
  const { params } = resolveSetup({ model });
  const sides = ["width", "height", "depth"].filter((side) => side in params);
  const factor = (2000 / params.prey) ** (1 / sides.length);
  const sizes = sides.map((side) => [side, Math.round(params[side] * factor)]);
  return { model, params: { prey: 2000, ...Object.fromEntries(sizes) } };
}

const THRICE = { against: "built in", target: { on: "speedup", atLeast: 3 } };
const CASES = [
  {
    file: "boids.flock",
    order: { request: boidsWorld(20_000), warmUp: 600, steps: 600 },
    against: "the kernel of `hoik`",
    target: { on: "ratio", atMost: 1.5 },
  },
  { file: "fish.flock", order: { request: grown("fish"), warmUp: 600, steps: 600 }, ...THRICE },
  { file: "couzin.flock", order: { request: grown("couzin"), warmUp: 300, steps: 200 }, ...THRICE },
];

export const files = {
  name: "files",
  async run({ smoke }) {
    const rows = [];
    for (const { file, order, against, target } of CASES) {
      const { ours, builtIn } = await race(smoke, {
        ours: { ...order, engine: "file", file },
        builtIn: order,
      });
      rows.push({
        measure: `Whole step of \`${file}\`, ${
          order.request.params.prey.toLocaleString("en")
        } prey`,
        unit: "µs",
        ours: times("", ours),
        baseline: times(against, builtIn),
        targets: [target],
      });
    }
    return rows;
  },
};
