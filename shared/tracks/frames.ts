import type { AgentKind } from "../engine/model.ts";
import type { Motion, Tracks } from "./tracks.ts";

/** The animals of one kind that were seen in one frame. Its arrays are views of the tracks'. */
export interface TrackFrame extends Motion {
  readonly time: number;
  readonly count: number;
}

/** The frame with this index, from 0. */
export function frameAt(tracks: Tracks, index: number, kind: AgentKind = "prey"): TrackFrame {
  const { starts, ids, animals } = tracks;
  let split = starts[index + 1];
  while (split > starts[index] && animals[ids[split - 1]].kind === "predator") split--;
  const [from, to] = kind === "prey" ? [starts[index], split] : [split, starts[index + 1]];
  return {
    time: tracks.times[index],
    count: to - from,
    ids: ids.subarray(from, to),
    x: tracks.x.subarray(from, to),
    y: tracks.y.subarray(from, to),
    z: tracks.z?.subarray(from, to) ?? null,
    vx: tracks.vx.subarray(from, to),
    vy: tracks.vy.subarray(from, to),
    vz: tracks.vz?.subarray(from, to) ?? null,
  };
}

/** Every frame, in order. */
export function* framesOf(tracks: Tracks, kind: AgentKind = "prey"): Generator<TrackFrame> {
  for (let index = 0; index < tracks.frames; index++) yield frameAt(tracks, index, kind);
}

/** The least box that holds every position: x, y and z, which is 0 in 2-D. */
export function boundsOf({ x, y, z }: Tracks): { min: number[]; max: number[] } {
  const axes = [x, y, z ?? Float64Array.of(0)];
  return {
    min: axes.map((axis) => axis.reduce((least, value) => Math.min(least, value))),
    max: axes.map((axis) => axis.reduce((most, value) => Math.max(most, value))),
  };
}
