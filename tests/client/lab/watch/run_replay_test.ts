import assert from "node:assert/strict";
import { RunReplay } from "../../../../client/lab/watch/run_replay.ts";
import { run } from "../../../../shared/lab/run.ts";
import { MODELS } from "../../../../shared/models/registry.ts";
import { FrameDecoder } from "../../../../shared/protocol/frame_decoder.ts";

/** Plays a run with and without a skip, and compares its end with a headless run's. */
function assertReplays(request) {
  const { hash, metrics, simulation } = run(request);
  for (const skips of [false, true]) {
    const replay = new RunReplay(request, "1");
    const decoder = new FrameDecoder(replay.standing.arena);
    const steps = [];
    let frame, shown;
    do {
      frame = replay.next();
      steps.push(frame.step);
      assert.ok(decoder.decode(frame.message, (scene) => shown = scene.prey.count));
      if (skips && frame.step === 0) replay.skip();
    } while (frame.outcome === undefined);
    const { model, metric } = request;
    assert.deepEqual(frame.outcome, { hash, score: metrics[metric] ?? null }, model);
    assert.equal(shown, simulation.prey.count, model);
    assert.deepEqual([steps[0], steps.at(-1)], [0, request.steps], model);
    assert.equal(new Set(steps).size, steps.length, `${model} stood still`);
    if (skips) assert.ok(steps.length <= 62, model);
  }
}

Deno.test("a watched run of any model shows all its prey, and ends as the run does", () => {
  for (const { info: { id, metrics: [{ name }] } } of MODELS) {
    assertReplays({ model: id, params: { prey: 24 }, steps: 131, burnIn: 100, metric: name });
  }
});

Deno.test("no round, game or checkpoint interferes with a watched run", () => {
  assertReplays({ model: "escape", params: { prey: 24, roundSteps: 100 }, steps: 1301 });
  assertReplays({
    model: "hoik",
    params: { prey: 24 },
    settings: { mode: "hunt", speed: 2 },
    steps: 700,
  });
});

Deno.test("a watched run may have no steps, or many tiles", () => {
  assertReplays({ model: "hoik", steps: 0 });
  assertReplays({ model: "vicsek", params: { prey: 2500 }, steps: 40 });
});
