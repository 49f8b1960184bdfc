import assert from "node:assert/strict";
import { CAPTURE } from "../../../../shared/engine/events.ts";
import { Tally } from "../../../../shared/engine/tally.ts";
import { createSimulation } from "../../../../shared/lab/run.ts";
import { FLOCKER, LONER } from "../../../../shared/models/confusion/params.ts";
import { arrowsOf, put, seedsUpTo, stage, stepped } from "../../../support/flocks.ts";
import { assertClose } from "../../../support/near.ts";

const STILL = { predators: 0, noise: 0, separation: 0 };

/** Fish that swim east from these places. */
function sea(places, params = {}, seed = 1) {
  const request = { model: "confusion", seed, params: { ...STILL, ...params } };
  return stage(request, places.map((place) => [place, [3, 0]]));
}

/** Takes one step with a shark on top of the first fish. */
function strike(places, params, seed) {
  const world = sea(places, { fear: 0, ...params }, seed);
  put(world, "predator", ...places[0]);
  return stepped(world, 1);
}

/** A fish, three others within 50 px of it, and one beyond. */
const CROWD = [[500, 500], [500, 520], [500, 470], [460, 500], [500, 560]];

Deno.test("confusion: a flocker aligns and coheres with flockers only, and a loner with nobody", () => {
  const world = sea([[500, 500], [500, 530], [530, 500], [530, 530]]);
  assert.deepEqual([...world.prey.fields.group], [FLOCKER, FLOCKER, LONER, LONER]);
  world.prey.vx[2] = -3;
  const [flocker, loner] = [0, 2].map((id) => arrowsOf(world.inspect("prey", id)));
  // Reynolds's force from (3, 0) towards (0, 3), capped at 0.1.
  assertClose(flocker.cohesion[0], -0.1 * Math.SQRT1_2, 1e-12);
  assertClose(flocker.cohesion[1], 0.1 * Math.SQRT1_2, 1e-12);
  for (const arrow of [flocker.alignment, loner.alignment, loner.cohesion]) {
    assert.equal(Math.hypot(...arrow), 0);
  }
});

Deno.test("confusion: a strike succeeds with chance 1 / (1 + confusion × others near)", () => {
  for (const [confusion, chance] of [[0, 1], [1, 1 / 4], [3, 1 / 10]]) {
    const worlds = seedsUpTo(400).map((seed) => strike(CROWD, { confusion, missRest: 7 }, seed));
    const hits = worlds.filter(({ events }) => events.count === 1).length;
    assertClose(hits / 400, chance, 4 * Math.sqrt(chance * (1 - chance) / 400) + 1e-12);
    for (const { events, predators: { fields: { rest, misses } } } of worlds) {
      assert.deepEqual([rest[0], misses[0]], events.count === 1 ? [60, 0] : [7, 1]);
    }
  }
  assert.match(sea(CROWD).inspect("prey", 0).notes[1], /3 others within 50 px.* 25 times in 100/);
});

Deno.test("confusion: a gulp takes every fish near the caught one, and no other", () => {
  const { events } = strike(CROWD, { confusion: 0, gulp: "on" });
  assert.deepEqual([...events.subject.subarray(0, events.count)], [0, 1, 2, 3]);
});

Deno.test("confusion: shared alarm reaches a fish that cannot see the shark, and then fades", () => {
  const line = [[500, 500], [540, 500], [580, 500], [620, 500]];
  for (const sharedAlarm of ["off", "on"]) {
    const world = sea(line, { sharedAlarm, flockerShare: 0, predatorSpeed: 0 });
    const shark = put(world, "predator", 470, 500);
    const { fear, alarm } = arrowsOf(stepped(world, 3).inspect("prey", 3));
    assert.equal(Math.hypot(...fear), 0);
    assert.equal(alarm[0] > 0.1, sharedAlarm === "on");
    world.remove("predator", shark);
    assert.ok(stepped(world, 30).prey.fields.alarm.every((alarm) => alarm === 0));
  }
});

Deno.test("confusion: a young is of the caught fish's kind, or under inheritance of a survivor's", () => {
  const youngOf = (params) => {
    const { prey } = strike([[500, 500], [900, 200]], { confusion: 0, ...params });
    return [prey.fields.group[0], Math.hypot(prey.x[0] - prey.x[1], prey.y[0] - prey.y[1]) < 26];
  };
  assert.deepEqual(youngOf({}), [FLOCKER, false]);
  assert.deepEqual(youngOf({ flockerShare: 1 }), [FLOCKER, true]);
  assert.deepEqual(youngOf({ inheritance: "on", mutation: 0 }), [LONER, true]);
});

Deno.test("confusion: the risks are the catches counted, and live they are the recent ones", () => {
  const world = createSimulation({ model: "confusion", params: { flockerShare: 0.25 } });
  const names = ["flockerRisk", "lonerRisk", "riskRatio"];
  const [whole, live] = [new Tally(names), new Tally(names, true)];
  const [caught, faded] = [[0, 0], [0, 0]];
  let span = 0;
  while (world.steps < 1800) {
    const { events, prey } = stepped(world, 1);
    world.measure(whole);
    const weight = (1 - 1 / 1200) ** (1800 - world.steps);
    span += weight;
    for (let at = 0; at < events.countOf(CAPTURE); at++) {
      caught[prey.fields.group[events.subject[at]]]++;
      faded[prey.fields.group[events.subject[at]]] += weight;
    }
  }
  world.measure(live);
  assert.ok(caught.every((count) => count > 0));
  // Half a minute, of 50 flockers and 150 loners.
  const { flockerRisk, lonerRisk, riskRatio } = whole.means();
  assertClose(flockerRisk, 2 * caught[FLOCKER] / 0.5, 1e-9);
  assertClose(lonerRisk, 2 * caught[LONER] / 1.5, 1e-9);
  assertClose(riskRatio, flockerRisk / lonerRisk, 1e-9);
  assertClose(live.means().lonerRisk, 3600 * faded[LONER] / span / 1.5, 1e-6);
});
