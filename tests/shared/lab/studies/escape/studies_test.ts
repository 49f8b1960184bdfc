import assert from "node:assert/strict";
import { renderReport } from "../../../../../server/lab/report.ts";
import { roundSeed } from "../../../../../shared/lab/evolve/mod.ts";
import { inlineLab } from "../../../../../shared/lab/inline.ts";
import { run } from "../../../../../shared/lab/run.ts";
import { mean, NEGATIVE, POSITIVE, verdictOf } from "../../../../../shared/lab/stats/mod.ts";
import { STUDIES } from "../../../../../shared/lab/studies/escape/mod.ts";
import { compared, hypothesis } from "../../../../../shared/lab/studies/escape/words.ts";
import { findStudy } from "../../../../../shared/lab/studies/registry.ts";
import { assertClose } from "../../../../support/near.ts";
import { FULL } from "../../../../support/sample.ts";

/** A lab whose rounds score by a formula, so that the right findings are known. */
function scripted(scoreOf) {
  const attempt = (_, input) => {
    const result = scoreOf({ attack: "nearest", predators: 1, ...input.params }, input);
    return Promise.resolve(result === null ? { ok: false, error: "Broken" } : { ok: true, result });
  };
  return { attempt };
}

const findingsOf = (id, scoreOf, size = "tiny") => findStudy(id).job(size).run(scripted(scoreOf));
const claimOf = ({ claims }, label) => claims.find((claim) => claim.label === label);
const rowsOf = ({ tables }, name) => tables.find((table) => table.name === name).rows;

function assertWorded(findings) {
  const { tables: _, files: __, protocol: ___, ...shown } = findings;
  assert.doesNotMatch(JSON.stringify(shown), /NaN|undefined|Infinity/);
}

Deno.test("every escape study runs at its tiny size, through to its findings", async (t) => {
  const shared = inlineLab();
  for (const study of STUDIES) {
    await t.step(study.id, async () => {
      const job = study.job("tiny");
      let asked = 0;
      const findings = await job.run({
        async attempt(kind, input) {
          asked++;
          const attempt = await shared.attempt(kind, input);
          assert.ok(attempt.ok, attempt.error);
          return attempt;
        },
      });
      assert.equal(asked, job.tasks);
      assertWorded(findings);
      if (FULL || study.id === "escape-cross") {
        const html = await renderReport(findings, { version: "0", size: "tiny", failures: [] });
        assert.match(html, /<svg/);
      }
      if (study.id !== "escape") return;
      const last = rowsOf(findings, "generations").filter(({ generation }) => generation === 2);
      for (const attack of ["centroid", "nearest", "random", "peripheral"]) {
        const scenario = JSON.parse(findings.files[`fittest-${attack}.json`]);
        const best = Math.max(
          ...last.filter((row) => row.attack === attack).map((row) => row.best),
        );
        assert.equal(scenario.params.attack, attack);
        assert.equal(run({ ...scenario, steps: 200, burnIn: 199 }).metrics.survivors, best);
      }
    });
  }
});

Deno.test("the full study has the paper's 18,600 rounds and its sensitivity trials", () => {
  const sensitivity = 21 * (8 * 30 + 50);
  const [occluded, described, formation] = [600, 120, 60];
  const { tasks } = findStudy("escape").job("full");
  assert.equal(tasks, 18_600 + sensitivity + occluded + described + formation);
});

Deno.test("the study's verdicts follow its rounds", async () => {
  const means = { centroid: 91, nearest: 44, random: 70, peripheral: 60 };
  const findings = await findingsOf(
    "escape",
    (params) => params.variant ? 3 : means[params.attack],
  );
  const expected = {
    "centroid, generation 0": [91, "reproduced"],
    "peripheral, generation 0": [60, "not reproduced"],
    "nearest, generation 2": [44, "not reproduced"],
    "Final fitness, centroid minus the highest other": [21, "reproduced"],
    "Final fitness, nearest minus the lowest other": [-16, "reproduced"],
    "Gain under nearest, minus the largest other": [0, "not reproduced"],
    "random, generation 0, described": [3, "not reproduced"],
    "random, generation 0, occlusion at 2°": [70, "reproduced"],
    "Gain with perception 300, as a share of the usual gain": [null, "no data"],
  };
  for (const [label, wanted] of Object.entries(expected)) {
    const claim = claimOf(findings, label);
    assert.deepEqual([claim.ours.value, verdictOf(claim)], wanted, label);
  }
  assert.match(claimOf(findings, "nearest, generation 2").note, /of generation 30/);
  assert.deepEqual(findings.claims.filter(({ label }) => label.endsWith("generation 1")), []);
  assert.match(JSON.stringify(findings.sections), /under centroid, nearest, random and peripheral/);
});

