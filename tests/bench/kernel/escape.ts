/** Whole steps of `escape`, in which every prey looks at every other. */
import { race, times } from "./race.ts";

export const escape = {
  name: "escape",
  async run({ smoke }) {
    // Nothing is caught, so every step has all 100 prey.
    const request = { model: "escape", params: { captureRadius: 0 } };
    const order = { request, warmUp: 2000, steps: 10_000 };
    const { kernel, plain } = await race(smoke, {
      kernel: order,
      plain: { ...order, engine: "definition", steps: 2000 },
    });
    return [{
      measure: "Whole step of `escape`, 100 prey",
      unit: "µs",
      ours: times("", kernel),
      baseline: times("plain TypeScript", plain),
      targets: [{ on: "speedup", atLeast: 3 }],
    }];
  },
};
