/** Sorts what was read into tracks, and works out the velocities. */
import { InputError, quote } from "../engine/errors.ts";
import { shortest } from "../measures/points.ts";
import type { NumberList, Sightings } from "./sightings.ts";
import { timelineOf } from "./timeline.ts";
import type { TrackOptions, Tracks } from "./tracks.ts";

/** With a greater share of its positions in conflict, a file is more likely misread than flawed. */
const MOST_CONFLICTS = 0.01;

/** With fewer positions to a frame, the animals were most likely logged at times of their own. */
const ALONE = 1.1;

export interface Reading extends Pick<Tracks, "layout" | "dimensions" | "lengthUnit"> {
  /** Whether frames are told apart by their numbers, and not by their times. */
  readonly numbered: boolean;
  readonly notes: readonly string[];
}

/** A stable counting sort of some rows, by a key below `size`. */
function sortedBy(rows: Uint32Array, size: number, key: (row: number) => number): Uint32Array {
  const next = new Uint32Array(size + 1);
  for (const row of rows) next[key(row) + 1]++;
  for (let at = 1; at <= size; at++) next[at] += next[at - 1];
  const sorted = new Uint32Array(rows.length);
  for (const row of rows) sorted[next[key(row)]++] = row;
  return sorted;
}

/** Sorted rows with one left of each that is repeated, and none of those that disagree. */
function withoutDuplicates(rows: Uint32Array, seen: Sightings, axes: number, notes: string[]) {
  const { frame, animal, line } = seen;
  const position = seen.position.slice(0, axes);
  let [kept, repeats, conflicts, example] = [0, 0, 0, ""];
  for (let at = 0, end = 1; at < rows.length; at = end++) {
    const row = rows[at];
    let other = -1;
    for (; end < rows.length; end++) {
      const next = rows[end];
      if (animal.at(next) !== animal.at(row) || frame.at(next) !== frame.at(row)) break;
      if (position.some((axis) => axis.at(next) !== axis.at(row))) other = next;
    }
    if (other < 0) {
      rows[kept++] = row;
      repeats += end - at - 1;
    } else if (conflicts++ === 0) {
      example = `Lines ${line.at(row)} and ${line.at(other)} put the animal ` +
        `${quote(seen.animals[animal.at(row)].name)} in two places at once.`;
    }
  }
  if (conflicts > MOST_CONFLICTS * (kept + conflicts)) {
    throw new InputError(
      `${example} Name the column that tells animals apart with --id, and that of frames with ` +
        "--frame. If the file has several trials, choose one with --where COLUMN=VALUE.",
      "duplicate_positions",
    );
  }
  if (conflicts > 0) notes.push(`${example} Such positions count as missing: ${conflicts} in all.`);
  if (repeats > 0) notes.push(`Positions that are repeated count once: ${repeats} are left out.`);
  return rows.subarray(0, kept);
}

function hasDepth({ position: [, , z], velocity: [, , vz] }: Sightings): boolean {
  for (let row = 0; row < z.length; row++) if (z.at(row) !== 0) return true;
  return vz.length > 0;
}

export function assemble(seen: Sightings, reading: Reading, options: TrackOptions): Tracks {
  const { layout, numbered } = reading;
  // TrackMate and MOT give flat tracks a z of 0.
  const dimensions = reading.dimensions === 3 && hasDepth(seen) ? 3 : 2;
  const { fps, scale = 1, wrap } = options;
  if (wrap !== undefined && dimensions === 3 && !wrap.depth) {
    throw new InputError("These tracks are 3-D, so --wrap needs a depth too, as in 800x600x400.");
  }
  const periods = [wrap?.width, wrap?.height, wrap?.depth].map((side = 0) => side * scale);
  const notes = [...reading.notes];
  const { rank, follows, ...timeline } = timelineOf(seen.keys, seen.times, numbered, fps, notes);
  const { times } = timeline;

  const isPredator = (index: number) => +(seen.animals[index].kind === "predator");
  const order = sortedBy(Uint32Array.from(seen.animals.keys()), 2, isPredator);
  const idOf = new Uint32Array(order.length);
  order.forEach((index, id) => idOf[index] = id);
  const animalOf = (row: number) => idOf[seen.animal.at(row)];
  const frameOf = (row: number) => rank[seen.frame.at(row)];

  let rows: Uint32Array = new Uint32Array(seen.frame.length).map((_, row) => row);
  rows = sortedBy(sortedBy(rows, order.length, animalOf), times.length, frameOf);
  rows = withoutDuplicates(rows, seen, dimensions, notes);

  const starts = new Uint32Array(times.length + 1);
  for (const row of rows) starts[frameOf(row) + 1]++;
  for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
  const ids = rows.map(animalOf);
  const gather = (list: NumberList) =>
    new Float64Array(rows.length).map((_, at) => list.at(rows[at]) * scale);
  const position = seen.position.slice(0, dimensions).map(gather);

  const given = fps === undefined && seen.velocity[0].length === seen.frame.length;
  const velocity = given
    ? seen.velocity.slice(0, dimensions).map(gather)
    : position.map(() => new Float64Array(rows.length).fill(NaN));
  const latest = new Int32Array(order.length).fill(-1);
  for (let frame = 0; frame < times.length && !given; frame++) {
    const time = times[frame] - times[frame - 1];
    for (let at = starts[frame]; at < starts[frame + 1]; at++) {
      const before = latest[ids[at]];
      latest[ids[at]] = at;
      if (!follows[frame] || before < starts[frame - 1] || seen.jumps.has(rows[at])) continue;
      for (let axis = 0; axis < dimensions; axis++) {
        velocity[axis][at] = shortest(position[axis][at] - position[axis][before], periods[axis]) /
          time;
      }
    }
  }

  if (order.length > 1 && rows.length < ALONE * times.length) {
    notes.push(
      "Few frames hold more than one animal. Only animals with equal times share a frame.",
    );
  }

  if (order.length === 1) notes.push("One animal is always polarized, and has no neighbour.");

  const [[x, y, z = null], [vx, vy, vz = null]] = [position, velocity];
  return {
    layout,
    dimensions,
    animals: Array.from(order, (index) => seen.animals[index]),
    frames: times.length,
    ...timeline,
    lengthUnit: scale === 1 ? reading.lengthUnit : null,
    ...wrap && { box: { width: periods[0], height: periods[1], depth: periods[2] } },
    notes,
    ...{ starts, ids, x, y, z, vx, vy, vz },
  };
}
