/** Fits tracks whose parameters are known. Each is written as by `hoik run`, and read back. */
import assert from "node:assert/strict";
import { extendKey, keyedUniform, Random } from "../../../../shared/engine/random.ts";
import { Analysis, MISFIT } from "../../../../shared/lab/fit/analysis.ts";
import { holds } from "../../../../shared/lab/fit/estimate.ts";
import { simulate } from "../../../../shared/lab/fit/job.ts";
import { OBSERVE } from "../../../../shared/lab/fit/observe_task.ts";
import { planFit } from "../../../../shared/lab/fit/plan.ts";
import { summarise } from "../../../../shared/lab/fit/summaries.ts";
import { inlineLab } from "../../../../shared/lab/inline.ts";
import { rawHeader, rawObserver } from "../../../../shared/lab/raw/mod.ts";
import { formatEstimate } from "../../../../shared/lab/report/format.ts";
import { run } from "../../../../shared/lab/run.ts";
import { shareEstimate } from "../../../../shared/lab/stats/mod.ts";
import { modelOf } from "../../../../shared/models/registry.ts";
import { readTracks } from "../../../../shared/tracks/mod.ts";
import { EXAMPLES } from "../../../support/examples.ts";
import { FULL } from "../../../support/sample.ts";

const [RUNS, CASES] = FULL ? [2000, 400] : [600, 80];
/** How many tables the test of fit is tried on, with `HOIK_FULL`. */
const TABLES = 10;
const [BURN_IN, STEPS] = [200, 300];

const SETUPS = {
  "fish.flock": {
    world: {
      source: EXAMPLES["fish.flock"],
      params: { prey: 8, predators: 0, width: 400, height: 400 },
    },
    ranges: { maxSpeed: [1, 5], alignment: [0, 2], cohesion: [0, 2], fear: [0, 2] },
    scaled: true,
    missing: 0,
  },
  "vicsek, with gaps and no scale": {
    world: { model: "vicsek", params: { prey: 12, width: 3, height: 3 } },
    ranges: { noise: [0, 5], radius: [0.2, 1.5], speed: [0.02, 0.1], fear: [0, 5] },
    scaled: false,
    missing: 0.1,
  },
};

/** Fish that go round the middle of their tank, as those of `fish.flock` never do. */
const MILL = `model({ title: "Mill", width: 400, height: 400, edges: "walls" });
  prey({ count: 8, speed: 3, inertia: 0 }, (me) => {
    const out = me.position - vector(200, 200);
    steer("round", rotate(unit(out), PI / 2) + unit(out) * (60 - length(out)) / 60);
  });`;

/** @param missing The share of the rows to drop. They are the same ones in every film. */
function film(world, seed, missing) {
  const raw = { tables: ["trajectories"], every: 2 };
  let text = "";
  const observer = rawObserver(raw, () => (rows) => text += rows);
  run({ ...world, seed, steps: BURN_IN + STEPS, burnIn: BURN_IN }, undefined, observer);
  const rows = text.split("\n").filter((_, row) => keyedUniform(extendKey(1, row)) >= missing);
  const header = rawHeader("trajectories", modelOf(world).info, raw);
  return readTracks(new TextEncoder().encode(header + rows.join("\n")));
}

