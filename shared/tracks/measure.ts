import {
  type Distributions,
  type Frame,
  type MeasureName,
  type MeasureOptions,
  Measurer,
  MEASURES,
  type MeasureSpec,
  type MeasureValues,
} from "../measures/mod.ts";
import { frameAt } from "./frames.ts";
import type { Tracks } from "./tracks.ts";

/** The measures that positions alone give. */
export const TRACK_MEASURES: readonly MeasureSpec[] = MEASURES.filter((one) => !one.needsCaptures);

export interface TrackMeasures {
  /** The prey, which are all that is measured. */
  readonly animals: number;
  readonly frames: number;
  readonly measures: MeasureValues;
  readonly distributions: Distributions;
}

/** The prey of one frame, as the measures take them. */
export function pointsAt(tracks: Tracks, index: number): Frame {
  const { count, ids, x, y, z, vx, vy, vz } = frameAt(tracks, index);
  return { count, id: ids, x, y, z: z ?? undefined, vx, vy, vz: vz ?? undefined, box: tracks.box };
}

/** The measures over all frames, in the tracks' own units of length and time. */
export function measureTracks(
  tracks: Tracks,
  names: readonly MeasureName[] = TRACK_MEASURES.map(({ name }) => name),
  options?: MeasureOptions,
): TrackMeasures {
  const measurer = new Measurer(names, options);
  for (let index = 0; index < tracks.frames; index++) measurer.add(pointsAt(tracks, index));
  return {
    animals: tracks.animals.filter(({ kind }) => kind === "prey").length,
    frames: tracks.frames,
    measures: measurer.means(),
    distributions: measurer.distributions(),
  };
}

/** A measure's unit for some tracks, such as "px/frame", or "" for a pure number. */
export function unitOf(
  { unit }: MeasureSpec,
  { lengthUnit, timeUnit }: Pick<Tracks, "lengthUnit" | "timeUnit">,
): string {
  const length = unit.length === 0 ? "" : lengthUnit ?? "units";
  return unit.time === 0 ? length : `${length || 1}/${timeUnit}`;
}
