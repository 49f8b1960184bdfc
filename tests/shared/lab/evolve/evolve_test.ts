import assert from "node:assert/strict";
import { Random } from "../../../../shared/engine/random.ts";
import { nextGeneration, ranked, weightsOf } from "../../../../shared/lab/evolve/breed.ts";
import {
  drift,
  evolve,
  evolveJob,
  generationRows,
  planOf,
} from "../../../../shared/lab/evolve/mod.ts";
import { run } from "../../../../shared/lab/run.ts";
import { mean } from "../../../../shared/lab/stats/mod.ts";
import { readScenario } from "../../../../shared/scenario/read.ts";
import { assertClose } from "../../../support/near.ts";

/** A lab whose fitness is a formula, so that the best genes are known. It keeps what it was asked. */
function formulaLab(fitnessOf) {
  const inputs = [];
  const attempt = (_, input) => {
    inputs.push(input);
    const result = fitnessOf(input.params);
    return Promise.resolve(result === undefined ? { ok: false, error: "" } : { ok: true, result });
  };
  return { inputs, attempt };
}

const realLab = {
  attempt: (kind, input) => Promise.resolve({ ok: true, result: kind.perform(input) }),
};
const finalMean = (trials, name) =>
  mean(trials.flatMap((past) => past.at(-1).individuals.map(({ genes }) => genes[name])));

/** Parents whose genes all equal their place in the list over ten. */
const parentsOf = (plan, fitnesses) =>
  fitnesses.map((fitness, i) => ({
    fitness,
    genes: Object.fromEntries(plan.genes.map(({ name }) => [name, i / 10])),
  }));

Deno.test("with nothing asked, the plan is the paper's", () => {
  const { params: _, genes, ...plan } = planOf();
  assert.equal(
    genes.map(({ name }) => name).join(),
    "separation,cohesion,alignment,dodge,repel,wiggle",
  );
  assert.ok(genes.every(({ min, max }) => min === 0 && max === 1));
  assert.deepEqual(plan, {
    ...{ model: "escape", pieces: [], metric: "survivors", goal: "max", steps: 2000, burnIn: 1999 },
    ...{ population: 30, generations: 30, elite: 2, mutationRate: 0.3, mutationStep: 0.1 },
    ...{ repeats: 1, trials: 1, seed: 1 },
  });
  assert.equal(evolveJob({ trials: 5 }).tasks, 18_600 / 4);
  assert.equal(planOf({ steps: 50 }).burnIn, 49);
  assert.equal(planOf({ measure: "mean" }).burnIn, 0);
});

Deno.test("an empty, wrong or absurd plan is refused with its cause", () => {
  const cases = [
    [{ genes: [] }, /nothing to evolve/],
    [{ model: "hoik", genes: ["cohesion"] }, /Name the metric/],
    [{ genes: ["repell"] }, /Did you mean "repel"/],
    [{ genes: ["attack"] }, /is a choice/],
    [{ genes: ["repel", "Repel"] }, /named twice/],
    [{ genes: [{ name: "repel", min: 0.5, max: 0.5 }] }, /from 0.5 to 0.5/],
    [{ genes: [{ name: "repel", max: 2 }] }, /from 0 to 1/],
    [{ population: 4, elite: 4 }, /no room for children/],
    [{ steps: 10, burnIn: 10 }, /burn-in/],
    [{ measure: "final", burnIn: 3 }, /no burn-in/],
    [{ population: 1000, generations: 5000 }, /5,001,000 runs/],
    [{ steps: 1e9, trials: 100 }, /years of one core/],
  ];
  for (const [request, message] of cases) {
    assert.throws(() => evolveJob(request), { name: "InputError", message });
  }
});

Deno.test("parents are drawn by fitness, differ, and swap their genes at one cut", () => {
  const plan = { ...planOf({ mutationRate: 0 }), population: 6002 };
  const parents = parentsOf(plan, [10, 30, 60]);
  const [second, best, ...children] = nextGeneration(plan, parents, new Random(1));
  assert.deepEqual([second, best], [parents[1].genes, parents[2].genes]);
  const [firsts, cuts] = [[0, 0, 0], [0, 0, 0, 0, 0, 0]];
  for (let i = 0; i < children.length; i += 2) {
    const [a, b] = [children[i], children[i + 1]].map(Object.values);
    const cut = a.findIndex((value) => value !== a[0]);
    assert.deepEqual(a, a.map((_, at) => at < cut ? a[0] : b[0]));
    assert.deepEqual(b, b.map((_, at) => at < cut ? b[0] : a[0]));
    firsts[a[0] * 10] += 1 / 3000;
    cuts[cut] += 1 / 3000;
  }
  assertClose(firsts, [0.1, 0.3, 0.6], 0.03);
  assertClose(cuts, [0, 0.2, 0.2, 0.2, 0.2, 0.2], 0.03);
});

