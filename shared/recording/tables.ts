/** A recording as tidy CSV: a row for each observation, in pieces of text to be joined. */
import { type CsvCell, csvRow } from "../csv/write.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError } from "../engine/errors.ts";
import { LAYERS } from "../engine/model.ts";
import type { Roster } from "../protocol/roster.ts";
import type { Scene } from "../protocol/scene.ts";
import { Cursor } from "./cursor.ts";
import type { Recording } from "./reader.ts";

export const KINDS = { prey: "prey", predators: "predator", obstacles: "obstacle" } as const;

export interface TableOptions {
  /** The first and the last tick. By default, those of the recording. */
  readonly from?: number;
  readonly to?: number;
  /**
   * Keep one frame in this many. By default trajectories have every frame, and metrics two or three
   * a second and the first after each change of round.
   */
  readonly every?: number;
}

/** A time in ticks, as the seconds since the recording's start. */
export function secondsAt(recording: Recording, time: number): number {
  return (time - recording.from) / TICKS_PER_SECOND;
}

/** The multiple of `step` that a decoded float stands for, without the float's stray digits. */
function tidy(value: number, step: number): number {
  const exact = Math.round(value / step) * step;
  return Number.isInteger(2 * exact) ? exact : Number(exact.toPrecision(12));
}

function frameRows(
  lead: CsvCell[],
  scene: Scene,
  roster: Roster,
  fields: readonly string[],
  depth: boolean,
  origin: readonly number[] = [0, 0, 0],
): string {
  const { levels, channels } = roster.arena;
  const { grid } = levels[scene.level];
  let text = "";
  for (const name of LAYERS) {
    const layer = scene[name];
    const axes = depth ? [layer.x, layer.y, layer.z] : [layer.x, layer.y];
    const steps = fields.map((field) => channels[name].find((one) => one.name === field)?.step);
    const rows = Array.from({ length: layer.count }, (_, row) => row);
    for (const row of rows.sort((a, b) => layer.id[a] - layer.id[b])) {
      const id = layer.id[row];
      const owner = name === "prey" ? undefined : roster.pieces.get(id)?.owner;
      text += csvRow([
        ...lead,
        KINDS[name],
        id,
        ...axes.map((axis, n) => tidy(axis[row] + origin[n], grid)),
        layer.jumped[row],
        owner,
        owner === undefined ? null : roster.players.get(owner)?.name,
        ...steps.map((step, n) => step && tidy(layer.fields[fields[n]][row], step)),
        // A difference of rounded positions would pass for a velocity, and is mostly noise.
        ...axes.map(() => null),
        0,
      ]);
    }
  }
  return text;
}

export function trajectoryColumns({ columns: { channels, depth } }: Recording): string[] {
  const axes = depth ? ["x", "y", "z"] : ["x", "y"];
  const place = ["tick", "seconds", "kind", "id", ...axes, "jumped", "player", "name"];
  return [...place, ...channels, ...axes.map((axis) => `v${axis}`), "exact"];
}

/** The frames' own positions: a row for each agent in each frame, and a piece of text for each frame. */
export function* roundedTrajectories(
  recording: Recording,
  { from = recording.from, to = recording.to, every = 1 }: TableOptions = {},
): Generator<string> {
  const { channels, depth } = recording.columns;
  const fields = [...channels];
  yield csvRow(trajectoryColumns(recording));
  // A frame earlier, so that the first row knows of a jump too.
  const cursor = new Cursor(recording, from - 1);
  const jumps = LAYERS.map(() => new Set<number>());
  let count = 0;
  for (let scene = cursor.broken ? null : cursor.scene; scene; scene = cursor.next()) {
    if (scene.tick > to) return;
    if (scene.tick < from) continue;
    const kept = count++ % every === 0;
    if (every > 1) carryJumps(scene, jumps, kept);
    const lead = [scene.tick, secondsAt(recording, scene.time)];
    if (kept) {
      yield frameRows(lead, scene, cursor.roster, fields, depth, recording.header.tracks?.origin);
    }
  }
  checkDecoded(cursor);
}

/** Throws an `InputError` if a cursor has ended at a frame that could not be decoded. */
export function checkDecoded(cursor: Cursor): void {
  if (cursor.broken) {
    const message = `This recording is damaged: no frame after tick ${cursor.scene.tick} decodes.`;
    throw new InputError(message, "damaged");
  }
}

/** Moves the jumps of frames that are left out onto the next frame that is kept. */
function carryJumps(scene: Scene, jumps: Set<number>[], kept: boolean): void {
  LAYERS.forEach((name, layer) => {
    const { count, id, jumped } = scene[name];
    for (let row = 0; row < count; row++) {
      if (jumped[row]) jumps[layer].add(id[row]);
      else if (kept && jumps[layer].has(id[row])) jumped[row] = 1;
    }
    if (kept) jumps[layer].clear();
  });
}

/** A row for each mark on the timeline. */
export function* marksCsv(
  recording: Recording,
  { from = recording.from, to = recording.to }: TableOptions = {},
): Generator<string> {
  yield csvRow(["tick", "seconds", "kind", "x", "y", "count", "player", "name"]);
  for (const { tick, kind, x, y, count, player, name } of recording.marks) {
    if (tick < from || tick > to) continue;
    yield csvRow([tick, secondsAt(recording, tick), kind, x, y, count, player, name]);
  }
}
