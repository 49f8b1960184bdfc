import assert from "node:assert/strict";
import { decodeCheckpoint } from "../../../shared/arena/checkpoint.ts";
import { restoreArena } from "../../../shared/arena/scenarios.ts";
import { InputError } from "../../../shared/engine/errors.ts";
import { forkHistory, forkRecording } from "../../../shared/recording/fork.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { DEFAULT_LIMITS } from "../../../shared/rules/limits.ts";
import { LABEL, playHistory, rewrite } from "../../support/recordings.ts";

const { history, hashes, arena } = playHistory({ params: { prey: 20 }, ticks: 650 });
const BYTES = writeRecording(history, { ...LABEL, from: 30 });
const forkChanged = (changes, tick = 100) =>
  forkRecording(openRecording(rewrite(BYTES, changes)), tick);

Deno.test("a fork of a history or a recording has the original's hash at that tick", () => {
  const recording = openRecording(BYTES);
  for (const tick of [30, 31, 50, 95, 96, 170, 629, 630, 650]) {
    const forks = [forkHistory(history, tick), forkRecording(recording, tick)];
    for (const { checkpoint, ...point } of forks) {
      const state = restoreArena(decodeCheckpoint(checkpoint)).checkpoint();
      assert.deepEqual(point, { tick, exact: true });
      assert.deepEqual([state.tick, state.hash, state.paused], [tick, hashes[tick], true]);
    }
    assert.deepEqual(...forks.map(({ checkpoint }) => decodeCheckpoint(checkpoint)));
  }
  assert.throws(() => forkRecording(recording, 29), /from 30 to 650/);
});

Deno.test("a fork of another engine's recording has its pieces, and says what it lacks", () => {
  const fork = forkChanged({
    checkpoint: (checkpoint) => Object.assign(checkpoint, { engine: 0 }).setup.params.retired = 1,
  }, 650);
  assert.equal(fork.exact, false);
  assert.match(fork.note, /Another version of the engine.*0\.3 s earlier/);
  assert.deepEqual(decodeCheckpoint(fork.checkpoint).pieces, [...arena.pieces.values()]);
});

Deno.test("a fork says so if the commands do not lead to what the recording shows", () => {
  const fork = forkChanged({ reel: (reel) => reel.commands = [] }, 200);
  assert.deepEqual([fork.exact, /does not reach/.test(fork.note)], [false, true]);
});

Deno.test("a fork of a stranger's file gets only names and settings that a server allows", () => {
  const { checkpoint, exact } = forkChanged({
    checkpoint(state) {
      state.members[0].name = `\u202e${"x".repeat(400)}`;
      state.settings.speed = 1e6;
      state.settings.limits.pieces = 1e9;
      state.owedTicks = 1e15;
    },
  });
  const { members, settings, owedTicks } = decodeCheckpoint(checkpoint);
  assert.deepEqual([exact, members[0].name, settings.speed], [true, "x".repeat(24), 1]);
  assert.deepEqual([settings.limits, owedTicks], [DEFAULT_LIMITS, 0]);
});

Deno.test("a fork of a stranger's file refuses a state that could not run", () => {
  const cases = [
    [(state) => state.setup.params.prey = 1_000_000, /limit is 500000/],
    [(state) => state.setup.model = "extinct", /Unknown model/],
    [(state) => state.version = 99, /newer Hoik Arena/],
    [(state) => state.tick = 0, /another tick/],
    [(state) => state.pieces[0].owner = 77, /no owner/],
    [(state) => state.pieces[0].x = NaN, /"pieces.0.x" is malformed/],
    [(state) => state.members[0].standing = { name: {} }, /"members.0.standing.name" is malformed/],
    [(state) => state.nextPlayerId = 1, /used twice/],
    [(state) => state.world["prey.x"][1].fill(255), /"prey.x" holds NaN/],
    [(state) => state.world["predators.size"][1].fill(255), /"predators.size" holds NaN/],
    [(state) => state.world.nextPieceId[1][0] = 1, /"nextPieceId" holds \d+\.0/],
    [(state) => state.world.random = 5, /"random" is not a list/],
    [(state) => state.pieces[0].id = 9999, /"pieces" have an id/],
    [(state) => state.pieces.push(state.pieces[0]), /"pieces" is used twice/],
    [(state) => state.eggs = [state.pieces[0].id = 1], /"eggs" has hatched/],
    [(state) => state.pieces[0].y = 1e300, /"pieces.0.y" is malformed/],
    [(state) => state.commands = 2 ** 53 - 1, /"commands" is malformed/],
    [(state) => state.game.round = 1.5, /"game.round" is malformed/],
    [(state) => delete state.world["prey.y"], /missing/],
    [(state) => state.game.fed = 5, /"game.fed" is malformed/],
    [(state) => state.padding = new Array(4_000_001).fill(0), /it is malformed/],
  ];
  for (const [checkpoint, words] of cases) {
    assert.throws(
      () => forkChanged({ checkpoint }),
      (error) => error instanceof InputError && words.test(error.message),
      String(words),
    );
  }
  const command = { type: "rename", player: 1, name: { not: "text" } };
  const reel = ({ commands }) => commands.forEach((entry) => entry.command = command);
  assert.throws(() => forkChanged({ reel }), InputError);
});
