/** The units of tables' columns. "" is a pure number or text, and null a unit that nobody stated. */
import { CATCHES, POLARIZATION } from "../engine/flocking/describe.ts";
import { FILE_MODEL, type MetricSpec, type ModelInfo } from "../engine/model.ts";
import { measureOfColumn, measureSpec, unitText } from "../measures/mod.ts";

export type Units = Readonly<Record<string, string | null>>;

export function paramUnit({ params }: ModelInfo, name: string): string {
  const spec = params[name];
  return spec.kind === "choice" ? "" : spec.unit;
}

/** What the model calls its unit of length. */
export function lengthUnit(info: ModelInfo): string {
  return paramUnit(info, "width") || "units";
}

/** Of one of a model's metrics, or of a measure that is taken beside them. */
export function metricUnit(info: ModelInfo, { name, unit }: MetricSpec): string | null {
  const measure = measureOfColumn(name, info.metrics);
  if (measure !== undefined) return unitText(measureSpec(measure), lengthUnit(info));
  const own = info.id === FILE_MODEL && name !== POLARIZATION.name && name !== CATCHES.name;
  return unit ?? (own ? null : "");
}
