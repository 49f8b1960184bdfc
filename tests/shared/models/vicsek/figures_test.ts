/** Means of 8 runs of 1,000 steps, beside those of an independent implementation. */
import { withExample } from "../../../support/examples.ts";
import { assertFigures, meanMetrics, testPlacement } from "../../../support/flocks.ts";

const model = "vicsek";
/** Each figure is the noise, the polarization and its tolerance. */
const CURVES = [
  [{}, [
    [0, 1, 0.02],
    [0.5, 0.988, 0.02],
    [2, 0.821, 0.015],
    [3.5, 0.503, 0.025],
    [4.5, 0.196, 0.03],
    [5.5, 0.066, 0.008],
    [2 * Math.PI, 0.055, 0.005],
  ]],
  [{ noiseKind: "vectorial" }, [[2, 0.969, 0.02], [3.5, 0.881, 0.02], [4.5, 0.08, 0.02]]],
  [{ neighbours: "topological" }, [[2, 0.38, 0.1], [3.5, 0.155, 0.04], [4.5, 0.081, 0.01]]],
];

for (const [variant, figures] of CURVES) {
  for (const [noise, ...polarization] of figures) {
    const params = { ...variant, noise };
    for (const [name, ref] of withExample(model)) {
      Deno.test(`${name}: polarization is ${polarization[0]} with ${JSON.stringify(params)}`, () => {
        assertFigures(meanMetrics({ ...ref, params, steps: 1000, burnIn: 500 }, 8), {
          polarization,
        });
      });
    }
  }
}

testPlacement(model);
