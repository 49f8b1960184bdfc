import assert from "node:assert/strict";
import { findModel } from "../../../shared/models/registry.ts";
import { changeParams, resolveSetup } from "../../../shared/models/setup.ts";

const refuses = (request, message) =>
  assert.throws(() => resolveSetup(request), { name: "InputError", message });

Deno.test("values override a preset, which overrides the defaults", () => {
  const { params, seed } = resolveSetup({
    preset: "swarm",
    params: { obstacles: " 7 " },
    seed: "3",
  });
  assert.deepEqual([params.prey, params.obstacles, params.cohesion, seed], [
    50_000,
    7,
    0.2,
    3,
  ]);
  assert.deepEqual(
    [params.predators, params.minPredators, params.maxPredators],
    [
      1000,
      1000,
      5000,
    ],
  );
  assert.ok(Math.abs(params.width * params.height / params.prey - 14_000) < 1);
});

Deno.test("a misspelt name gets a suggestion, and a wild one the list", () => {
  refuses({ model: "hoyk" }, /Unknown model "hoyk". Did you mean "hoik"\?/);
  refuses({ preset: "swam" }, /Did you mean "swarm"\?/);
  refuses({ params: { PreySpeed: 1 } }, /Did you mean "preySpeed"\?/);
  refuses({ params: { update: "syncronous" } }, /Did you mean "synchronous"\?/);
  refuses({ params: { zzzzzzzz: 1 } }, /Choose from: prey, /);
  refuses(
    { params: JSON.parse('{"__proto__": 1}') },
    /Unknown parameter "__proto__"/,
  );
  refuses({ preset: "constructor" }, /Unknown preset/);
});

Deno.test("a value that does not fit gets the range", () => {
  for (
    const prey of [
      -5,
      1.5,
      1_000_001,
      "",
      "0x10",
      "1,000",
      NaN,
      Infinity,
      null,
      true,
      [1],
    ]
  ) {
    refuses(
      { params: { prey } },
      /Cannot set "prey" to .*: expected a whole number from 0 to 1000000/,
    );
  }
  refuses({ seed: 2 ** 32 }, /from 0 to 4294967295/);
  refuses(
    { params: { width: 200 } },
    /expected more than 200, twice the margin/,
  );
  refuses({ params: { maxSize: 4 } }, /at least "minSize"/);
});

Deno.test("only live parameters change in a running world", () => {
  const { params } = resolveSetup({});
  const change = (changes) => changeParams(findModel("hoik"), params, changes);
  assert.deepEqual(change({ cohesion: 1, prey: 100 }), {
    ...params,
    cohesion: 1,
  });
  assert.throws(() => change({ prey: 101 }), { reason: "not_live" });
  assert.throws(() => change({ margin: 500 }), { reason: "out_of_range" });
});

Deno.test("a default that depends on a choice follows it, unless the value was set", () => {
  const open = (params, preset) => resolveSetup({ model: "escape", params, preset }).params;
  const pair = ({ captureRadius, occlusionAngle }) => [captureRadius, occlusionAngle];
  assert.deepEqual(pair(open()), [32.7, 0]);
  assert.deepEqual(pair(open({}, "described")), [100, 2]);
  assert.deepEqual(pair(open({ variant: "described", occlusionAngle: 0 })), [100, 0]);
  const change = (params, changes) =>
    pair(changeParams(findModel("escape"), open(params), changes));
  assert.deepEqual(change({ captureRadius: 50 }, { variant: "described" }), [50, 2]);
  assert.deepEqual(change({ variant: "described" }, { variant: "published", occlusionAngle: 2 }), [
    32.7,
    2,
  ]);
  assert.deepEqual(change({ variant: "described" }, { repel: 0 }), [100, 2]);
});
