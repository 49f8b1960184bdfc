/** Simulates a recording again, and compares the result with all that the file says of it. */
import type { Arena } from "../arena/arena.ts";
import type { Checkpoint } from "../arena/checkpoint.ts";
import { restoreArena } from "../arena/scenarios.ts";
import { IdMap } from "../engine/id_map.ts";
import { LAYERS } from "../engine/model.ts";
import { hashSnapshot } from "../engine/snapshot.ts";
import type { ThreadPool } from "../engine/thread_pool.ts";
import { Cursor } from "./cursor.ts";
import type { Recording } from "./reader.ts";
import { NOT_SIMULATED } from "./records.ts";
import { guarded, ownVersionOf, readCheckpoint } from "./untrusted.ts";

export type Verification =
  /** Every tick that plays is as the simulation has it. `hash` is that of the last. */
  | { readonly result: "equal"; readonly hash: string }
  | { readonly result: "differs"; readonly tick: number; readonly why: string }
  | { readonly result: "incomparable"; readonly why: string };

/** A frame holds 32-bit floats, which round a position by up to this share of it. */
const FLOAT_ERROR = 2 ** -22;

/** Whether a frame has the world's agents, each within half a grid step of its place. */
function shows({ scene, roster }: Cursor, { simulation }: Arena, rows: IdMap): boolean {
  const { grid, stride } = roster.arena.levels[scene.level];
  const near = (shown: number, truth: number) =>
    Math.abs(shown - truth) <= grid / 2 + (Math.abs(truth) + grid) * FLOAT_ERROR;
  return LAYERS.every((name) => {
    const [shown, truth] = [scene[name], simulation[name]];
    if (stride === 1 && shown.count !== truth.count) return false;
    rows.reset(truth.count);
    for (let row = 0; row < truth.count; row++) rows.set(truth.id[row], row);
    for (let row = 0; row < shown.count; row++) {
      const at = rows.get(shown.id[row]);
      if (at < 0 || !near(shown.x[row], truth.x[at]) || !near(shown.y[row], truth.y[at])) {
        return false;
      }
      if (truth.z !== undefined && !near(shown.z[row], truth.z[at])) return false;
    }
    return true;
  });
}

/** What a hash leaves out: who has what. */
function tableOf({ members, pieces }: Checkpoint, named: boolean): string {
  const scores = members.map(({ id, name, score }) => [id, named && name, score]);
  return JSON.stringify([scores, pieces.map(({ id, owner }) => [id, owner])]);
}

function agrees(saved: Checkpoint, arena: Arena): boolean {
  const [theirs, ours] = [restoreArena(saved).checkpoint(), arena.checkpoint()];
  // Checkpoints of version 1 have names by other rules, under which two could be alike.
  const named = saved.version > 1;
  return theirs.hash === ours.hash && theirs.setup.source === ours.setup.source &&
    tableOf(theirs, named) === tableOf(ours, named);
}

function simulate(recording: Recording, pool?: ThreadPool): Verification {
  const { from, to, checkpoints } = recording;
  const arena = restoreArena(readCheckpoint(checkpoints[0]), pool);
  const later = new Map(checkpoints.slice(1).map((state) => [state.tick, state]));
  const cursor = new Cursor(recording);
  const commands = recording.commands();
  const rows = new IdMap();
  let entry = commands.next().value;
  for (let tick = from;; tick++, arena.advance()) {
    const differs = (why: string) => ({ result: "differs" as const, tick, why });
    if (cursor.nextTick === tick) cursor.next();
    if (cursor.scene.tick === tick && cursor.roster.file?.source !== arena.model.source) {
      return differs("the model file that it shows is not the one that made it");
    }
    // A frame is made before its tick's commands, and a hash after them.
    const shown = !cursor.broken && (cursor.scene.tick !== tick || shows(cursor, arena, rows));
    for (; entry?.tick === tick; entry = commands.next().value) {
      const before = arena.commands;
      arena.apply(entry.command);
      if (arena.commands === before) return differs("the simulation refuses one of its commands");
    }
    const [recorded, hash] = [recording.hashAt(tick), hashSnapshot(arena.simulation.snapshot())];
    if (hash !== recorded) return differs(`its hash is ${recorded}, and the simulation's ${hash}`);
    if (!shown) return differs("its frame does not show the simulated world");
    const state = later.get(tick);
    if (state && !agrees(readCheckpoint(state), arena)) {
      return differs("its checkpoint is not the simulated state");
    }
    if (tick === to) return { result: "equal", hash };
  }
}

/** Throws an `InputError` if the recording's first checkpoint is no world that can run. */
export function verifyRecording(recording: Recording, pool?: ThreadPool): Verification {
  const { header, checkpoints, from } = recording;
  const { engine } = header;
  const incomparable = (why: string) => ({ result: "incomparable" as const, why });
  if (header.tracks !== undefined) return incomparable(NOT_SIMULATED);
  const version = ownVersionOf(header);
  if (version === undefined) return incomparable("this Hoik Arena does not have its model");
  if (engine !== version) {
    return incomparable(`version ${engine} of its model made it, and this is version ${version}`);
  }
  if (checkpoints[0]?.tick !== from) return incomparable("it ends before its first checkpoint");
  return guarded(() => simulate(recording, pool));
}
