import { csvRow } from "../../csv/write.ts";
import type { ModelInfo } from "../../engine/model.ts";
import { Tally } from "../../engine/tally.ts";
import type { RunningWorld } from "../../engine/velocity.ts";
import {
  frameOf,
  measureColumn,
  measureFrame,
  type MeasureName,
  type MeasureOptions,
  measureSpec,
  unitText,
} from "../../measures/mod.ts";
import { lengthUnit, metricUnit } from "../units.ts";
import type { Column, Sink, TableWriter } from "./table.ts";

/** A sweep's two columns too, so that a run's series and a sweep's have the same names. */
const TAKEN = ["setting", "seed", "step", "seconds"];

/** Those that have a value in a single frame. */
const ofOneFrame = (measures: readonly MeasureName[]) =>
  measures.filter((name) => !measureSpec(name).needsCaptures);

export function seriesColumns(info: ModelInfo, measures: readonly MeasureName[]): Column[] {
  const names = info.metrics.map(({ name }) => name);
  return [
    ...info.metrics.map((metric): Column => [
      TAKEN.includes(metric.name) ? `metric_${metric.name}` : metric.name,
      metricUnit(info, metric),
    ]),
    ...ofOneFrame(measures).map((name): Column => [
      measureColumn(name, names),
      unitText(measureSpec(name), lengthUnit(info)),
    ]),
  ];
}

/** A row for each step that is kept, with the metrics and measures of that step alone. */
export class SeriesWriter implements TableWriter {
  readonly #measures: readonly MeasureName[];

  constructor(
    private readonly sink: Sink,
    measures: readonly MeasureName[],
    private readonly options?: MeasureOptions,
  ) {
    this.#measures = ofOneFrame(measures);
  }

  start(): void {}

  step({ model, params, simulation }: RunningWorld, lead: string, kept: boolean): void {
    if (!kept) return;
    const names = model.info.metrics.map(({ name }) => name);
    const tally = new Tally(names);
    simulation.measure(tally);
    const means = tally.means();
    const cells = names.map((name) => means[name]);
    if (this.#measures.length > 0) {
      const frame = frameOf(simulation.prey, model.space(params), model.info.stepsPerSecond);
      const values = measureFrame(frame, this.#measures, this.options);
      cells.push(...this.#measures.map((name) => values[name] ?? null));
    }
    this.sink(`${lead},${csvRow(cells)}`);
  }
}