Deno.test("the cross table plays each trial's fittest on seeds that no evolution used", async () => {
  const score = ({ attack, repel }) => 10 * (attack === "centroid" ? repel : 1 - repel);
  const findings = await findingsOf("escape-cross", score);
  const individuals = rowsOf(await findingsOf("escape", score), "individuals");
  const used = new Set(individuals.map(({ seed }) => seed));
  const rounds = rowsOf(findings, "rounds");
  assert.equal(rounds.length, 5 * 4 * 2 * 2);
  for (const { evolvedAgainst, trial, seed, repel } of rounds) {
    assert.equal(used.has(seed), evolvedAgainst === "nothing");
    if (evolvedAgainst === "nothing") continue;
    const fittest = individuals.findLast((one) =>
      one.attack === evolvedAgainst && one.trial === trial
    );
    assert.equal(repel, fittest.repel);
  }
  const lead = claimOf(findings, "Under centroid, its own prey minus the mean of the other three");
  assert.ok(lead.ours.value > 0);
  assertClose(findings.claims.at(-1).ours.value, 0);
  assert.match(JSON.stringify(findings.sections), /8 of the 8 fittest score the same/);
  const lucky = await findingsOf("escape-cross", (_, { seed }) => seed);
  assert.match(JSON.stringify(lucky.sections), /0 of the 8 fittest score the same/);
});

Deno.test("prey evolved in a setting meet the other two kinds there, on fresh seeds", async () => {
  const score = ({ start, repel }) => 10 * (start === "scattered" ? repel : 1 - repel);
  const findings = await findingsOf("escape-starts", score);
  const [individuals, rounds] = ["individuals", "fresh-rounds"].map((name) =>
    rowsOf(findings, name)
  );
  const used = new Set(individuals.map(({ seed }) => seed));
  assert.ok(rounds.every(({ seed }) => !used.has(seed)));
  assert.equal(new Set(rounds.map(({ seed }) => seed)).size, 2 * 4);
  const repels = (rows) => rows.map(({ repel }) => repel).sort();
  const bred = (setting, generation) =>
    repels(individuals.filter((one) => one.setting === setting && one.generation === generation));
  const kinds = {
    unevolved: bred("scattered", 0),
    "main experiment": bred("main experiment", 2),
    "evolved there": bred("scattered", 2),
  };
  for (const [prey, wanted] of Object.entries(kinds)) {
    const played = rounds.filter((one) => one.setting === "scattered" && one.prey === prey);
    assert.deepEqual(repels(played), wanted, prey);
  }
  const lead = (start) =>
    claimOf(findings, `${start}: evolved there minus main experiment`).ours.value;
  assertClose(
    lead("scattered"),
    10 * (mean(kinds["evolved there"]) - mean(kinds["main experiment"])),
  );
  assert.ok(lead("scattered") > 0);
  assertClose(lead("jittered"), 0);
});

Deno.test("a longer evolution's rise is found under the attack that has it", async () => {
  const plan = { seed: 1 };
  const late = new Set(
    [1, 2].flatMap((trial) => [0, 1, 2, 3].map((i) => roundSeed(plan, trial, 3, i))),
  );
  const findings = await findingsOf(
    "escape-longer",
    ({ attack }, { seed }) => attack === "random" && late.has(seed) ? 9 : 1,
  );
  // A level is the mean of two generations, so half of the last one's leap shows.
  assert.deepEqual(findings.claims.slice(0, 5).map(({ ours }) => ours.value), [0, 0, 4, 0, 1]);
});

Deno.test("a pack's catches are counted per predator, and a world's per flock", async () => {
  const pack = await findingsOf(
    "escape-pack",
    ({ prey, predators, teamwork }) => prey - predators * (teamwork === "split" ? 2 : 1),
  );
  assert.deepEqual(pack.claims.slice(0, 3).map(({ ours }) => ours.value), [0, 1, 0]);
  const worlds = await findingsOf("escape-worlds", ({ prey, width }) => prey - (width ? 1 : 8));
  for (const setting of ["2× sides", "4× filled"]) {
    assert.equal(claimOf(worlds, `Evolved prey caught, ${setting} minus usual`).ours.value, -7);
  }
});

Deno.test("a study whose rounds all fail still has findings, and they say no data", async () => {
  for (const { id } of STUDIES) {
    const findings = await findingsOf(id, () => null);
    assertWorded(findings);
    assert.equal(verdictOf(findings.claims[0]), "no data", id);
  }
});

Deno.test("a difference is given a direction only if its interval has one", () => {
  assert.equal(compared([4, 5, 6]), "higher by 5 (2.5 to 7.5)");
  assert.equal(compared([-4, -5, -6]), "lower by 5 (2.5 to 7.5)");
  assert.equal(compared([0, 1, 2]), "not clearly different, at 1 (−1.5 to 3.5)");
});

Deno.test("a hypothesis about a sign is not supported by noise that has it", () => {
  const verdicts = (criterion) =>
    [[4, 5, 6], [0, 1, 2], [-2, -1, 0], [-6, -5, -4]]
      .map((values) => verdictOf(hypothesis("", "", "", values, criterion)) === "supported");
  assert.deepEqual(verdicts(POSITIVE), [true, false, false, false]);
  assert.deepEqual(verdicts(NEGATIVE), [false, false, false, true]);
});