for (const [name, { world, ranges, scaled, missing }] of Object.entries(SETUPS)) {
  Deno.test(`tracks from known parameters of ${name}`, async (t) => {
    const vary = Object.entries(ranges).map(([name, [low, high]]) => ({ name, low, high }));
    const planOf = (tracks, runs) =>
      planFit({ ...world, tracks, vary, scaled, runs, burnIn: BURN_IN, seed: 2 });
    const plan = planOf(film(world, 1, missing), RUNS);
    const analysis = new Analysis(plan.priors, plan.summaries, await simulate(plan, inlineLab()));
    const fitOf = (tracks) => {
      const { observation, observed } = planOf(tracks, 500);
      // So the table of runs is the one that a fit of these tracks would make.
      assert.deepEqual(observation.schedule, plan.observation.schedule);
      return { ...analysis.fit(observed), observed, wraps: observation.wraps };
    };
    const random = new Random(3);
    const cases = Array.from({ length: CASES }, (_, index) => {
      const truth = vary.map(({ low, high }) => random.between(low, high));
      const params = {
        ...world.params,
        ...Object.fromEntries(vary.map((v, p) => [v.name, truth[p]])),
      };
      const seed = 1000 + index;
      const { posterior, observed, wraps } = fitOf(film({ ...world, params }, seed, missing));
      return { truth, seed, values: params, observed, wraps, ...posterior };
    });
    const fitted = cases.filter(({ estimates }) => estimates);
    const count = (test) => fitted.filter(test).length;
    /** Whether a count is within 3.3 standard errors of a chance, as 999 in 1,000 are. */
    const near = (hits, trials, chance) =>
      Math.abs(hits - chance * trials) <= 3.3 * Math.sqrt(trials * chance * (1 - chance));

    await t.step("about 90% of the 90% intervals hold the truth", () => {
      for (const [p, { name }] of vary.entries()) {
        const hits = count(({ truth, estimates }) => holds(estimates[p], truth[p]));
        const loose = count(({ estimates }) => estimates[p].status === "undetermined");
        const coverage = formatEstimate(shareEstimate(hits, fitted.length));
        const said = `${name}: ${hits} of ${fitted.length}, ${coverage}; ${loose} undetermined`;
        if (FULL) console.log(said);
        assert.ok(near(hits, fitted.length, 0.9), said);
      }
    });

    await t.step("the true model is seldom said not to fit", () => {
      assert.ok(CASES - fitted.length <= 0.04 * CASES, `${fitted.length} of ${CASES} fit`);
    });

    await t.step("fear, with nothing to fear, is undetermined, and the first is not", () => {
      const undetermined = (p) => count(({ estimates }) => estimates[p].status === "undetermined");
      assert.ok(undetermined(3) > 0.9 * fitted.length, `${undetermined(3)}`);
      assert.ok(undetermined(0) < 0.3 * fitted.length, `${undetermined(0)}`);
    });

    if (world.source === undefined) return;
    // The p of the test of fit holds only if tracks are like any other run of the table.
    await t.step("a run's tracks have the measures that the fit takes of that run", () => {
      const crossing = cases.filter(({ wraps }) => wraps);
      if (FULL) console.log(`${crossing.length} of ${CASES} films cross an edge`);
      assert.ok(crossing.length > 0.9 * CASES, `${crossing.length}`);
      for (const draw of crossing) {
        const direct = summarise(plan.summaries, OBSERVE.perform(plan.inputOf(draw)));
        direct.forEach((value, j) => assert.ok(Math.abs(value / draw.observed[j] - 1) < 1e-6));
      }
    });

    if (FULL) {
      await t.step("over many tables, one true run in 100 is said not to fit", async () => {
        const runs = await simulate(planOf(film(world, 1, missing), TABLES * RUNS), inlineLab());
        const tableAt = (index) => runs.slice(index % TABLES * RUNS).slice(0, RUNS);
        let refused = 0;
        for (let index = 0; index < TABLES; index++) {
          const { table, test } = new Analysis(plan.priors, plan.summaries, tableAt(index));
          const misfits = (all) => all.filter((one) => test.of(table.standardise(one)).p < MISFIT);
          const fresh = misfits(tableAt(index + 1).map(({ summaries }) => summaries)).length;
          const filmed = misfits(cases.map(({ observed }) => observed)).length;
          console.log(`table ${index + 1} refuses ${fresh} of the next, and ${filmed} films`);
          refused += fresh;
        }
        console.log(`${refused} of ${runs.length} runs are refused`);
        // A table's threshold is itself a sample of as many runs, which doubles the variance.
        const error = Math.sqrt(2 * runs.length * MISFIT * (1 - MISFIT));
        assert.ok(Math.abs(refused - MISFIT * runs.length) <= 3.3 * error, `${refused}`);
      });
    }

    await t.step("tracks of another model are said not to fit", () => {
      const mills = Array.from({ length: 20 }, (_, i) => fitOf(film({ source: MILL }, i, 0)));
      const refused = mills.filter(({ posterior }) => posterior === undefined).length;
      if (FULL) console.log(`${refused} of 20 mills are refused`);
      assert.ok(refused > 10, `${refused}`);
    });
  });
}
