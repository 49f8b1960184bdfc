import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { listPositions } from "../../../shared/engine/state.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { frameMessage } from "../../../shared/protocol/frame_message.ts";
import { pack } from "../../../shared/protocol/pack.ts";
import { chunksOf } from "../../../shared/runtime/stream/packet.ts";
import { Publisher } from "../../../shared/runtime/stream/publisher.ts";

/** An arena that gives each prey as much room as the study's does. */
export function atStudyDensity(prey) {
  const scale = Math.sqrt(prey / 100);
  return {
    prey,
    width: Math.round(1400 * scale),
    height: Math.round(1000 * scale),
  };
}

/**
 * Runs an arena of one tile with a spectator. Returns for each tick the prey's positions, and
 * every message that the spectator gets. The first tick's frame is a keyframe.
 */
export function record(request, ticks) {
  const arena = arenaFrom(resolveSetup(request));
  const publisher = new Publisher(arena, { id: "main", epoch: "bench" });
  const [{ columns, rows }] = publisher.standing().arena.levels;
  if (columns * rows > 1) {
    throw new RangeError("Cannot record an arena of several tiles.");
  }
  publisher.watch([{ tiles: [0], keys: [] }]);
  const [positions, messages] = [[], []];
  while (positions.length < ticks) {
    const packet = publisher.advance();
    const { change, key } = chunksOf(packet)[0].get(0);
    const frame = frameMessage([{
      tick: packet.tick,
      level: 0,
      chunks: [change ?? key],
    }]);
    messages.push(
      [packet.update, packet.metrics, frame].filter(Boolean).map((
        one,
      ) => [...pack(one)]),
    );
    positions.push(listPositions(arena.simulation.prey));
  }
  return { positions, messages };
}
