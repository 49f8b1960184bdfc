/** Says how tracks and runs were made comparable. */
import type { ModelInfo, Space } from "../../engine/model.ts";
import type { Params } from "../../engine/params.ts";
import { boundsOf, type Tracks } from "../../tracks/mod.ts";
import { counted, formatNumber } from "../report/format.ts";
import type { Observation } from "./observation.ts";
import type { KnownUnits } from "./summaries.ts";

/** A world is unlike the tracks' if a side is this many times longer, or shorter. */
const UNLIKE = 2;

export interface Comparison {
  readonly tracks: Tracks;
  readonly observation: Observation;
  readonly known: KnownUnits;
  readonly info: ModelInfo;
  readonly space: Space;
  /** The parameters that are not fitted. */
  readonly fixed: Params;
  readonly burnIn: number;
  /** Whether runs start with predators. */
  readonly hunted: boolean;
}

/** A paragraph for the report's method. */
export function descriptionOf({ observation, space, burnIn, info }: Comparison): string {
  const { animals, schedule: { steps, lag }, stride, wraps } = observation;
  const edges = !space.periodic
    ? ""
    : wraps
    ? " The tracks and the model's world both wrap, and were measured across their edges."
    : " The model's world wraps, so runs were measured across its edges. The tracks do not.";
  return `The tracks show up to ${counted(animals, "animal")} at once. They were measured in ` +
    `${steps.length} frames, evenly spread, with velocities from the step over ${
      counted(stride, "frame")
    }, which is ${formatNumber(lag)} of the model's steps at ${info.stepsPerSecond} a second. ` +
    `Each run went for ${counted(burnIn, "step")}, and was then measured at the same moments, ` +
    `with as many animals missing at each, and velocities from positions in the same way.${edges}`;
}

/** What a reader must know that was assumed. */
export function cautionsOf(comparison: Comparison): string[] {
  const { tracks, observation: { stretch: [first, last], wraps }, known, info, space, fixed } =
    comparison;
  const { min, max } = boundsOf(tracks);
  const [across, down] = [0, 1].map((axis) => max[axis] - min[axis]);
  const unlike = [across / space.width, down / space.height]
    .some((ratio) => ratio > UNLIKE || ratio < 1 / UNLIKE);
  const size = (a: number, b: number) => `${formatNumber(a)} by ${formatNumber(b)}`;
  const predators = tracks.animals.some(({ kind }) => kind === "predator");
  return [
    ...tracks.notes,
    !known.time &&
    "The tracks have no times, so a frame is taken as one step, and speed is not compared. " +
      "Give --fps.",
    !known.length &&
    "Without --scale, lengths are compared as multiples of the distance to the nearest " +
      "neighbour. A parameter that is a length or a speed then says nothing of the animals' own.",
    known.length && !wraps && unlike && "width" in fixed && "height" in fixed &&
    `The tracks span ${size(across, down)}, and the model's world is ${
      size(space.width, space.height)
    }. If the tank matters, set its width and height with --set.`,
    last - first + 1 < tracks.frames &&
    `Of ${counted(tracks.frames, "frame")}, the fit uses ${first + 1} to ${last + 1}: the ` +
      "fullest stretch that --steps allows.",
    info.dimensions > tracks.dimensions && "The tracks are flat, so runs are seen from above.",
    info.dimensions < tracks.dimensions && "The model is flat, so the tracks' z is left out.",
    predators && !comparison.hunted &&
    "The tracks have predators, and the runs have none. Give them some with --set predators=N.",
    !predators && comparison.hunted && "The runs have predators, and the tracks show none.",
  ].filter((caution) => caution !== false);
}
