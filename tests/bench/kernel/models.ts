/** Each model's step at its default size, and with ten times the agents at the same density. */
import { findModel } from "../../../shared/models/registry.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { race, times } from "./race.ts";

/** What else has to grow, besides the prey and the world's size. */
const ALSO = {
  hoik: { predators: 20, obstacles: 40, minPredators: 20, maxPredators: 100 },
  escape: {},
  fish: { predators: 10 },
  vicsek: {},
  // There are at most 16 flocks, so each has more chickens and a wider range.
  yard: { flocks: 16, homeRange: 16 },
  reef: { schools: 30 },
  // The flock sets its own density, which a weaker pull keeps about the same.
  murmuration: { roostRadius: 140, flockPull: 0.00006 },
  couzin: {},
  confusion: { predators: 60 },
};

/** Steps in a timed run, at the default size. A tenth as many are timed at the larger one. */
const STEPS = { murmuration: 200, escape: 500, hoik: 5000, vicsek: 10_000 };
const WARM_UP = { murmuration: 200, escape: 300 };

function tenfold(model) {
  const { params } = resolveSetup({ model });
  // The reef is a sheet of water whose depth is no parameter.
  const sides = ["width", "height", "depth"].filter((side) => side in params);
  const grown = sides.map((side) => [side, params[side] * 10 ** (1 / sides.length)]);
  return { prey: 10 * params.prey, ...Object.fromEntries(grown), ...ALSO[model] };
}

export const models = {
  name: "models",
  async run({ smoke }) {
    const rows = [];
    for (const model of Object.keys(ALSO)) {
      const prey = findModel(model).info.params.prey.default;
      const steps = STEPS[model] ?? 2000;
      const small = { request: { model }, warmUp: WARM_UP[model] ?? 300, steps };
      const large = { ...small, unchecked: tenfold(model), steps: steps / 10 };
      const kernels = ["vicsek", "murmuration"].includes(model) &&
        {
          plain: { ...small, engine: "definition", steps: steps / 5 },
          two: { ...large, threads: 2 },
        };
      const crowds = ["fish", "vicsek"].includes(model) && {
        few: { ...small, pieces: prey / 2, steps: 2000 },
        many: { ...large, pieces: 5 * prey, steps: 200 },
      };
      const results = await race(smoke, { small, large, ...kernels, ...crowds }, 3);
      const perPrey = (label, name, count) => times(label, results[name], 1000 / count);
      const count = (10 * prey).toLocaleString("en");
      const row = (measure, ours, baseline, targets) => ({
        measure,
        unit: "ns",
        ours,
        baseline,
        targets,
      });
      rows.push(row(
        `\`${model}\`, time per prey at ${count}`,
        perPrey("", "large", 10 * prey),
        perPrey(`at ${prey.toLocaleString("en")}`, "small", prey),
        // In `escape` the rule itself sees everyone.
        model === "escape" ? [] : [{ on: "ratio", atMost: 1.5 }],
      ));
      if (crowds) {
        rows.push(row(
          `\`${model}\`, time per prey at ${count}, with a piece for every two`,
          perPrey("", "many", 10 * prey),
          perPrey(`at ${prey}`, "few", prey),
        ));
      }
      if (!kernels) continue;
      rows.push(
        row(
          `\`${model}\`, SIMD`,
          perPrey("", "small", prey),
          perPrey("plain TypeScript", "plain", prey),
        ),
        row(
          `\`${model}\`, two threads at ${count}`,
          perPrey("", "two", 10 * prey),
          perPrey("one thread", "large", 10 * prey),
        ),
      );
    }
    return rows;
  },
};
