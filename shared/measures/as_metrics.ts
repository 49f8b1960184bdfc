/** Measures beside a model's own metrics, in tables and lists that hold both. */
import type { MetricSpec } from "../engine/model.ts";
import { findName } from "../text/names.ts";
import { MEASURE_NAMES, type MeasureName, measureSpec, unitText } from "./list.ts";

/** A measure's column. It gives way to a metric of that name, whose definition may be another. */
export function measureColumn(name: MeasureName, metrics: readonly string[]): string {
  return findName(name, metrics) === undefined ? name : `measure_${name}`;
}

/**
 * Some measures as further metrics of a model, each under the name of its column.
 *
 * @param length What the model calls its unit of length.
 */
export function measuresAsMetrics(
  own: readonly MetricSpec[],
  names: readonly MeasureName[] = MEASURE_NAMES,
  length?: string,
): MetricSpec[] {
  const taken = own.map(({ name }) => name);
  return names.map((name) => {
    const { label, help, range } = measureSpec(name);
    const column = measureColumn(name, taken);
    return {
      name: column,
      label: column === name ? label : `${label} (measure)`,
      help,
      unit: unitText(measureSpec(name), length),
      live: false,
      ...range && { range },
    };
  });
}

/** A model's own metrics, and then every measure. */
export function metricsAndMeasures(own: readonly MetricSpec[], length?: string): MetricSpec[] {
  return [...own, ...measuresAsMetrics(own, MEASURE_NAMES, length)];
}

/** The measure that a name of `metricsAndMeasures` stands for, unless it is the model's own. */
export function measureOfColumn(
  column: string,
  own: readonly MetricSpec[],
): MeasureName | undefined {
  const taken = own.map(({ name }) => name);
  if (taken.includes(column)) return undefined;
  return MEASURE_NAMES.find((name) => measureColumn(name, taken) === column);
}
