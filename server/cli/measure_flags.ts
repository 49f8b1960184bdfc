/** The flags and the output that commands with measures have in common. */
import {
  type MeasureName,
  MEASURES,
  type MeasureValues,
  unitText,
} from "../../shared/measures/mod.ts";
import { columns } from "../output.ts";

export const GROUP_DISTANCE_FLAG = {
  "group-distance": {
    value: "LENGTH",
    help: "Animals this near are one group. Default: 4 times the median spacing.",
  },
};

export const MEASURE_FLAGS = {
  measure: {
    value: "NAME,...|all",
    help: "Also take these measures, such as milling,nearestNeighbour,groups.",
  },
  ...GROUP_DISTANCE_FLAG,
};

/** A line for each measure: its name, value, unit and meaning. */
export function measureLines(values: MeasureValues, length: string): string {
  const shown = (name: MeasureName) =>
    values[name] === null ? "none" : String(Number(values[name].toPrecision(4)));
  return columns(
    MEASURES.filter(({ name }) => name in values)
      .map((spec) => [spec.name, shown(spec.name), unitText(spec, length), spec.help]),
  );
}
