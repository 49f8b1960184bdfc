/** Measures tracks and models' runs alike, in the worker. */
import { type Frame, Measurer, MEASURES, type MeasureValues } from "../../shared/measures/mod.ts";
import { pointsAt, TRACK_MEASURES, type Tracks } from "../../shared/tracks/mod.ts";
import { CHARTED, type Conversion, type Measured, type Series } from "./messages.ts";

/** The most points on a chart. */
const POINTS = 240;
const NAMES = TRACK_MEASURES.map(({ name }) => name);

/** Is told the share done. Where it returns a promise, the work waits for that. */
export type Pause = (share: number) => Promise<void> | undefined;

/** Takes frames in order, and gives their means and a series for the charts. */
export class SeriesMeasurer {
  readonly #whole = new Measurer(NAMES);
  readonly #series: Series = { times: [], values: [] };
  #part = new Measurer(CHARTED);
  #first = 0;
  #last = 0;

  /** @param span The time that a whole chart covers. */
  constructor(private readonly span: number) {}

  add(frame: Frame, time: number): void {
    if (time - this.#first >= this.span / POINTS) this.#endPart();
    if (this.#part.frames === 0) this.#first = time;
    this.#last = time;
    this.#whole.add(frame);
    this.#part.add(frame);
  }

  finish(): Measured {
    this.#endPart();
    return { means: this.#whole.means(), series: this.#series };
  }

  #endPart(): void {
    if (this.#part.frames === 0) return;
    this.#series.times.push((this.#first + this.#last) / 2);
    this.#series.values.push(this.#part.means());
    this.#part = new Measurer(CHARTED);
  }
}

/** Measures the frames from `first` to `last`, both included. */
export async function measureSpan(
  tracks: Tracks,
  first: number,
  last: number,
  pause: Pause,
): Promise<Measured> {
  const measurer = new SeriesMeasurer(tracks.times.at(-1)!);
  for (let index = first; index <= last; index++) {
    measurer.add(pointsAt(tracks, index), tracks.times[index]);
    const waiting = pause((index - first) / (last - first + 1));
    if (waiting) await waiting;
  }
  return measurer.finish();
}

/** A model's measures, which are in its own lengths and seconds, in the tracks' units. */
export function converted(
  values: MeasureValues,
  { length, step }: Conversion,
  stepsPerSecond: number,
): MeasureValues {
  return Object.fromEntries(
    MEASURES.filter(({ name }) => name in values).map(({ name, unit }) => {
      const value = values[name];
      return [name, value && value * length ** unit.length * (step * stepsPerSecond) ** unit.time];
    }),
  );
}
