import assert from "node:assert/strict";
import { run } from "../../../shared/lab/run.ts";
import { commander, StreamRig } from "../../support/stream_rig.ts";

const SHORT = { prey: 6, roundSteps: 49 };
const open = (params) => new StreamRig({ ...SHORT, ...params }, { model: "escape" });

Deno.test("a round stops at its last step, is held for 120 ticks, and starts again", () => {
  const rig = open();
  const { simulation } = rig.arena;
  const start = simulation.prey.x.slice();
  const reader = rig.attach();
  const news = () => reader.all("update").flatMap(({ arena }) => arena?.round ?? []);
  assert.deepEqual(reader.arena.round, { number: 1, result: null });
  rig.run(29);
  assert.deepEqual([simulation.steps, news()], [48, []]);
  rig.run(1);
  assert.deepEqual([simulation.steps, news()], [49, [{
    number: 1,
    result: "6 of 6 prey survived.",
  }]]);
  assert.deepEqual([
    reader.all("metrics").at(-1).tick,
    reader.all("metrics").at(-1).values.timeLeft,
  ], [30, 0]);
  rig.run(119);
  assert.deepEqual([simulation.steps, news().length, reader.frame.tick], [49, 1, 149]);
  rig.run(1);
  assert.deepEqual([news()[1], simulation.prey.x], [{ number: 2, result: null }, start]);
  rig.run(3);
  assert.equal(simulation.steps, 54, "the steps of the pause are not made up for");
});

Deno.test("a model without rounds has none, and a run never restarts", () => {
  assert.ok(!("round" in new StreamRig().attach().arena));
  const { metrics } = run({ model: "escape", params: SHORT, steps: 400, burnIn: 49 });
  assert.equal(metrics.timeLeft, 0);
});

Deno.test("a player's predator hatches with their option, scores for them and outlasts the round", () => {
  const { arena } = open({ predators: 0, roundSteps: 500, attack: "centroid" });
  const { join, place, advance } = commander(arena);
  const me = join();
  const { id } = place(me, "predator", 100, 100, undefined, "nearest");
  advance(61);
  assert.match(arena.simulation.inspect("predator", id).notes[0], /nearest/);
  while (arena.rounds.current.number === 1) advance(1);
  assert.ok(arena.members.get(me.id).score > 0);
  assert.deepEqual([arena.simulation.predators.id[0], arena.simulation.prey.count], [id, 6]);
});
