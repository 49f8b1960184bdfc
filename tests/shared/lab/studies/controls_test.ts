/** Negative controls: each kind of claim is given data without what it claims, and must not hold. */
import assert from "node:assert/strict";
import { Random } from "../../../../shared/engine/random.ts";
import { evolveJob } from "../../../../shared/lab/evolve/mod.ts";
import { verdictOf } from "../../../../shared/lab/stats/mod.ts";
import { loopClaims, loopStages } from "../../../../shared/lab/studies/flocks/hysteresis.ts";
import { findElasticities } from "../../../../shared/lab/studies/hoik/elasticities.ts";
import { findGlobal } from "../../../../shared/lab/studies/hoik/global.ts";
import { hypercube, oneAtATime } from "../../../../shared/lab/studies/hoik/protocols.ts";
import { OBSERVE, paramsOf } from "../../../../shared/lab/studies/hoik/tasks.ts";
import { findStudy } from "../../../../shared/lab/studies/registry.ts";
import { FULL } from "../../../support/sample.ts";

const holds = (claim) => ["reproduced", "supported"].includes(verdictOf(claim));

/** The labels of the claims that match and hold. Some must match. */
function holding({ claims }, pattern) {
  const matching = claims.filter(({ label }) => pattern.test(label));
  assert.ok(matching.length > 0, `No claim matches ${pattern}`);
  return matching.filter(holds).map(({ label }) => label);
}

/** A lab whose results come from a formula, and from noise that only equal tasks share. */
function scripted(resultOf) {
  const random = new Random(1);
  const noise = () => random.normal();
  const results = new Map();
  return {
    attempt(_, input) {
      const key = JSON.stringify(input);
      if (!results.has(key)) results.set(key, resultOf(input, noise));
      return Promise.resolve({ ok: true, result: results.get(key) });
    },
  };
}

const SAMPLE = OBSERVE.perform({ params: {}, seed: 1, steps: 100, burnIn: 0 });
const DEFAULTS = paramsOf({});

/** An experiment on hoiks whose metrics are formulas of the factors, as multiples of their defaults. */
function hoikOutcome(experiment, metricsOf) {
  const random = new Random(1);
  const groups = experiment.settings.map((setting) =>
    Array.from({ length: experiment.seeds }, (_, i) => {
      const times = (name) => paramsOf(setting.params)[name] / DEFAULTS[name];
      const noise = () => 1 + 0.1 * random.normal();
      const metrics = {
        ...Object.fromEntries(Object.keys(SAMPLE.metrics).map((name) => [name, noise()])),
        ...metricsOf(times, noise),
      };
      return { ...SAMPLE, metrics, setting, seed: (setting.seed ?? 1) + i };
    })
  );
  return { ...experiment, groups };
}

function correlations(metricsOf) {
  const outcome = hoikOutcome(hypercube("full"), metricsOf);
  return findGlobal(outcome.groups.slice(0, 24).flat(), outcome, 40);
}

Deno.test("a correlation does not hold without its cause, or with only a trace of it", () => {
  const spacing = (cohesion) =>
    correlations((times, noise) => ({ spacing: noise() - cohesion * times("cohesion") }));
  assert.deepEqual(holding(spacing(0.22), /with cohesion/), ["spacing with cohesion"]);
  assert.deepEqual(holding(spacing(0), / with (?!slowSpeed|the hoiks)/), []);
  const trace = spacing(0.05).claims.find(({ label }) => label === "spacing with cohesion");
  assert.ok(trace.ours.value < -0.04, "The value alone is within the tolerance.");
  assert.equal(verdictOf(trace), "inconclusive");
});

Deno.test("a significant correlation does not hold as not significant", () => {
  const found = correlations((times, noise) => ({ spacing: noise() + 0.15 * times("slowSpeed") }));
  const { ours } = found.claims.find(({ label }) => label === "spacing with slowSpeed");
  assert.ok(ours.value > 0.245 && ours.value < 0.45, `${ours.value}`);
  assert.deepEqual(holding(found, /^spacing with (slowSpeed|the hoiks)/), []);
});

Deno.test("an elasticity, or a model's agreement with it, does not hold without its cause", () => {
  const found = (power) => {
    const outcome = hoikOutcome(oneAtATime("full"), (times, noise) => ({
      timeLarge: 0.1 * noise() * times("avoidance") ** power,
    }));
    return findElasticities(outcome.groups[0], outcome, 40);
  };
  assert.deepEqual(holding(found(-3.2), /^Elasticity/), ["Elasticity of timeLarge in avoidance"]);
  assert.deepEqual(holding(found(0), /^Elasticity|correlation|^Slope/), []);
});

