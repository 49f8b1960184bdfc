/** A run's raw data as CSV, handed on while it runs: trajectories, time series and events. */
import { csvRow } from "../../csv/write.ts";
import type { ModelInfo } from "../../engine/model.ts";
import type { MeasureName, MeasureOptions } from "../../measures/mod.ts";
import type { RunObserver } from "../run.ts";
import { eventColumns, EventWriter } from "./events.ts";
import type { RawOptions, RawTable } from "./options.ts";
import { seriesColumns, SeriesWriter } from "./series.ts";
import type { Column, Sink, TableWriter } from "./table.ts";
import { trajectoryColumns, TrajectoryWriter } from "./trajectories.ts";

export * from "./options.ts";
export type { Column, Sink };

export interface RawRequest extends RawOptions {
  /** To add to the series. */
  readonly measures?: readonly MeasureName[];
  readonly measureOptions?: MeasureOptions;
}

export function rawColumns(table: RawTable, info: ModelInfo, request: RawRequest): Column[] {
  const columns = table === "series"
    ? seriesColumns(info, request.measures ?? [])
    : (table === "events" ? eventColumns : trajectoryColumns)(info);
  return [["step", ""], ["seconds", "s"], ...columns];
}

/** A table's first line. */
export function rawHeader(table: RawTable, info: ModelInfo, request: RawRequest): string {
  return csvRow(rawColumns(table, info, request).map(([name]) => name));
}

/** For one `run`: hands each table's rows to its sink. It leaves the run's results as they are. */
export function rawObserver(request: RawRequest, sinkOf: (table: RawTable) => Sink): RunObserver {
  const { tables, every = 1, measures = [], neighbourRadius } = request;
  const writers = tables.map((table): TableWriter => {
    const sink = sinkOf(table);
    if (table === "series") return new SeriesWriter(sink, measures, request.measureOptions);
    return table === "events" ? new EventWriter(sink, neighbourRadius) : new TrajectoryWriter(sink);
  });
  let started = false;
  return (world, step) => {
    const lead = `${step},${step / world.model.info.stepsPerSecond}`;
    for (const writer of writers) {
      writer[started ? "step" : "start"](world, lead, step % every === 0);
    }
    started = true;
  };
}
