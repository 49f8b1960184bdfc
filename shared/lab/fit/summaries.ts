/** The figures by which runs are compared with tracks. */
import { InputError } from "../../engine/errors.ts";
import {
  type MeasureName,
  measureSpec,
  type MeasureValues,
  readMeasures,
  unitText,
} from "../../measures/mod.ts";

export const DEFAULT_MEASURES: readonly MeasureName[] = [
  "polarization",
  "milling",
  "speed",
  "nearestNeighbour",
  "radius",
];
/** The unit of length where the tracks' own is not known. */
const UNIT = "nearestNeighbour";

export interface Summary {
  readonly name: string;
  readonly label: string;
  readonly measure: MeasureName;
  /** Whether it is divided by the distance to the nearest neighbour. */
  readonly relative: boolean;
  readonly isShare: boolean;
}

/** Which of the tracks' units are the model's. */
export interface KnownUnits {
  readonly length: boolean;
  readonly time: boolean;
}

/**
 * The summaries that the units allow. Throws an `InputError` if they do not allow one asked for.
 *
 * @param asked Names of measures, or lists of them. With none, or "all", those that are possible.
 */
export function summariesOf(asked: readonly string[], known: KnownUnits): Summary[] {
  const names = asked.length > 0 ? readMeasures(asked) : DEFAULT_MEASURES;
  const lenient = asked.length === 0 || asked.some((text) => /\ball\b/.test(text));
  return names.flatMap((measure): Summary[] => {
    const { label, unit, range, needsCaptures } = measureSpec(measure);
    const relative = unit.length !== 0 && !known.length;
    const obstacle = needsCaptures
      ? "tracks have no captures"
      : unit.time !== 0 && !known.time
      ? "the tracks have no times. Give --fps"
      : relative && measure === UNIT
      ? "without --scale it is the unit of the other lengths"
      : undefined;
    if (obstacle && lenient) return [];
    if (obstacle) throw new InputError(`Cannot fit to "${measure}": ${obstacle}.`);
    return [{
      name: relative ? `${measure}OverNeighbour` : measure,
      label: relative ? `${label} over neighbour distance` : label,
      measure,
      relative,
      isShare: range?.[1] === 1,
    }];
  });
}

/** Such as "px/s", given the model's unit of length. */
export function unitOf({ measure, relative }: Summary, length: string): string {
  const spec = measureSpec(measure);
  return unitText(relative ? { ...spec, unit: { ...spec.unit, length: 0 } } : spec, length);
}

/** What has to be measured for some summaries. */
export function measuresFor(summaries: readonly Summary[]): MeasureName[] {
  return readMeasures(
    summaries.flatMap(({ measure, relative }) => relative ? [measure, UNIT] : [measure]),
  );
}

/** Null where there was nothing to measure. */
export function summarise(summaries: readonly Summary[], means: MeasureValues): (number | null)[] {
  return summaries.map(({ measure, relative }) => {
    const value = (means[measure] ?? NaN) / (relative ? means[UNIT] ?? NaN : 1);
    return Number.isFinite(value) ? value : null;
  });
}