Deno.test("three genes in ten mutate, evenly by up to a tenth", () => {
  const plan = planOf({ population: 1000, elite: 0 });
  const [parent] = parentsOf(plan, [1, 1, 1, 1, 1, 1]).slice(-1);
  const changes = nextGeneration(plan, [parent, parent], new Random(1))
    .flatMap(Object.values).map((value) => value - 0.5).filter((change) => change !== 0);
  assertClose(changes.length / 6000, 0.3, 0.02);
  const sizes = changes.map(Math.abs);
  assertClose([mean(changes), mean(sizes), Math.max(...sizes)], [0, 0.05, 0.1], 0.004);
});

Deno.test("ranking is stable, and negative, minimised and missing fitness have their places", () => {
  const scored = [2, null, -1, 2, null].map((fitness, index) => ({ fitness, index }));
  const order = (goal) => ranked({ goal }, scored).map(({ index }) => index);
  assert.deepEqual([order("max"), order("min")], [[1, 4, 2, 0, 3], [1, 4, 0, 3, 2]]);
  assertClose(weightsOf("max", [1, 3, null]), [1, 3, 0], 2e-8);
  assertClose(weightsOf("max", [-2, 3, null]), [0, 5, 0], 2e-8);
  assertClose(weightsOf("min", [-2, 3, 1]), [5, 0, 2], 2e-8);
});

Deno.test("evolution finds a known best, up or down, past failures and among whole numbers", async () => {
  const miss = ({ repel }) => Math.abs(repel - 0.8);
  const cases = [
    [{}, (genes) => -miss(genes)],
    [{ goal: "min", genes: ["repel"], population: 15, elite: 0 }, miss],
    [{}, (genes) => genes.repel < 0.5 ? undefined : -miss(genes)],
  ];
  for (const [request, fitnessOf] of cases) {
    const plan = planOf({ trials: 2, ...request });
    const trials = await evolve(formulaLab(fitnessOf), plan);
    assertClose(finalMean(trials, "repel"), 0.8, 0.05);
    assert.ok(trials.flat().every(({ individuals }) => individuals.length === plan.population));
  }
  const lab = formulaLab(({ predators }) => -Math.abs(predators - 3));
  const trials = await evolve(lab, planOf({ genes: [{ name: "predators", min: 1, max: 4 }] }));
  assertClose(finalMean(trials, "predators"), 3, 0.3);
  assert.deepEqual(
    new Set(lab.inputs.map(({ params }) => params.predators)),
    new Set([1, 2, 3, 4]),
  );
});

Deno.test("every run has a fresh seed, and a longer plan begins with a shorter one", async () => {
  const lab = formulaLab(({ dodge }) => dodge);
  const request = { population: 5, repeats: 2 };
  const long = await evolve(lab, planOf({ ...request, generations: 6, trials: 2 }));
  assert.equal(new Set(lab.inputs.map(({ seed }) => seed)).size, 2 * 7 * 5 * 2);
  const [short] = await evolve(lab, planOf({ ...request, generations: 3 }));
  assert.deepEqual(short, long[0].slice(0, 4));
});

Deno.test("drift is evolution with equal fitness, and narrows the genes from 0.28 to 0.18", async () => {
  const plan = planOf({ trials: 20 });
  const trials = drift(plan);
  const [level] = await evolve(formulaLab(() => 1), { ...plan, trials: 1 });
  assert.deepEqual(generationRows(plan, trials[0]), generationRows(plan, level));
  const spread = (at) =>
    mean(
      generationRows(plan, trials.map((past) => past[at]))
        .flatMap((row) => plan.genes.map(({ name }) => row[`${name}_sd`])),
    );
  assertClose([spread(0), spread(30)], [0.28, 0.18], 0.02);
});

Deno.test("any individual's run, and the scenario of the fittest, repeat its score", async () => {
  const job = evolveJob({
    ...{ model: "hoik", params: { prey: 20 }, genes: ["alignment"], metric: "spacing" },
    ...{ steps: 30, burnIn: 5, population: 3, generations: 1, repeats: 2 },
  });
  const { tables, files } = await job.run(realLab);
  const { rows } = tables.find(({ name }) => name === "runs");
  assert.equal(rows.length, job.tasks);
  for (const row of rows) assert.equal(run(job.runOf(row)).metrics.spacing, row.score);
  const best = run({ ...readScenario(files["best.json"]), steps: 30, burnIn: 5 });
  assert.equal(best.metrics.spacing, rows.at(-2).score);
});

Deno.test("a job whose runs all fail still has findings, and no fittest", async () => {
  const findings = await evolveJob({ population: 3, generations: 2 }).run(formulaLab(() => {}));
  assert.deepEqual([findings.claims[0].ours, findings.files], [{ value: null }, {}]);
});

Deno.test("an evolution says when its fitness is flat or missing", async () => {
  const job = evolveJob({ population: 3, generations: 1 });
  const cautionsAt = async (scoreOf) => {
    const attempt = (_, { seed }) => Promise.resolve({ ok: true, result: scoreOf(seed) });
    return (await job.run({ attempt })).cautions.join("|");
  };
  assert.match(await cautionsAt(() => 0), /^Every individual scored 0 for survivors/);
  assert.match(await cautionsAt(() => null), /^6 individuals of 6 had no fitness/);
  assert.equal(await cautionsAt((seed) => seed), "");
});
