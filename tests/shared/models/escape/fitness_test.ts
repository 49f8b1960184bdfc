/** Survivors of a whole round under random genes, against the study's first generation. */
import assert from "node:assert/strict";
import { Random } from "../../../../shared/engine/random.ts";
import { GENES } from "../../../../shared/models/escape/params.ts";
import { assertClose } from "../../../support/near.ts";
import { FULL } from "../../../support/sample.ts";
import { create, steps } from "./staging.ts";

function meanFitness(params, rounds) {
  const random = new Random(1);
  let total = 0;
  for (let seed = 1; seed <= rounds; seed++) {
    const genes = Object.fromEntries(GENES.map((name) => [name, random.next()]));
    total += steps(create({ ...genes, ...params }, new Random(seed)), 2000).prey.count;
  }
  return total / rounds;
}

/** The tolerances are for means of 150 rounds. Fewer rounds widen them as the standard error grows. */
const widened = (tolerance, rounds) => tolerance * Math.sqrt(150 / rounds);

/** Each attack's recorded mean, its tolerance, and the mean with occlusion at 2°. */
const RECORDED = {
  centroid: [91.3, 2, 83.5],
  nearest: [43.5, 3.5, 43.3],
  random: [69.7, 2, 68.5],
  peripheral: [73, 2, 74.4],
};

for (const [attack, [recorded, tolerance, occluded]] of Object.entries(RECORDED)) {
  Deno.test(`about ${recorded} prey with random genes survive the ${attack} attack`, () => {
    const rounds = FULL ? 150 : 10;
    assertClose([meanFitness({ attack }, rounds)], [recorded], widened(tolerance, rounds));
  });

  if (!FULL) continue;
  Deno.test(`about ${occluded} survive it with occlusion, and far fewer as described`, () => {
    assertClose(
      [meanFitness({ attack, occlusionAngle: 2 }, 20)],
      [occluded],
      widened(tolerance, 20),
    );
    assert.ok(meanFitness({ attack, variant: "described" }, 10) < recorded / 2);
  });
}

Deno.test("the described variant does not give the study's results", () => {
  assert.ok(meanFitness({ variant: "described" }, FULL ? 10 : 1) < 10);
});
