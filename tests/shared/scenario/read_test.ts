import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { arenaFrom, scenarioOf } from "../../../shared/arena/scenarios.ts";
import { InputError } from "../../../shared/engine/errors.ts";
import { hashSnapshot } from "../../../shared/engine/snapshot.ts";
import { run } from "../../../shared/lab/run.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { readScenario } from "../../../shared/scenario/read.ts";
import { resolveScenario, worldOf } from "../../../shared/scenario/scenario.ts";
import { writeScenario } from "../../../shared/scenario/write.ts";

const fixture = (name) => Deno.readTextFileSync(new URL(`../../fixtures/${name}`, import.meta.url));
const CLEAN = fixture("scenario_1.json");

Deno.test("a version 1 scenario opens whole, and is written back the same", () => {
  const scenario = readScenario(CLEAN);
  const { model, seed, params, settings, pieces } = scenario;
  assert.deepEqual([model, seed, params.avoidance, params.cohesion], ["hoik", 7, 0.35, 0.2]);
  assert.deepEqual([settings.mode, settings.roundSeconds, settings.generatedNames], [
    "hunt",
    45,
    true,
  ]);
  assert.deepEqual(pieces[0], { kind: "predator", x: 300.5, y: 200 });
  const { predators, obstacles } = worldOf(scenario);
  assert.deepEqual([predators.count, obstacles.count, obstacles.x[4]], [3, 5, 1100]);
  assert.deepEqual(readScenario(writeScenario(scenario)), scenario);
});

Deno.test("a version 2 scenario keeps every setting, and an export names that version", () => {
  const text = fixture("scenario_2_settings.json");
  const scenario = readScenario(text);
  assert.deepEqual(scenario.settings, { ...scenario.settings, ...JSON.parse(text).settings });
  assert.deepEqual(readScenario(writeScenario(scenario)), scenario);
  assert.equal(JSON.parse(writeScenario(readScenario(CLEAN))).version, 2);
});

Deno.test("a version 1 scenario with a state opens at that state", () => {
  const world = worldOf(readScenario(fixture("scenario_1_state.json")));
  assert.deepEqual([world.steps, world.prey.count], [30, 3]);
});

Deno.test("a file as people save it gives the same scenario as a clean one", () => {
  const utf16 = Buffer.from(`\uFEFF${CLEAN}`, "utf16le");
  const forms = {
    mark: Buffer.from(`\uFEFF${CLEAN}`),
    crlf: CLEAN.replaceAll("\n", "\r\n"),
    utf16le: utf16,
    utf16be: Buffer.from(utf16).swap16(),
    comments: `// Tuesday {[\n${CLEAN.replace('"seed"', '/* lucky */ "seed"')}`,
    commas: CLEAN.replace(/(["\de}\]])(\s+[}\]])/g, "$1,$2"),
    upper: CLEAN.replace(/"\w+"/g, (word) => word.toUpperCase()),
    snake: CLEAN.replace("roundSeconds", "round_seconds"),
    quoted: CLEAN.replace(/: ([\d.]+|true)/g, ': "$1"'),
    decimalComma: CLEAN.replace("0.35", '"0,35"'),
  };
  for (const [name, file] of Object.entries(forms)) {
    assert.notEqual(file, CLEAN, name);
    assert.deepEqual(readScenario(file), readScenario(CLEAN), name);
  }
  // No avoidance is 1250, so this has one meaning.
  assert.equal(readScenario(CLEAN.replace("0.35", '"1.250"')).params.avoidance, 1.25);
});

Deno.test("a mistake gets its place and the likely fix", () => {
  const cases = [
    ["avoidance", "avoidence", /^Line 5, column 27: Unknown parameter .* mean "avoidance"/],
    ['"hoik"', '"hoyk"', /^Line 3, column 12: .* mean "hoik"/],
    ['"params"', '"parms"', /^Line 5, column 3: .* mean "params"/],
    ['"hunt"', '"hunts"', /^Line 6, .* mean "hunt"/],
    ['"obstacle"', '"obstacel"', /^Line 9, .* mean "obstacle"/],
    ["1250", '"1,250"', /^Line 5, .*could be 1250 or 1\.25/],
    ['"prey": 40', '"prey": "1.000"', /^Line 5, column 23: "1\.000" could be 1000 or 1\./],
    ["1100", '"1.100"', /^Line 9, .*could be 1100 or 1\.1\. .*without quotes/],
    ["0.35", "0,35", /^Line 5, column 40: .*write 0\.35\./],
    ["1250", "1,250", /^Line 5, .*write 1\.250 or 1250\./],
    ["0.35", "null", /^Line 5, .*"avoidance" to null/],
    ["1250", "150", /^Line 5, .*twice the margin/],
    ["1100", "1300", /^Line 9, .*"x" to 1300: expected a number from 0 to 1250/],
    [', "y": 200', "", /^Line 8, .*no "y"/],
    ['"prey": 40', '"prey": 40, "Prey": 50', /^Line 5, .*"prey" is given twice/],
    ['"seed": 7,', '"seed": 7', /^Line 5, column 3: Expected a comma/],
    ['"model"', "“model”", /^Line 3, .*straight double quotes/],
    ['"version": 1', '"weather": 3, "version": 3', /^Line 2, .*newer Hoik Arena/],
    ["true", '"maybe"', /^Line 6, .*expected true or false/],
    [CLEAN, " // nothing\n", /empty/],
    [CLEAN, "[".repeat(100_000), /nest 8 deep/],
    [CLEAN, `[${"0,".repeat(200_000)}]`, /200000 words/],
    [CLEAN, '{"__proto__": {"seed": 1}}', /Unknown field "__proto__"/],
  ];
  for (const [from, to, message] of cases) {
    assert.throws(() => readScenario(CLEAN.replace(from, to)), { name: "InputError", message });
  }
});

Deno.test("no edit of a file makes anything but a scenario or an InputError", async () => {
  const text = fixture("scenario_1_state.json");
  const bits = fc.constantFrom(...'{}[]",:-.0e9 Ax/*', "null", "true", "[]", "{}", "");
  const edits = fc.property(fc.nat(text.length), fc.nat(12), bits, (at, cut, insert) => {
    try {
      worldOf(readScenario(text.slice(0, at) + insert + text.slice(at + cut)));
    } catch (error) {
      assert.ok(error instanceof InputError, error.stack);
    }
  });
  await fc.assert(edits, { seed: 5, numRuns: 1000 });
});

for (const { info } of MODELS) {
  Deno.test(`${info.id}: a scenario with the present state goes on as the arena does`, () => {
    const arena = arenaFrom(resolveScenario({ model: info.id, seed: 3 }));
    for (let tick = 0; tick < 12; tick++) arena.advance();
    const saved = readScenario(writeScenario(scenarioOf(arena, true)));
    for (let step = 0; step < 5; step++) arena.simulation.step();
    assert.equal(run({ ...saved, steps: 5 }).hash, hashSnapshot(arena.simulation.snapshot()));
  });
}

Deno.test("a state that is not its world's is refused", () => {
  const saved = readScenario(fixture("scenario_1_state.json"));
  const refuse = (change, message) =>
    assert.throws(() => worldOf({ ...saved, state: { ...saved.state, ...change } }), { message });
  refuse({ "prey.x": undefined }, /"prey.x" is missing/);
  refuse({ "prey.x": ["f64", new Uint8Array(8)] }, /differ in length/);
  refuse({ "prey.x": ["f64", new Uint8Array(24).fill(255)] }, /finite/);
  refuse({ "prey.x": ["f16", new Uint8Array(24)] }, /not a list of numbers/);
});
