import assert from "node:assert/strict";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { drawOptions, fittingTwists } from "../../../shared/cup/offers.ts";
import { needsReset, withChanges, withoutChanges } from "../../../shared/cup/twist.ts";
import { InputError } from "../../../shared/engine/errors.ts";
import { modelOf, MODELS } from "../../../shared/models/registry.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";

const occasionOf = (request, crowd = 4) => ({
  world: resolveScenario(request),
  crowd,
  checkRoom() {},
});
const HUNT = { settings: { mode: "hunt" } };

Deno.test("every twist of every model and game is taken by an arena, and comes off again", () => {
  for (const { info } of MODELS) {
    for (const mode of ["hunt", "teams", "chase", "survive", "stadium"]) {
      const occasion = occasionOf({ model: info.id, settings: { mode } });
      const { world } = occasion;
      const twists = fittingTwists(occasion);
      assert.ok(twists.length >= 4, `${info.id} in ${mode}`);
      const arena = mode === "survive" && arenaFrom(world);
      for (const twist of twists) {
        const twisted = { ...world, ...withChanges(world, twist) };
        const { params, settings } = twisted;
        assert.equal(needsReset(world, twisted), twist.kind === "model");
        if (twist.model ?? twist.settings?.mode) {
          assert.equal(modelOf(twisted).info.games?.unfit?.[settings.mode], undefined);
        }
        assert.equal(JSON.stringify(withoutChanges(twisted, twist, world)), JSON.stringify(world));
        if (!arena || twist.model) continue;
        assert.equal(arena.apply({ type: "configure", params, settings }), null, twist.title);
        assert.deepEqual(arena.params, params);
        arena.advance();
      }
    }
  }
});

Deno.test("what the host changes during a twist stays theirs", () => {
  const { world } = occasionOf(HUNT);
  const twist = { params: { cohesion: 0, alignment: 0 }, settings: { roundSeconds: 45 } };
  const now = withChanges(withChanges(world, twist), { params: { cohesion: 1, pursuit: 2 } });
  const own = withoutChanges(now, twist, world);
  assert.deepEqual(own.params, { ...world.params, cohesion: 1, pursuit: 2 });
  assert.deepEqual(own.settings, world.settings);
  const fish = resolveScenario({ ...HUNT, model: "fish" });
  assert.deepEqual(withoutChanges(fish, { model: "vicsek", params: {} }, world), fish);
});

Deno.test("a stadium is offered other models only while they can hold its crowd", () => {
  const models = (crowd) =>
    fittingTwists(occasionOf({ preset: "stadium" }, crowd)).filter(({ model }) => model);
  assert.ok(models(100).length > 0);
  for (const { params, settings } of models(100)) {
    assert.ok(settings.predators >= 100 && params.prey >= 3 * settings.predators);
  }
  for (const crowd of [300, 500, 1500, 2000]) {
    assert.ok(models(crowd).length > 0);
    for (const { params, settings } of models(crowd)) {
      assert.ok(settings.predators > crowd && params.prey >= 3 * settings.predators);
    }
  }
  for (const crowd of [1500, 2000]) {
    for (const { settings, help } of models(crowd)) {
      assert.equal(settings.obstacles, 0);
      assert.match(help, /no obstacles/);
    }
  }
  assert.ok(models(1000).length >= 3);
  assert.deepEqual(models(10_000), []);
  assert.equal(drawOptions(occasionOf({ preset: "stadium" }, 10_000), 1, null).length, 3);
});

Deno.test("nothing is offered that the server has no room for", () => {
  const checkRoom = (agents) => {
    if (agents > 150) throw new InputError("No room.", "too_many_agents");
  };
  const largest = (occasion) =>
    Math.max(...fittingTwists(occasion).map(({ model, params }) => model ? params.prey : 0));
  assert.ok(largest(occasionOf(HUNT)) > 150);
  const most = largest({ ...occasionOf(HUNT), checkRoom });
  assert.ok(most > 0 && most <= 150);
});

Deno.test("a ballot follows from its seed, puts a new world last, and repeats no twist", () => {
  const occasion = occasionOf(HUNT);
  const seen = new Set();
  for (let seed = 0, last = null; seed < 60; seed++) {
    const options = drawOptions(occasion, seed, last);
    assert.deepEqual(drawOptions(occasion, seed, last), options);
    assert.deepEqual(options.map(({ kind }) => kind === "model"), [false, false, true]);
    assert.equal(new Set([last, ...options].map((twist) => twist?.title)).size, 4);
    for (const { title } of options) seen.add(title);
    last = options[seed % 3];
  }
  assert.equal(seen.size, fittingTwists(occasion).length);
});
