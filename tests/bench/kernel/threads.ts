/** Two threads against one at 100,000 prey, for the hand-written kernel and for a model file. */
import { scaledStudy } from "../../../shared/models/hoik/params.ts";
import { boidsWorld } from "../language/files.ts";
import { digits } from "../report.ts";
import { race, times } from "./race.ts";

const PREY = 100_000;
const SPEEDUP = 1.6;

export const threads = {
  name: "threads",
  async run({ smoke }) {
    const order = { threads: 2, alsoAlone: true, warmUp: 600, steps: 300 };
    const study = { params: { ...scaledStudy(PREY), update: "synchronous" } };
    const results = await race(smoke, {
      "hoik": { ...order, request: study },
      "boids.flock": { ...order, request: boidsWorld(PREY), engine: "file", file: "boids.flock" },
    });
    return Object.entries(results).flatMap(([name, runs]) => {
      const speedups = runs.map(({ microseconds, alone }) => alone / microseconds);
      return [{
        measure: `Whole step of \`${name}\`, 100,000 prey, two threads`,
        unit: "µs",
        ours: times("", runs),
        baseline: { label: "one thread", samples: runs.map(({ alone }) => alone) },
        targets: [{ on: "speedup", atLeast: SPEEDUP }],
      }, {
        measure: `Runs of five that were ${SPEEDUP}× as fast`,
        unit: "runs",
        ours: {
          label: speedups.map(digits).join(", "),
          samples: [speedups.filter((speedup) => speedup >= SPEEDUP).length],
        },
        targets: [{ on: "value", atLeast: 4 }],
      }];
    });
  },
};