Deno.test("with cohesion taken out of the real model, spacing with cohesion does not hold", {
  ignore: !FULL,
}, async () => {
  const attempt = (kind, input) => {
    const result = kind.perform({ ...input, params: { ...input.params, cohesion: 0 } });
    return Promise.resolve({ ok: true, result });
  };
  assert.deepEqual(holding(await findStudy("hoik").job("quick").run({ attempt }), /cohesion/), []);
});

const FIRST = { centroid: 91.3, nearest: 43.5, random: 69.7, peripheral: 73 };
const escape = (scoreOf) =>
  findStudy("escape").job("full").run(
    scripted(({ params }, noise) => scoreOf({ attack: "nearest", ...params }, noise)),
  );

Deno.test("where no gene matters, nothing that evolution is said to do holds", async (t) => {
  const findings = await escape(({ attack }, noise) => FIRST[attack] + noise());

  await t.step("although the levels do, and peripheral ends within its tolerance", () => {
    assert.equal(
      holding(findings, /^(centroid|nearest|random|peripheral), generation 0$/).length,
      5,
    );
    const last = findings.claims.find(({ label }) => label === "peripheral, generation 30");
    assert.ok(holds({ ...last, effect: undefined }));
    assert.deepEqual(holding(findings, /^(nearest|random|peripheral), generation [13]0/), []);
  });

  await t.step("no gene ends high or low, or converges by more than drift", () => {
    assert.deepEqual(holding(findings, /^Final (dodge|wiggle|repel)|within a trial/), []);
    assert.deepEqual(holding(findings, /^Gain under nearest,|^Other attacks/), []);
  });

  await t.step("a trial is judged once, and one alone decides nothing", () => {
    const measured = findings.claims.filter(({ group }) => /recorded mean/i.test(group));
    assert.equal(new Set(measured.map(({ ours }) => ours.value)).size, measured.length);
    assert.equal(measured.filter(({ label }) => /1500|3000/.test(label)).length, 2);
    const single = findings.claims.filter(({ group }) => /one trial each/.test(group));
    assert.deepEqual(single.filter((one) => !/inconclusive|no data/.test(verdictOf(one))), []);
  });
});

Deno.test("where attacks are alike and genes decide, the claims on genes hold, and no others", async () => {
  const findings = await escape(({ dodge = 0, wiggle = 0 }, noise) =>
    20 * (dodge + wiggle) ** 2 + Math.abs(noise())
  );
  assert.equal(holding(findings, /^Final (dodge|wiggle)/).length, 2);
  assert.deepEqual(
    holding(findings, /^Final fitness|^Other attacks|^Polarization under|^\w+, generation 30/),
    [],
  );
});

Deno.test("an evolution's gain needs a cause, and more than one trial", async () => {
  const verdict = async (trials, slope) => {
    const job = evolveJob({ model: "escape", trials, generations: 8, population: 12 });
    const lab = scripted(({ params }, noise) => 5 + slope * params.dodge + noise());
    return verdictOf((await job.run(lab)).claims[0]);
  };
  assert.equal(await verdict(5, 80), "supported");
  assert.equal(await verdict(5, 0), "inconclusive");
  assert.equal(await verdict(1, 80), "inconclusive");
});

Deno.test("where no setting matters, no difference between flocks holds", async () => {
  const lab = scripted(({ params, stages = [params] }, noise) =>
    stages.map((at, stage) => {
      const order = 1 / (1 + (at.noise / (params.schools ? 1 : 4)) ** 4) + 0.01 * noise();
      return {
        stage,
        ...at,
        polarization: order,
        flockPolarization: order,
        binder: (1 + order) / 3,
      };
    })
  );
  const differences = [];
  for (const name of ["topological", "vectorial", "reef", "binder"]) {
    const { claims } = await findStudy(`flocks-${name}`).job("quick").run(lab);
    differences.push(...claims.filter(({ criterion }) => criterion.strict));
  }
  assert.equal(differences.filter(({ ours }) => ours.low !== undefined).length, 13);
  assert.deepEqual(differences.filter(holds), []);
});

Deno.test("a school with no memory fails the claims of the way down", () => {
  const widths = [0, 0.5, 1, 1.5, 2, 3, 2, 1.5, 1, 0.5, 0];
  const rows = [1, 2, 3].flatMap((seed) =>
    widths.map((orientationWidth, stage) => {
      const [polarization, angularMomentum] = orientationWidth > 1.5 ? [0.9, 0.1] : [0.1, 0.9];
      return { seed, stage, orientationWidth, polarization, angularMomentum, spread: 5 };
    })
  );
  const claims = loopClaims(loopStages(rows));
  assert.equal(holding({ claims }, /^Going up, .* at radius/).length, 4);
  assert.deepEqual(holding({ claims }, /^Going down/), []);
});
