import assert from "node:assert/strict";
import { decodeCheckpoint, encodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { forkRecording } from "../../../shared/recording/fork.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { verifyRecording } from "../../../shared/recording/verify.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { homeOf } from "../../../shared/rules/homes.ts";
import { MAX_PLAYERS } from "../../../shared/rules/limits.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";
import { LABEL } from "../../support/recordings.ts";
import { commander } from "../../support/stream_rig.ts";

Deno.test("a stadium seats 10,000 who all place, and can then be recorded, verified and forked", () => {
  const arena = arenaFrom(
    resolveScenario({ preset: "stadium", seed: 1, params: { obstacles: 0 } }),
  );
  const { join, place, advance } = commander(arena);
  const space = arena.model.space(arena.params);
  const players = Array.from({ length: MAX_PLAYERS }, () => join("Alexandria Montgomery"));
  assert.equal(join().reason, "players_full");
  arena.apply({ type: "configure", paused: true });
  for (const kind of [...Array(9).fill("predator"), "obstacle"]) {
    for (const player of players) {
      const { x, y } = homeOf(player.id, space);
      assert.equal(place(player, kind, x, y + (kind === "obstacle" ? 40 : 0)).type, "accepted");
    }
    arena.skipTo(arena.tick + arena.limits.hatch);
  }
  assert.equal(arena.pieces.size, 2 * MAX_PLAYERS);
  arena.apply({ type: "configure", paused: false });
  const checkpoints = [encodeCheckpoint(arena.checkpoint())];
  advance(6);
  const history = { checkpoints, commands: [], end: arena.tick };
  const recording = openRecording(writeRecording(history, LABEL));
  assert.equal(verifyRecording(recording).result, "equal");
  assert.equal(
    decodeCheckpoint(forkRecording(recording, arena.tick).checkpoint).members.length,
    MAX_PLAYERS,
  );
});
