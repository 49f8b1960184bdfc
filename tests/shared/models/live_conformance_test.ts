/** What every model in the registry has to do in a live arena. */
import assert from "node:assert/strict";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { LAYERS } from "../../../shared/engine/model.ts";
import { listBodies } from "../../../shared/engine/state.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { FrameDecoder } from "../../../shared/protocol/frame_decoder.ts";
import { frameMessage } from "../../../shared/protocol/frame_message.ts";
import { checkLive } from "../../../shared/rules/live_limits.ts";
import { chunksOf } from "../../../shared/runtime/stream/packet.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";
import { commander } from "../../support/stream_rig.ts";

/** Places a piece on the first prey where the rules allow it, and returns its id. */
function placeOnPrey(arena, commands, kind) {
  const player = commands.join();
  for (const { x, y } of listBodies(arena.simulation.prey)) {
    const answer = commands.place(player, kind, x, y);
    if (answer.type === "accepted") return { player, id: answer.id, x, y };
  }
  assert.fail(`No ${kind} could be placed.`);
}

for (const model of MODELS) {
  const { info } = model;
  const open = () => arenaFrom(resolveSetup({ model: info.id }));

  Deno.test(`${info.id}: every preset may run live`, () => {
    assert.ok(Object.keys(info.presets).length >= 2);
    for (const preset of Object.keys(info.presets)) {
      checkLive(model, resolveSetup({ model: info.id, preset }).params);
    }
  });

  Deno.test(`${info.id}: frames hold every agent within half a grid step, and few jumps`, () => {
    const arena = open();
    const commands = commander(arena);
    const publisher = new Publisher(arena, { id: "main", epoch: "first" });
    const stream = publisher.standing().arena;
    const decoder = new FrameDecoder(stream);
    const { columns, rows } = stream.levels[0];
    publisher.watch([{ tiles: Array.from({ length: columns * rows }, (_, n) => n), keys: [] }]);
    let moves = 0, jumps = 0, metrics = null;

    const compare = (scene) => {
      for (const layer of LAYERS) {
        const seen = scene[layer];
        const truth = new Map(listBodies(arena.simulation[layer]).map((body) => [body.id, body]));
        assert.equal(seen.count, truth.size);
        for (let row = 0; row < seen.count; row++) {
          const body = truth.get(seen.id[row]);
          for (const axis of info.dimensions === 3 ? "xyz" : "xy") {
            assert.ok(Math.abs(seen[axis][row] - body[axis]) <= 0.501 * stream.space.grid, axis);
          }
          for (const { name, step } of info.channels[layer]) {
            assert.ok(Math.abs(seen.fields[name][row] - body[name]) <= 0.501 * step, name);
          }
          moves++;
          jumps += seen.jumped[row];
        }
      }
    };
    for (let beat = 0; beat < 180; beat++) {
      if (beat === 20) placeOnPrey(arena, commands, "predator");
      if (beat === 40) placeOnPrey(arena, commands, "obstacle");
      const packet = publisher.advance();
      metrics = packet.metrics ?? metrics;
      const [tiles] = chunksOf(packet);
      if (tiles === undefined) continue;
      const chunks = [...tiles.values()].map(({ change, key }) => change ?? key);
      assert.ok(decoder.decode(frameMessage([{ tick: packet.tick, level: 0, chunks }]), compare));
    }
    assert.equal(arena.simulation.steps, 3 * info.stepsPerSecond);
    assert.ok(moves > 1000 && jumps < 0.02 * moves, `${jumps} jumps in ${moves} moves`);
    for (const { name } of info.metrics.filter(({ live }) => live)) {
      assert.ok(Number.isFinite(metrics.values[name]), name);
    }
  });

  Deno.test(`${info.id}: the rules place, hatch, refuse and remove`, () => {
    const arena = open();
    const commands = commander(arena);
    const has = (layer, id) => listBodies(arena.simulation[layer]).some((body) => body.id === id);
    const obstacle = placeOnPrey(arena, commands, "obstacle");
    const predator = placeOnPrey(arena, commands, "predator");
    const other = commands.join();
    assert.equal(commands.place(other, "predator", obstacle.x, obstacle.y).reason, "blocked");
    assert.equal(commands.place(other, "predator", -0.01, obstacle.y).reason, "outside");
    assert.deepEqual([has("obstacles", obstacle.id), has("predators", predator.id)], [true, false]);
    commands.advance(arena.limits.hatch);
    assert.ok(has("predators", predator.id));
    for (const { player, id } of [obstacle, predator]) commands.remove(player, id);
    assert.deepEqual([has("obstacles", obstacle.id), has("predators", predator.id)], [
      false,
      false,
    ]);
  });

  Deno.test(`${info.id}: the inspector has a sentence for every arrow`, () => {
    const arena = open();
    const commands = commander(arena);
    const { id } = placeOnPrey(arena, commands, "predator");
    commands.advance(arena.limits.hatch + 12);
    const { simulation } = arena;
    for (const [kind, agent] of [["prey", simulation.prey.id[0]], ["predator", id]]) {
      const { forces, x, y, z, vision } = simulation.inspect(kind, agent);
      assert.ok([x, y, info.dimensions === 3 ? z : 0, vision.radius].every(Number.isFinite));
      assert.ok(forces.length > 0);
      for (const force of forces) {
        assert.match(info.rules[kind].find(({ name }) => name === force.rule).sentence, /\.$/);
        assert.ok(Number.isFinite(force.x + force.y + (force.z ?? 0)));
      }
      assert.equal(simulation.inspect(kind, 1e9), null);
    }
  });
}

Deno.test("no two models look alike", () => {
  const looks = MODELS.map(({ info: { style } }) => JSON.stringify(style));
  assert.equal(new Set(looks).size, MODELS.length);
});
