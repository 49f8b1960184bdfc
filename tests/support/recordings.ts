import { encodeCheckpoint } from "../../shared/arena/checkpoint.ts";
import { entryOf } from "../../shared/arena/history.ts";
import { arenaFrom } from "../../shared/arena/scenarios.ts";
import { hashSnapshot } from "../../shared/engine/snapshot.ts";
import { concat } from "../../shared/protocol/frame_message.ts";
import { pack, unpack } from "../../shared/protocol/pack.ts";
import {
  KIND,
  preamble,
  PREAMBLE_BYTES,
  readRecord,
  writeRecord,
} from "../../shared/recording/format.ts";
import { readState, writeState } from "../../shared/recording/records.ts";
import { writeRecording } from "../../shared/recording/writer.ts";
import { resolveScenario } from "../../shared/scenario/scenario.ts";

export const NAMES = ["Swift Wren", "=1+1"];

/**
 * Plays an arena as a server would: two players who place pieces, and a pause with a single step.
 * Returns its history, and its hash at each tick. `onTick` sees it before that tick's commands, and
 * may apply more.
 */
export function playHistory({ ticks = 300, onTick = (_arena, _apply) => {}, ...request } = {}) {
  const arena = arenaFrom(resolveScenario({ seed: 3, ...request }));
  const { width, height } = arena.model.space(arena.params);
  const history = { checkpoints: [encodeCheckpoint(arena.checkpoint())], commands: [], end: ticks };
  const hashes = [];
  const apply = (command) => {
    const before = arena.commands;
    const outcome = arena.apply(command);
    const entry = entryOf(arena, command, outcome, before);
    if (entry) history.commands.push(entry);
    return outcome;
  };
  let seq = 0;
  const place = (player, kind) => {
    const [x, y] = [width * ((++seq * 0.37) % 1), height * ((seq * 0.61) % 1)];
    apply({ type: "place", player, seq, kind, x, y });
  };
  for (;; arena.advance()) {
    const { tick } = arena;
    onTick(arena, apply);
    if (tick < 2) apply({ type: "join", connection: tick, key: `key${tick}`, name: NAMES[tick] });
    if (tick % 40 === 10) place(2, "predator");
    if (tick % 80 === 20) place(1, "obstacle");
    if (tick % 200 === 170) history.checkpoints.push(encodeCheckpoint(arena.checkpoint()));
    if (tick === 95) {
      // Only a paused arena lets these two through, so soon after the one before.
      apply({ type: "configure", paused: true });
      place(2, "obstacle");
      place(2, "obstacle");
      apply({ type: "step" });
    }
    if (tick > 95 && arena.paused && arena.owedTicks === 0) {
      apply({ type: "configure", paused: false });
    }
    hashes.push(hashSnapshot(arena.simulation.snapshot()));
    if (tick === ticks) return { history, hashes, arena };
  }
}

export const LABEL = { title: "A short hunt", arena: "main", createdAt: 1_700_000_000_000 };

/** The bytes of a recording of `playHistory`. */
export function sampleRecording(options = {}) {
  return writeRecording(playHistory(options).history, LABEL);
}

/** A file's records. */
export function recordsOf(bytes) {
  const records = [];
  for (let at = PREAMBLE_BYTES; at < bytes.length; at = records.at(-1).end) {
    records.push(readRecord(bytes, at));
  }
  return records;
}

/** A copy with sound checksums, after `header`, `reel` and `checkpoint` have changed its values. */
export function rewrite(bytes, changes) {
  const change = (name, payload) => {
    const value = unpack(payload.slice());
    changes[name]?.(value);
    return pack(value);
  };
  return concat([
    preamble(),
    ...recordsOf(bytes).map(({ kind, payload }) => {
      if (kind === KIND.header) return writeRecord(kind, change("header", payload));
      if (kind === KIND.reel) return writeRecord(kind, change("reel", payload));
      if (kind !== KIND.checkpoint) return writeRecord(kind, payload);
      const state = readState(payload);
      return writeState({ ...state, bytes: change("checkpoint", state.bytes) });
    }),
  ]);
}
