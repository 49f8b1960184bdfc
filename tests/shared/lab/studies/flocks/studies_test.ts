import assert from "node:assert/strict";
import { inlineLab } from "../../../../../shared/lab/inline.ts";
import { verdictOf } from "../../../../../shared/lab/stats/mod.ts";
import { edgesOf, loopStages } from "../../../../../shared/lab/studies/flocks/hysteresis.ts";
import { STUDIES } from "../../../../../shared/lab/studies/flocks/mod.ts";
import { throughFormula } from "../../../../../shared/lab/studies/flocks/noise.ts";
import {
  phaseCells,
  stateClaims,
  stretchesOf,
} from "../../../../../shared/lab/studies/flocks/phases.ts";
import { findStudy } from "../../../../../shared/lab/studies/registry.ts";
import { assertClose } from "../../../../support/near.ts";
import { FULL } from "../../../../support/sample.ts";

const measured = (polarization, angularMomentum, spread = 5) => ({
  polarization,
  angularMomentum,
  spread,
});
const LOOKS = {
  s: measured(0.1, 0.1),
  t: measured(0.1, 0.9),
  d: measured(0.9, 0.1),
  h: measured(0.99, 0),
  f: measured(0.99, 0, 30),
};
/** Runs along the cut: a word for each seed, with a letter for each width. */
const along = (...words) =>
  words.flatMap((word, seed) =>
    [...word].map((letter, orientationWidth) => ({
      seed,
      orientationWidth,
      attractionWidth: 14,
      ...LOOKS[letter],
    }))
  );

Deno.test("the map takes each cell's commonest state, and the order of states is judged", () => {
  const runs = along("sttdhf", "stddhf", "sttdhh");
  assertClose(phaseCells(runs).map(({ share }) => share), [1, 1, 2 / 3, 1, 1, 2 / 3]);
  assert.deepEqual(stretchesOf(phaseCells(runs)).map(Object.values), [
    ["swarm", 0, 0],
    ["torus", 1, 2],
    ["dynamic parallel", 3, 3],
    ["highly parallel", 4, 4],
    ["fragmented", 5, 5],
  ]);
  const order = (rows) => verdictOf(stateClaims([], rows).find(({ label }) => /order/.test(label)));
  assert.deepEqual(
    [runs, along("sdth", "sdth"), along("stdh", "stdh", "sdth"), along("stdh"), []].map(order),
    [
      "reproduced",
      "not reproduced",
      "inconclusive",
      "inconclusive",
      "no data",
    ],
  );
});

Deno.test("the loop's edges leave out of the way down a run that never became parallel", () => {
  const widths = [0, 1, 2, 3, 2, 1, 0];
  const rows = ["sttddds", "sstttts"].flatMap((word, seed) =>
    [...word].map((letter, stage) => ({
      seed,
      stage,
      orientationWidth: widths[stage],
      ...LOOKS[letter],
    }))
  );
  const { torusFrom, torusTo, parallelTo } = edgesOf(loopStages(rows));
  assert.deepEqual([torusFrom.value, torusTo.value, parallelTo], [2.5, 3.5, { value: 2 }]);
});

Deno.test("the formula's noise is read off the yard's curve", () => {
  const order = [[0, 1], [5, 0]].map(([noise, polarization]) => ({
    model: "yard",
    noise,
    polarization,
  }));
  const [{ noise, predicted }] = throughFormula(order, [{
    cv: 0,
    pressure: 40,
    polarization: 0.3,
  }]);
  assertClose([noise, predicted], [4.5, 0.1]);
});

Deno.test("each study asks seed by seed for the tasks that it said, and outlives their failure", async () => {
  for (const study of STUDIES) {
    const job = study.job("full");
    const seeds = [];
    const findings = await job.run({
      attempt(_, { seed }) {
        seeds.push(seed);
        return Promise.resolve({ ok: false, error: "Broken." });
      },
    });
    assert.equal(seeds.length, job.tasks);
    assert.deepEqual(seeds, seeds.toSorted((a, b) => a - b));
    assert.deepEqual([...new Set(findings.claims.map(verdictOf))], ["no data"], study.id);
    assert.doesNotMatch(JSON.stringify(findings), /NaN|undefined|Infinity/);
  }
});

Deno.test("a study's tables hold a row for each run, and its claims come from them", async () => {
  const job = findStudy("flocks-reef").job("tiny");
  const { tables: [runs], claims: [calm] } = await job.run(inlineLab());
  assert.deepEqual(runs.columns, ["radius", "noise", "seed", "flockPolarization"]);
  assert.equal(runs.rows.length, job.tasks);
  const [a, b] = runs.rows.filter(({ radius, noise }) => radius === 0 && noise === 0);
  assertClose(calm.ours.value, (a.flockPolarization + b.flockPolarization) / 2);
});

/** Polarization by the setting of a row of the means, with its tolerance. */
const EXPECTED = {
  "flocks-topological": {
    "vicsek,7 nearest,3.5": [0.155, 0.04],
    "yard,7 nearest,3.5": [0.345, 0.05],
  },
  "flocks-vectorial": {
    "vicsek,vectorial,3.5": [0.881, 0.02],
    "yard,vectorial,4.5": [0.173, 0.02],
  },
  "flocks-reef": { "0,0.75": [0.81, 0.13], "2,0.75": [0.35, 0.13], "0,2": [0.22, 0.13] },
};

Deno.test("the variants have their known order", { ignore: !FULL }, async () => {
  for (const [id, expected] of Object.entries(EXPECTED)) {
    const { tables } = await findStudy(id).job("quick").run(inlineLab());
    const means = tables.find(({ name }) => name === "means").rows.map(Object.values);
    for (const [start, [value, tolerance]] of Object.entries(expected)) {
      const row = means.find((cells) => cells.slice(0, -4).join() === start);
      assertClose(row.at(-3), value, tolerance, `${id} at ${start}`);
    }
  }
});
