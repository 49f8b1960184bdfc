import assert from "node:assert/strict";
import { decodeCheckpoint, encodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { entryOf, replay } from "../../../shared/arena/history.ts";
import { arenaFrom, restoreArena } from "../../../shared/arena/scenarios.ts";
import { Random } from "../../../shared/engine/random.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";

const saved = (arena) => decodeCheckpoint(encodeCheckpoint(arena.checkpoint()));

/** Three players and a host act at random. Returns the history, and the state at each tick. */
function play(request, ticks) {
  const arena = arenaFrom(resolveScenario(request));
  const random = new Random(1);
  const history = { checkpoints: [encodeCheckpoint(arena.checkpoint())], commands: [], end: ticks };
  const { width, height } = arena.model.space(arena.params);
  const apply = (command) => {
    const before = arena.commands;
    const entry = entryOf(arena, command, arena.apply(command), before);
    if (entry !== null) history.commands.push(entry);
  };
  for (const id of [1, 2, 3]) apply({ type: "join", connection: id, key: `k${id}`, name: "" });
  const states = [];
  for (let tick = 0; tick <= ticks; tick++) {
    if (tick > 0) arena.advance();
    const kind = random.next() < 0.5 ? "predator" : "obstacle";
    const [x, y] = [random.between(0, width), random.between(0, height)];
    if (tick % 50 === 49) history.checkpoints.push(encodeCheckpoint(arena.checkpoint()));
    if (tick % 7 === 0) apply({ type: "place", player: 1 + tick % 3, seq: tick + 1, kind, x, y });
    if (tick === 40) apply({ type: "configure", settings: { cooldown: 10 } });
    if (tick === 80) apply({ type: "expel", player: 2, ban: true });
    if (tick % 10 === 0) states[tick] = saved(arena);
  }
  return { arena, history, states };
}

for (const { info } of MODELS) {
  Deno.test(`${info.id}: a replay gives the arena as it was, from any checkpoint`, () => {
    const { history, states } = play({ model: info.id }, 110);
    for (const tick of [0, 40, 60, 110]) {
      assert.deepEqual(saved(replay(history, tick)), states[tick]);
    }
  });
}

Deno.test("a restored arena knows a resend, and its bans", () => {
  const { arena, history } = play({}, 100);
  const copy = restoreArena(saved(arena));
  const { tick, command, id } = history.commands.find(({ command }) => command.type === "place");
  assert.deepEqual(copy.apply(command), { type: "accepted", seq: command.seq, id, tick });
  const back = { type: "join", connection: 9, returning: "k2", key: "new", name: "" };
  assert.equal(copy.apply(back).reason, "banned");
  assert.equal(copy.commands, arena.commands);
});

Deno.test("another engine's history loads with every piece, even if its state does not fit", () => {
  const { arena, history } = play({}, 140);
  const placed = ({ pieces }) => [...pieces.values()].filter(({ born }) => !born);
  for (const unfit of [false, true]) {
    const checkpoints = history.checkpoints.map(decodeCheckpoint).map(({ setup, world, ...rest }) =>
      encodeCheckpoint({
        ...rest,
        engine: 0,
        setup: { ...setup, params: { ...setup.params, retired: 1 } },
        world: unfit ? {} : world,
      })
    );
    const loaded = replay({ ...history, checkpoints });
    assert.deepEqual(placed(loaded), placed(arena));
    const { predators, obstacles } = loaded.simulation;
    const present = [predators, obstacles].flatMap(({ id, count }) => [...id.subarray(0, count)]);
    present.push(...loaded.eggs.map(({ id }) => id));
    for (const { id } of placed(arena)) {
      assert.equal(present.filter((other) => other === id).length, 1);
    }
  }
});

Deno.test("a damaged or newer checkpoint, and a tick out of reach, are refused", () => {
  const { arena, history } = play({}, 10);
  const newer = encodeCheckpoint({ ...arena.checkpoint(), version: 4 });
  assert.throws(() => decodeCheckpoint(newer), { reason: "newer_version" });
  assert.throws(() => decodeCheckpoint(history.checkpoints[0].slice(0, 99)), { reason: "damaged" });
  assert.throws(() => replay(history, 11), { reason: "out_of_range" });
});
