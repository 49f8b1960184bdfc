/** The four states of the paper, as means of 8 runs. */
import { withExample } from "../../../support/examples.ts";
import { assertBetween, meanMetrics, testPlacement } from "../../../support/flocks.ts";
import { FULL } from "../../../support/sample.ts";

const STATES = {
  swarm: { polarization: [0, 0.25], angularMomentum: [0, 0.3] },
  torus: { polarization: [0, 0.25], angularMomentum: [0.75, 1] },
  dynamicParallel: { polarization: [0.8, 0.95], angularMomentum: [0, 0.15] },
  highlyParallel: { polarization: [0.99, 1], angularMomentum: [0, 0.1] },
};

for (const [title, ref] of withExample("couzin")) {
  for (const [preset, bounds] of Object.entries(STATES)) {
    Deno.test(`${title}: the preset ${preset} reaches its state`, () => {
      const metrics = meanMetrics(
        { ...ref, preset, steps: 2000, burnIn: 1000 },
        FULL ? 8 : 3,
      );
      for (const [name, [low, high]] of Object.entries(bounds)) {
        assertBetween(metrics, name, low, high);
      }
    });
  }
}

testPlacement("couzin");
