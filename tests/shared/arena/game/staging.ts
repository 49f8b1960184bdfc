import assert from "node:assert/strict";
import { arenaFrom } from "../../../../shared/arena/scenarios.ts";
import { resolveScenario } from "../../../../shared/scenario/scenario.ts";
import { commander } from "../../../support/stream_rig.ts";

/** Nothing moves, breeds or dies, so a test decides every capture. */
const STILL = {
  prey: 1,
  predators: 0,
  obstacles: 0,
  preySpeed: 0,
  fastSpeed: 0,
  slowSpeed: 0,
  birthChance: 0,
  starveChance: 0,
  deathChance: 0,
};

export function open(mode, settings = {}, world = { params: STILL }) {
  const arena = arenaFrom(
    resolveScenario({ ...world, settings: { mode, roundSeconds: 20, ...settings } }),
  );
  const commands = commander(arena);
  return {
    arena,
    ...commands,
    game: () => arena.game.info,
    seen: ({ id }) => arena.members.get(id).describe(),
    set: (settings) => arena.apply({ type: "configure", settings }),
    /** Runs until the game next enters a phase. */
    reach(phase) {
      const entered = () => arena.game.info.phase === phase && arena.game.info.since === arena.tick;
      for (let ticks = 0; ticks === 0 || !entered(); ticks++) {
        assert.ok(ticks < 30_000, `The game never reached ${phase}.`);
        arena.advance();
      }
    },
    /** Hatches a predator for a player, and puts the one prey in its mouth some times. */
    capture(player, times) {
      const { prey } = arena.simulation;
      const x = 200 + 30 * player.id;
      const { id, reason } = commands.place(player, "predator", x, 200);
      assert.equal(reason, undefined);
      commands.advance(arena.pieces.get(id).activeAt - arena.tick);
      for (let n = 0; n < times; n++) {
        [prey.x[0], prey.y[0]] = [x, 200];
        arena.simulation.configure(arena.params); // Files the prey under its new place.
        arena.advance();
      }
      return id;
    },
  };
}
