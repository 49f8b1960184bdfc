/**
 * Measures of collective motion, for any moving points: simulated or filmed, in 2-D or 3-D, wrapped
 * or not. docs/reference/measures.md defines each.
 *
 * @module
 */
export { type Frame, frameOf, velocityScale, type WrappingBox } from "./frame.ts";
export {
  isMeasure,
  MEASURE_NAMES,
  type MeasureName,
  MEASURES,
  type MeasureSpec,
  measureSpec,
  readMeasures,
  unitText,
} from "./list.ts";
export {
  type Distributions,
  type Exposure,
  type Exposures,
  measureFrame,
  type MeasureOptions,
  Measurer,
  type MeasureValues,
} from "./measurer.ts";
export {
  measureColumn,
  measureOfColumn,
  measuresAsMetrics,
  metricsAndMeasures,
} from "./as_metrics.ts";
export { RISKS } from "./places.ts";
export { measureCost } from "./cost.ts";
export { capturedIn, StepMeasurer } from "./step_measurer.ts";
