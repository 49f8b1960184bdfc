import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodeCheckpoint, encodeCheckpoint } from "../../../../shared/arena/checkpoint.ts";
import { entryOf } from "../../../../shared/arena/history.ts";
import { restoreArena } from "../../../../shared/arena/scenarios.ts";
import { MODELS } from "../../../../shared/models/registry.ts";
import { forkRecording } from "../../../../shared/recording/fork.ts";
import { openRecording } from "../../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../../shared/recording/verify.ts";
import { Table } from "../../../../tools/balance/table.ts";
import { seeded } from "../../../support/sample.ts";
import { open } from "./staging.ts";

const restored = (arena) => restoreArena(decodeCheckpoint(encodeCheckpoint(arena.checkpoint())));
const stateOf = (arena) => [arena.checkpoint(), arena.game.info];

const player = fc.integer({ min: 1, max: 4 });
const action = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({
      type: fc.constant("place"),
      player,
      kind: fc.constantFrom("predator", "obstacle"),
      x: fc.integer({ min: 100, max: 300 }),
      y: fc.integer({ min: 100, max: 300 }),
    }),
  },
  player.map((id) => ({ type: "leave", player: id, connection: id })),
  player.map((id) => ({ type: "join", connection: id, returning: `key ${id}`, key: "", name: "" })),
  fc.oneof(
    fc.constantFrom({ type: "round" }, { type: "clear" }),
    player.map((id) => ({ type: "expel", player: id, ban: false })),
    fc.constantFrom("sandbox", "hunt", "teams").map((mode) => ({
      type: "configure",
      settings: { mode },
    })),
  ),
);

Deno.test("a game that is restored before every command has the same future", async () => {
  const steps = fc.array(fc.tuple(fc.nat(120), action), { minLength: 50, maxLength: 60 });
  const met = new Set();
  await fc.assert(
    fc.property(fc.constantFrom("hunt", "teams"), steps, (mode, steps) => {
      const world = { params: { prey: 20, width: 400, height: 400 } };
      const { arena, join } = open(mode, { roundSeconds: 8 }, world);
      for (let count = 0; count < 4; count++) join();
      let copy = restored(arena);
      steps.forEach(([ticks, command], seq) => {
        copy = restored(copy);
        const numbered = command.type === "place" ? { ...command, seq } : command;
        assert.deepEqual(copy.apply(numbered), arena.apply(numbered));
        for (let tick = 0; tick < ticks; tick++) [arena, copy].forEach((one) => one.advance());
        assert.deepEqual(stateOf(copy), stateOf(arena));
        met.add(arena.game.info?.phase).add(arena.game.info?.match?.half);
        if (arena.game.save().fed.length > 0) met.add("fed");
      });
    }),
    { ...seeded(12), endOnFailure: true },
  );
  for (const wanted of ["playing", "results", 2, "fed"]) assert.ok(met.has(wanted), `${wanted}`);
});

Deno.test("imposed commands are never refused by the game or the door", () => {
  const { arena, join, reach } = open("teams");
  const copy = restored(arena);
  const journal = [];
  const apply = arena.apply.bind(arena);
  arena.apply = (command) => {
    const before = arena.commands;
    const outcome = apply(command);
    journal.push(entryOf(arena, command, outcome, before));
    return outcome;
  };
  join();
  const keeper = join();
  reach("playing");
  const { id } = arena.apply(
    { type: "place", player: keeper.id, seq: 1, kind: "obstacle", x: 9, y: 9 },
  );
  copy.apply({ type: "configure", settings: { doorClosed: true, players: 0 } });
  copy.apply({ type: "round" });
  for (const entry of journal) copy.impose(entry);
  assert.deepEqual([...copy.members.keys()], [1, 2]);
  assert.equal(copy.pieces.get(id).owner, keeper.id);
});

for (const { info } of MODELS) {
  Deno.test(`${info.id} plays a round of teams, in which hunters capture`, () => {
    const { arena } = open("teams", { roundSeconds: 8 }, { model: info.id });
    const table = new Table(arena, ["thoughtful", "idle", "naive", "random", "thoughtful"]);
    const { result, players } = table.playRound();
    assert.equal(result.to - result.from, 480);
    assert.ok(result.caught > 0);
    assert.equal(result.caught, players.reduce((sum, { score }) => sum + score, 0));
    assert.equal(arena.pieces.size, 0);
  });
}

Deno.test("a model with rounds of its own starts one with each round of the game", () => {
  const { arena, join, reach } = open("hunt", {}, { model: "escape" });
  const flock = arena.simulation.prey.count;
  join();
  reach("countdown");
  for (let tick = 0; tick < 299; tick++) arena.advance();
  assert.ok(arena.simulation.prey.count < flock);
  arena.advance();
  assert.deepEqual([arena.game.info.phase, arena.simulation.prey.count], ["playing", flock]);
});

Deno.test("where nothing can be caught, a match is a draw", () => {
  const world = { model: "vicsek", params: { catchRadius: 0 } };
  const table = new Table(open("teams", { roundSeconds: 5 }, world).arena, ["naive", "naive"]);
  table.playRound();
  const { winners, summary } = table.playRound().result;
  assert.deepEqual([winners, summary], [[], "A draw: Moon matched the target of 0 captures."]);
});

Deno.test("a version 1 checkpoint from the second half of a match plays to its result", () => {
  const file = new URL("../../../fixtures/checkpoint_1_match.bin", import.meta.url);
  const arena = restoreArena(decodeCheckpoint(Deno.readFileSync(file)));
  while (arena.game.playing) arena.advance();
  const { caught, match, winners } = arena.game.info.results.at(-1);
  assert.deepEqual([caught, match.target, winners], [4, 3, [2]]);
});

Deno.test("a match that was recorded while leaving still lowered the target verifies", () => {
  const file = new URL("../../../fixtures/match_version1.hoik", import.meta.url);
  const recording = openRecording(Deno.readFileSync(file));
  assert.equal(verifyRecording(recording).result, "equal");
});

Deno.test("a world keeps the tempo that it was made with, also one from before models had any", () => {
  const pace = ({ game: { info } }) => [info.patience, info.energy.refill];
  const file = new URL("../../../fixtures/recordings/fish_hunt_version1.hoik", import.meta.url);
  const recording = openRecording(Deno.readFileSync(file));
  assert.deepEqual(verifyRecording(recording), { result: "equal", hash: "460cbe7d54792108" });
  const old = restoreArena(decodeCheckpoint(forkRecording(recording, 900).checkpoint));
  assert.deepEqual(pace(restored(old)), [228, 10]);

  const world = { model: "fish", params: { prey: 20 } };
  const { arena, set } = open("hunt", {}, world);
  const { patience, refill } = arena.model.info.games.tempo;
  assert.deepEqual(pace(restored(arena)), [Math.round(228 * patience), 10 * refill]);
  set({ mode: "chase" });
  assert.equal(arena.game.info.energy.refill, 10);
});

Deno.test("a version 3 checkpoint from a round of the stadium plays to its result", () => {
  const file = new URL("../../../fixtures/checkpoint_3_stadium.bin", import.meta.url);
  const arena = restoreArena(decodeCheckpoint(Deno.readFileSync(file)));
  assert.deepEqual([arena.members.crowd, arena.members.size, arena.pieces.size], [true, 5, 5]);
  while (arena.game.playing) arena.advance();
  assert.deepEqual(arena.game.info.results.at(-1).sides, [15, 6, 3, 4]);
});
